import { isBlank } from '../../formats/document-fields.js';
import { FormatError } from '../../formats/errors.js';
import { repeatedRowsWarning } from '../../formats/identity.js';
import { cleanName } from '../../formats/names.js';
import { readDocuments } from '../../formats/read-documents.js';
import type { FileDocument } from '../../formats/row.js';
import { type SizedBytes, withProgress } from '../../formats/sized-bytes.js';
import type { Database } from '../database/database.js';
import type { Task } from '../jobs/task.js';
import { createCorpusWithTaxonomy, findCorpus } from './corpora.js';
import { type LabelSet, resolveLabels } from './resolve-labels.js';
import {
  discardStage,
  type Publication,
  publishStage,
  type StagedDocument,
  stageDocuments,
} from './staging.js';

export interface ImportResult extends Publication {
  readonly corpusId: number;
  readonly warnings: readonly string[];
}

/** A transaction ends at either, so that others soon get the write lock and memory stays flat. */
const ROWS_PER_TRANSACTION = 2000;
const CHARACTERS_PER_TRANSACTION = 2_000_000;
/** The part of the progress bar that reading gets; publishing gets the rest. */
const READING_SHARE = 0.85;

/** What must be remembered of a file's documents once they are staged. */
class Tally {
  readonly labelSets: { labels: LabelSet; firstLine: number }[] = [];
  readonly #setNumbers = new Map<string, number>();
  readonly #oddities = new Map<string, { count: number; firstLine: number }>();
  documentCount = 0;

  add(document: FileDocument): StagedDocument {
    const { labels, line } = document;
    if (isBlank(document)) this.#note('text', line);
    if (labels.length === 0) this.#note('label', line);

    const key = JSON.stringify(labels);
    const labelSet = this.#setNumbers.get(key) ?? this.labelSets.push({ labels, firstLine: line }) - 1;
    this.#setNumbers.set(key, labelSet);
    return { document, labelSet, position: this.documentCount++ };
  }

  warnings(): string[] {
    return [...this.#oddities].map(
      ([lacking, { count, firstLine }]) =>
        `Documents with no ${lacking}: ${count}, the first on line ${firstLine}.`,
    );
  }

  #note(lacking: string, line: number): void {
    const { count, firstLine } = this.#oddities.get(lacking) ?? { count: 0, firstLine: line };
    this.#oddities.set(lacking, { count: count + 1, firstLine });
  }
}

async function stageAll(
  database: Database,
  stageId: number,
  documents: AsyncIterable<FileDocument>,
  task: Task,
) {
  const tally = new Tally();
  let batch: StagedDocument[] = [];
  let characters = 0;
  const flush = async () => {
    task.signal.throwIfAborted();
    await database.write((transaction) => stageDocuments(transaction, stageId, batch));
    batch = [];
    characters = 0;
  };
  for await (const document of documents) {
    batch.push(tally.add(document));
    characters +=
      (document.text?.length ?? 0) + (document.title?.length ?? 0) + (document.description?.length ?? 0);
    if (batch.length >= ROWS_PER_TRANSACTION || characters >= CHARACTERS_PER_TRANSACTION) await flush();
  }
  await flush();
  if (tally.documentCount === 0) throw new FormatError('INVALID_FILE', 'The file holds no documents.');
  return tally;
}

/** Loads a file into the corpus, which is created if need be. Nothing shows until all of it does. */
export async function importFile(
  database: Database,
  corpusName: string,
  source: SizedBytes,
  task: Task,
): Promise<ImportResult> {
  const name = cleanName(corpusName, 'corpus');
  const warnings: string[] = [];
  const stage = await database.write((transaction) =>
    transaction.stage.create({ data: { jobId: task.jobId } }),
  );
  try {
    const onWarning = (warning: string) => warnings.push(warning);
    const bytes = withProgress(source, (read) =>
      task.onProgress({ fraction: READING_SHARE * read, stage: 'Reading documents' }),
    );
    const documents = readDocuments(bytes, { needsLabels: true, onWarning });
    const tally = await stageAll(database, stage.id, documents, task);
    warnings.push(...tally.warnings());

    task.onProgress({ fraction: READING_SHARE, stage: 'Publishing' });
    return await task.commit(async (transaction) => {
      // A stage that was taken for abandoned must not pass for an empty file.
      await transaction.stage.findUniqueOrThrow({ where: { id: stage.id } });
      const corpus =
        (await findCorpus(transaction, name)) ?? (await createCorpusWithTaxonomy(transaction, name));
      const labelSets = tally.labelSets.map(({ labels }) => labels);
      const { categoryIds, refusals } = await resolveLabels(transaction, corpus, labelSets);
      for (const { index, error } of refusals) {
        throw error instanceof FormatError ? error.atLine(tally.labelSets[index].firstLine) : error;
      }

      const publication = await publishStage(transaction, stage.id, corpus.id, categoryIds);
      if (publication.repeated > 0) warnings.push(repeatedRowsWarning(publication.repeated));
      return { ...publication, corpusId: corpus.id, warnings };
    });
  } finally {
    await discardStage(database, stage.id);
  }
}
