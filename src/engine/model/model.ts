import type { EncoderIdentity } from '../base/encoder.js';
import type { CategoryPath } from '../base/paths.js';
import type { Evidence } from '../evaluation/evidence.js';
import type { Evaluation } from '../evaluation/metrics.js';
import type { TopicReport } from '../evaluation/topic-report.js';
import type { Vocabulary } from '../features/vocabulary.js';
import type { ModelParameters } from '../kinds/choose-kind.js';
import type { EncoderGain } from '../kinds/meaning/gain.js';
import type { NameParameters } from '../names/parameters.js';
import type { Settings } from '../settings/fields.js';

export interface Topic extends TopicReport {
  readonly path: CategoryPath;
}

export interface ModelCategory {
  readonly path: CategoryPath;
  /** The category's id in the taxonomy that the model was trained against, such as `3032` in Google's. */
  readonly externalId: string | null;
  /** How many of the category's documents the model learnt from. With none, it knows the category by its name. */
  readonly documentCount: number;
  /** Categories with the same number share an expert. */
  readonly group: number;
}

export interface ModelEncoder extends EncoderIdentity {
  /** False where it added nothing on the held-out documents. The model then needs it only to answer by name. */
  readonly isUsed: boolean;
  /** Null where no document could be held out. */
  readonly heldOut: EncoderGain | null;
}

interface DocumentCounts {
  readonly documentCount: number;
  readonly categorySizes: readonly number[];
}

/** Plain data throughout, which is what lets a model file be saved and loaded without running code. */
export interface Model {
  readonly settings: Settings;
  /** How many labelled documents the model learnt from. With a setting that samples them, those in the sample. */
  readonly documentCount: number;
  readonly categories: readonly ModelCategory[];
  /** The attributes that the model learnt from. It ignores all others. */
  readonly attributeNames: readonly string[];
  /** The encoder that the settings name, and what it added. Null if they name none. */
  readonly encoder: ModelEncoder | null;
  /** For a multi-label model: what was chosen for each of `categories`. */
  readonly topics: readonly Topic[] | null;
  readonly supportsProbabilities: boolean;
  readonly warnings: readonly string[];
  /** The metrics on held-out documents. Null where no document could be held out. */
  readonly evaluation: Evaluation | null;
  /**
   * The documents before sampling left some out, or null where it left none out. The terms were counted in all of them.
   * @internal
   */
  readonly sampledFrom: DocumentCounts | null;
  /** @internal */
  readonly evidence: Evidence;
  /** @internal */
  readonly tokenizerVersion: number;
  /** @internal */
  readonly vocabulary: Vocabulary;
  /**
   * The machines, for the first of `categories`. Null for a model that had too few labels for any.
   * @internal
   */
  readonly parameters: ModelParameters | null;
  /**
   * Null for a model that answers only categories with documents.
   * @internal
   */
  readonly names: NameParameters | null;
  /**
   * The two halves of each training text's fingerprint, in ascending order.
   * @internal
   */
  readonly textFingerprints: Int32Array;
}

/** The documents that training was given, whether or not a sample left some out. */
export function givenDocuments(model: Model): DocumentCounts {
  const { sampledFrom, documentCount, categories } = model;
  return (
    sampledFrom ?? { documentCount, categorySizes: categories.map((category) => category.documentCount) }
  );
}

export function withExternalIds(model: Model, idOf: (path: CategoryPath) => string | null): Model {
  return { ...model, categories: model.categories.map((each) => ({ ...each, externalId: idOf(each.path) })) };
}

/** @internal How many of the model's categories, from the first on, its machines tell apart. */
export function machineCategoryCount({ parameters }: Pick<Model, 'parameters'>): number {
  if (!parameters) return 0;
  return 'topics' in parameters ? parameters.topics.length : parameters.hierarchy.categorySizes.length;
}

/** @internal The group of the categories that have no expert: the one after the last that has. */
export function nameGroupOf({ parameters }: Pick<Model, 'parameters'>): number {
  return parameters ? ('topics' in parameters ? 1 : parameters.hierarchy.groups.length) : 0;
}
