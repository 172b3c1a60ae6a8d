import { categoryKey } from '../../engine/document.js';
import type { Model as Classifier } from '../../engine/model.js';
import type { TrainingSettings } from '../../engine/settings.js';
import { trainWithDetails } from '../../engine/train.js';
import { quote } from '../../formats/errors.js';
import { showPath } from '../../formats/names.js';
import { notingIds, readTrainingDocuments, withIds } from '../corpora/training-documents.js';
import type { Database, Snapshot } from '../database/database.js';
import { found } from '../errors.js';
import type { Task } from '../jobs/task.js';
import { readTree, type Tree } from '../taxonomies/tree.js';
import { storeModel } from './store-model.js';

export interface TrainingRequest {
  readonly corpusId: number;
  readonly name: string;
  readonly settings: TrainingSettings;
}

/** The part of the progress bar that the engine gets; storing gets the rest. */
const TRAINING_SHARE = 0.95;
const NAMED_CATEGORIES = 20;

/** An inner category is not expected to have documents of its own. */
function emptyCategoryWarnings(tree: Tree, classifier: Classifier): string[] {
  const learnt = new Set(classifier.categories.map(({ path }) => categoryKey(path)));
  const empty = [...tree.byId.values()].filter(
    ({ assignable, children, path }) => assignable && children.length === 0 && !learnt.has(categoryKey(path)),
  );
  if (empty.length === 0) return [];
  const named = empty.slice(0, NAMED_CATEGORIES).map(({ path }) => quote(showPath(path)));
  const more = empty.length > named.length ? ` and ${empty.length - named.length} more` : '';
  return [`Categories with no documents, which the model will never choose: ${named.join(', ')}${more}.`];
}

async function learn(snapshot: Snapshot, { corpusId, settings }: TrainingRequest, task: Task) {
  const corpus = found(
    await snapshot.read.corpus.findUnique({ where: { id: corpusId } }),
    'corpus',
    'corpusId',
  );
  const tree = await readTree(snapshot.read, corpus.taxonomyId);
  const ids: number[] = [];
  async function* documents() {
    yield* notingIds(readTrainingDocuments(snapshot.read, corpusId, tree), ids);
    // An open snapshot keeps the database's log from being emptied.
    await snapshot.close();
  }
  const { model, heldOut, statistics } = await trainWithDetails(documents(), settings, {
    signal: task.signal,
    onProgress: ({ fraction, stage }) => task.onProgress({ fraction: TRAINING_SHARE * fraction, stage }),
  });
  return {
    corpus,
    tree,
    classifier: model,
    heldOut: withIds(heldOut, ids).outcomes,
    statistics: statistics(),
  };
}

/** Trains on the corpus as it is at this moment, whatever is imported meanwhile, and stores a new version. */
export async function trainModel(database: Database, request: TrainingRequest, task: Task) {
  const snapshot = await database.snapshot();
  const learnt = await learn(snapshot, request, task).finally(() => snapshot.close());
  const warnings = [...learnt.classifier.warnings, ...emptyCategoryWarnings(learnt.tree, learnt.classifier)];
  task.onProgress({ fraction: TRAINING_SHARE, stage: 'Storing the model' });
  return storeModel(database, { ...learnt, name: request.name, warnings }, task);
}
