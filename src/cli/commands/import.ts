import { quote } from '../../formats/errors.js';
import { importFile } from '../../platform/corpora/import-file.js';
import { foregroundTask } from '../../platform/jobs/task.js';
import { displayCount, printWarnings } from '../display.js';
import { inputFile } from '../input-files.js';
import { withProgressBar } from '../progress-bar.js';
import { stopSignal } from '../stop-signal.js';
import { withDatabase } from '../with-database.js';

export interface ImportOptions {
  readonly corpus: string;
  readonly data: string;
}

export async function importCommand(file: string, { corpus, data }: ImportOptions): Promise<void> {
  const source = await inputFile(file);
  const stop = stopSignal();
  const { added, replaced, warnings } = await withDatabase(data, (database) =>
    withProgressBar((onProgress) =>
      importFile(database, corpus, source, foregroundTask(database, onProgress, stop)),
    ),
  );
  printWarnings(warnings);
  console.log(
    `Imported ${displayCount(added + replaced, 'document')} into the corpus ${quote(corpus)}: ` +
      `${added.toLocaleString('en')} new, ${replaced.toLocaleString('en')} replaced.`,
  );
}
