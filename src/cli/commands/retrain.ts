import { readConfiguration } from '../../platform/base/configuration.js';
import { createServices } from '../../platform/caches/services.js';
import { foregroundContext } from '../../platform/jobs/work-context.js';
import { findCorpus, noSuchCorpus } from '../../platform/use-cases/corpora/corpora.js';
import { retrain } from '../../platform/use-cases/retraining/retrain.js';
import { withExistingDatabase } from '../steps/with-database.js';
import { withProgressBar } from '../terminal/progress-bar.js';
import { stopSignal } from '../terminal/stop-signal.js';

export interface RetrainOptions {
  readonly data: string;
  readonly testCorpus?: string;
  readonly json?: boolean;
}

export async function retrainCommand(
  name: string,
  { data, testCorpus, json }: RetrainOptions,
): Promise<void> {
  const [configuration, stop] = [readConfiguration(process.env), stopSignal()];
  const report = await withExistingDatabase(data, async (database) => {
    const corpus = testCorpus === undefined ? undefined : await findCorpus(database.read, testCorpus);
    if (corpus === null) throw noSuchCorpus(testCorpus ?? '');
    return withProgressBar((onProgress) =>
      retrain(
        createServices(database, configuration),
        { name, testCorpusId: corpus?.id },
        foregroundContext(database, onProgress, stop),
      ),
    );
  });
  console.log(json ? JSON.stringify(report) : report.message);
}
