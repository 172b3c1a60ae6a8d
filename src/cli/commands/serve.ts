import { once } from 'node:events';
import { startServer } from '../../api/server.js';
import { readConfiguration } from '../../platform/base/configuration.js';
import { createServices } from '../../platform/caches/services.js';
import { ensureDemo } from '../../platform/demo.js';
import { PlatformError } from '../../platform/base/errors.js';
import { foregroundContext } from '../../platform/jobs/work-context.js';
import { prepareGreeting } from '../terminal/greeting.js';
import { createLog } from '../terminal/log.js';
import { withProgressBar } from '../terminal/progress-bar.js';
import { stopSignal } from '../terminal/stop-signal.js';
import { withDatabase } from '../steps/with-database.js';

export interface ServeOptions {
  readonly port: number;
  readonly host: string;
  readonly data: string;
  readonly demo?: boolean;
}

function readAdminKey(): string | undefined {
  const key = process.env.PIGEONHOLE_ADMIN_KEY?.trim() ?? '';
  if (/^[ -~]*$/.test(key)) return key || undefined;
  throw new PlatformError(
    'INVALID_INPUT',
    'PIGEONHOLE_ADMIN_KEY must be printable ASCII, to fit in an HTTP header.',
  );
}

export async function serveCommand({ port, host, data, demo = false }: ServeOptions): Promise<void> {
  const adminKey = readAdminKey();
  const configuration = readConfiguration(process.env);
  const stop = stopSignal();
  await withDatabase(data, async (database) => {
    if (demo)
      await withProgressBar((onProgress) =>
        ensureDemo(createServices(database, configuration), foregroundContext(database, onProgress, stop)),
      );
    const server = await startServer({
      database,
      host,
      port,
      adminKey,
      configuration,
      log: createLog(configuration),
      onListening: async (url) => {
        console.log(
          await prepareGreeting(database, { url, isDemo: demo, hasOwnKey: adminKey !== undefined }),
        );
      },
    });
    if (!stop.aborted) await once(stop, 'abort');
    await server.stop();
  });
}
