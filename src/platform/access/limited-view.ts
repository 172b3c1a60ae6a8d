// What a key that is limited to named models and corpora can see. Every read of its requests goes through these
// conditions, so that no query has to remember them.
import type { Conditions, Database } from '../database/database.js';
import { actingAs } from './audit.js';
import { beyondLimits, guardedReader, markLimited } from './key-limits.js';
import type { Limits, Viewer } from './scopes.js';

export function conditionsOf({ models, corpora }: Limits, keyId: number | null): Conditions {
  const model = { name: { in: [...models] } };
  const corpus = { name: { in: [...corpora] } };
  const taxonomy = { OR: [{ models: { some: model } }, { corpora: { some: corpus } }] };
  const experiment = { corpus, OR: [{ usesTestCorpus: false }, { testCorpus: corpus }] };
  const linkedJobs = [
    { model, corpusId: null },
    { corpus, modelId: null },
    { model, corpus },
  ];
  return {
    Model: model,
    Vocabulary: { model },
    Reclassification: { model },
    Corpus: corpus,
    Document: { corpus },
    Experiment: experiment,
    Trial: { experiment },
    Taxonomy: taxonomy,
    Category: { taxonomy },
    Listing: { taxonomy },
    ListingChange: { taxonomy },
    Prediction: { listing: { taxonomy }, OR: [{ modelId: null }, { model }] },
    Feedback: { listing: { taxonomy } },
    Rule: { taxonomy },
    RetrainingSchedule: { modelName: model.name },
    Webhook: { keyId },
    WebhookDelivery: { webhook: { keyId } },
    Job: { OR: [{ keyId }, ...linkedJobs] },
  };
}

/** Reads leave out what the key may not see. Transactions and snapshots refuse its forbidden models and corpora. */
function limitedDatabase(database: Database, limits: Limits, keyId: number | null): Database {
  return {
    ...database,
    read: markLimited(database.narrowed(conditionsOf(limits, keyId)), limits),
    write: (work) => database.write((transaction) => work(guardedReader(transaction, limits))),
    append: (work) => database.append((transaction) => work(guardedReader(transaction, limits))),
    snapshot: async () => {
      const snapshot = await database.snapshot();
      return { ...snapshot, read: guardedReader(snapshot.read, limits) };
    },
  };
}

/** The database as one key's request uses it: within the key's limits, and with its writes audited under its name. */
export function viewOf(database: Database, viewer: Viewer): Database {
  const { limits, keyId } = viewer;
  return actingAs(limits ? limitedDatabase(database, limits, keyId) : database, viewer);
}

interface Countable {
  count(query: { where: { id: { in: number[] } } }): Promise<number>;
}

/** Refuses the ids of objects that exist but lie outside the key's view. `kind` is the name of a table. */
export async function requireInView(
  whole: Database,
  view: Database,
  kind: string,
  ids: number[],
): Promise<void> {
  const table = kind[0].toLowerCase() + kind.slice(1);
  const [existing, visible] = await Promise.all(
    [whole, view].map(({ read }) =>
      (read as unknown as Record<string, Countable>)[table].count({ where: { id: { in: ids } } }),
    ),
  );
  if (visible < existing) throw beyondLimits(`what this ${kind} belongs to`);
}
