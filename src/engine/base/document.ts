import { EngineError } from './errors.js';
import type { CategoryPath } from './paths.js';
import { isPath } from './taxonomy.js';

/** What is known of a listing besides its words, such as `{ brand: 'Lego', price: 24.95 }`. */
export type Attributes = Readonly<Record<string, string | number>>;

/** What a model reads of a listing: `text`, or `title` and `description`, and any `attributes`. */
export interface TextParts {
  readonly text?: string | null;
  readonly title?: string | null;
  readonly description?: string | null;
  readonly attributes?: Attributes | null;
}

export type TextInput = string | TextParts;

export const PICK_METHODS = ['DOUBTFUL', 'RANDOM'] as const;
export type PickMethod = (typeof PICK_METHODS)[number];

/** A single-label model learns from a document's first label. For a multi-label one, no label means no topic. */
export interface LabelledDocument extends TextParts {
  readonly labels: readonly CategoryPath[];
  /** The product that the document is a size or colour of. Documents that share it are held out together. */
  readonly itemGroup?: string | number | null;
  /** How the document was chosen for labelling. Doubtful ones are learnt from, but no accuracy is measured on them. */
  readonly picked?: PickMethod | null;
}

export type Documents = Iterable<LabelledDocument> | AsyncIterable<LabelledDocument>;

/** A document without `labels` is unlabelled. */
export type TrainingDocuments =
  Iterable<Partial<LabelledDocument>> | AsyncIterable<Partial<LabelledDocument>>;

export function wholeText(input: string | Omit<TextParts, 'attributes'>): string {
  return typeof input === 'string' ? input : [input.title, input.text, input.description].join(' ');
}

/** How many characters a model reads of an input, which is a measure of the work that it takes. */
export function inputLength(input: TextInput): number {
  if (typeof input === 'string') return input.length;
  const { text, title, description, attributes } = input;
  const textLength = (text?.length ?? 0) + (title?.length ?? 0) + (description?.length ?? 0);
  return textLength + (attributes ? JSON.stringify(attributes).length : 0);
}

const isOptionalText = (part: unknown): boolean => part == null || typeof part === 'string';

const isAttributeValue = (value: unknown): boolean => isOptionalText(value) || Number.isFinite(value);

function areOptionalAttributes(attributes: unknown): boolean {
  if (attributes == null) return true;
  return (
    Object.prototype.toString.call(attributes) === '[object Object]' &&
    Object.values(attributes).every(isAttributeValue)
  );
}

export const TEXT_PARTS_RULE =
  'an object whose text, title and description are strings, and whose attributes are an object of strings and numbers';

/** Checked at run time, because callers in plain JavaScript can pass anything. */
export function isTextInput(input: unknown): input is TextInput {
  if (typeof input === 'string') return true;
  if (typeof input !== 'object' || input === null || Array.isArray(input)) return false;
  const { text, title, description, attributes } = input as Record<string, unknown>;
  return (
    isOptionalText(text) &&
    isOptionalText(title) &&
    isOptionalText(description) &&
    areOptionalAttributes(attributes)
  );
}

/** Gives the labels of a document that a kind of model uses, or null where it cannot use the document. */
export type LabelChoice = <Label>(labels: readonly Label[]) => readonly Label[] | null;

/** A document's labels, once its shape is checked. `position` counts from 1, for the error message. */
export function checkedLabels(
  document: Partial<LabelledDocument>,
  position: number,
): readonly CategoryPath[] {
  if (!isTextInput(document)) {
    throw new EngineError('INVALID_INPUT', `Document ${position} must be ${TEXT_PARTS_RULE}.`);
  }
  if (!isOptionalText(document.itemGroup) && typeof document.itemGroup !== 'number')
    throw new EngineError(
      'INVALID_INPUT',
      `The itemGroup of document ${position} must be a string or a number.`,
    );
  if (!PICK_METHODS.includes(document.picked ?? 'RANDOM'))
    throw new EngineError('INVALID_INPUT', `picked in document ${position} must be DOUBTFUL or RANDOM.`);
  const labels: unknown = document.labels ?? [];
  if (!Array.isArray(labels) || !labels.every(isPath)) {
    throw new EngineError(
      'INVALID_INPUT',
      `Document ${position} needs labels such as [["Vehicles", "Cars"]], but has ${JSON.stringify(labels)}.`,
    );
  }
  return labels;
}
