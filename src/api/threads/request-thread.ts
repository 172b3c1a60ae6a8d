import { Agent } from 'node:http';
import { MessageChannel, Worker } from 'node:worker_threads';
import type { Logger } from 'pino';
import { packageFile } from '../../engine/base.js';
import type { EncoderCalls } from '../../formats/encoders/encoder-host.js';
import type { OnStatement } from '../../platform/database/database.js';
import { answerEncoderCall } from './encoder-calls.js';
import type { FromThread, LogLine, ThreadSettings, ToThread } from './messages.js';
import { PortSocket } from './port-socket.js';

/** How long a thread gets to finish its work and close its database. */
const STOP_PATIENCE_MS = 30_000;

/** With a limit of 2 GB or more, V8 lets a heap grow to four times its live data before it collects. Below, to twice. */
const MAX_HEAP_MB = 1900;

/** What the serving thread does for its request threads. */
export interface ThreadHost {
  readonly settings: ThreadSettings;
  readonly log: Logger;
  readonly onStatement?: OnStatement;
  readonly encoders: EncoderCalls;
  readonly onJobStored: (jobId?: number) => void;
  readonly readModelFile: (modelId: number) => Promise<Uint8Array>;
}

/** The serving thread's handle on a thread that answers HTTP requests, with its own database connections and caches. */
export class RequestThread {
  /** Connects an HTTP request to the thread. A request that comes while the thread is starting waits for it. */
  readonly agent = new Agent({ keepAlive: true });
  /** Rejects if the thread fails to start. */
  readonly started: Promise<void>;
  readonly ended: Promise<void>;
  isReady = false;
  readonly #worker: Worker;

  constructor(private readonly host: ThreadHost) {
    const worker = new Worker(packageFile('dist/api/thread-main.js'), {
      workerData: host.settings,
      resourceLimits: { maxOldGenerationSizeMb: MAX_HEAP_MB },
    });
    this.#worker = worker;
    this.agent.createConnection = () => {
      const { port1, port2: port } = new MessageChannel();
      worker.postMessage({ kind: 'connection', port } satisfies ToThread, [port]);
      return new PortSocket(port1);
    };
    this.ended = new Promise((resolve) => worker.once('exit', () => resolve(this.agent.destroy())));
    this.started = new Promise((resolve, reject) => {
      worker.on('error', (error) => {
        host.log.error({ err: error }, 'A request thread failed');
        reject(error);
      });
      worker.on('message', (message: FromThread) => {
        if (message.kind === 'ready') resolve(void (this.isReady = true));
        else this.#receive(message);
      });
    });
    // The failure has been logged, and each request to the thread fails by itself.
    this.started.catch(() => undefined);
  }

  send(message: ToThread): void {
    this.#worker.postMessage(message);
  }

  async stop(): Promise<void> {
    this.send({ kind: 'stop' });
    const patience = setTimeout(() => void this.#worker.terminate(), STOP_PATIENCE_MS);
    await this.ended;
    clearTimeout(patience);
  }

  #receive(message: FromThread): void {
    const { host } = this;
    if (message.kind === 'job stored') host.onJobStored(message.jobId);
    if (message.kind === 'statement') host.onStatement?.(message.sql);
    if (message.kind === 'encoder')
      void answerEncoderCall(host.encoders, message).then((reply) => this.send(reply));
    if (message.kind === 'log') {
      const { level, msg, ...fields } = JSON.parse(message.line) as LogLine;
      host.log[level](fields, msg);
    }
    if (message.kind === 'model file') {
      // On a failure the thread reads the file itself, and so gets the error with its class.
      void host
        .readModelFile(message.modelId)
        .catch(() => null)
        .then((file) => this.send({ ...message, file }));
    }
  }
}
