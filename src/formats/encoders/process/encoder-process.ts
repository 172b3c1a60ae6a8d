import { fork, type ChildProcess } from 'node:child_process';
import type { Socket } from 'node:net';
import { EngineError, packageFile, type EncoderOptions } from '../../../engine/base.js';
import { unavailable } from '../files/errors.js';
import type { EncodeCall, FromProcess, OpenedEncoder, ProcessSettings, ToProcess } from './messages.js';

const KEPT_ERROR_LENGTH = 4000;

interface Pending<Result> {
  resolve(result: Result): void;
  reject(error: Error): void;
}

/** One run of an encoder's process, from its start to its end. It keeps its parent alive only while it has work. */
export class EncoderProcess {
  /** Resolves once the encoder's files are known. A network that then fails to load rejects the calls. */
  readonly opened: Promise<OpenedEncoder>;
  /** Told of the download, if there is one. */
  readonly listeners = new Set<EncoderOptions['onProgress']>();
  hasEnded = false;
  readonly #child: ChildProcess;
  readonly #calls = new Map<number, Pending<Int8Array | null>>();
  #opening!: Pending<OpenedEncoder>;
  #callCount = 0;
  #holdCount = 0;
  #workingOn: number | undefined;
  #errorOutput = '';
  #refusal: EngineError | undefined;

  constructor(private readonly settings: ProcessSettings) {
    this.opened = new Promise((resolve, reject) => (this.#opening = { resolve, reject }));
    // Those who wait for it get the error, and there may be none.
    this.opened.catch(() => undefined);
    this.#child = fork(packageFile('dist/formats/encoders/process/main.js'), [JSON.stringify(settings)], {
      execArgv: ['--expose-gc'],
      serialization: 'advanced',
      // The hub's client writes notes to standard output, which belongs to a command's results.
      stdio: ['ignore', 'ignore', 'pipe', 'ipc'],
    });
    const keep = (text: unknown): void => {
      this.#errorOutput = (this.#errorOutput + String(text)).slice(0, KEPT_ERROR_LENGTH);
    };
    this.#child.stderr?.on('data', keep);
    this.#child
      .on('error', keep)
      .on('message', (message: FromProcess) => this.#receive(message))
      .on('close', (code, signal) => this.#end(signal ?? `exit code ${code}`));
  }

  /** Null if the process has died while it worked on another call, so that this one can be sent to a new process. */
  encode(call: EncodeCall): Promise<Int8Array | null> {
    if (this.#refusal) return Promise.reject(this.#refusal);
    if (this.hasEnded) return Promise.resolve(null);
    const id = this.#callCount++;
    this.#child.send({ ...call, id } satisfies ToProcess, () => undefined);
    return this.holdFor(new Promise((resolve, reject) => this.#calls.set(id, { resolve, reject })));
  }

  /** Keeps the parent process alive until `work` is done. */
  async holdFor<Result>(work: Promise<Result>): Promise<Result> {
    const handles = [this.#child, this.#child.channel, this.#child.stderr as Socket | null];
    if (this.#holdCount++ === 0) for (const handle of handles) handle?.ref();
    try {
      return await work;
    } finally {
      if (--this.#holdCount === 0) for (const handle of handles) handle?.unref();
    }
  }

  close(): void {
    this.hasEnded = true;
    this.#child.kill('SIGKILL');
  }

  #receive(message: FromProcess): void {
    if (message.kind === 'progress') for (const listener of this.listeners) listener?.(message.progress);
    if (message.kind === 'opened') this.#opening.resolve(message.encoder);
    if (message.kind === 'working') this.#workingOn = message.id;
    if (message.kind === 'vectors') {
      this.#calls.get(message.id)?.resolve(message.vectors);
      this.#calls.delete(message.id);
    }
    if (message.kind === 'refusal') {
      this.#refusal = new EngineError(...message.refusal);
      this.#opening.reject(this.#refusal);
      this.close();
    }
  }

  #end(cause: string): void {
    const wasClosed = this.hasEnded;
    this.hasEnded = true;
    const hint = cause === 'SIGKILL' ? ' The machine may be out of memory.' : '';
    const error = unavailable(
      `The process of the encoder ${this.settings.name} ended with ${cause}.${hint} Try again.`,
    );
    if (this.#errorOutput) error.cause = new Error(this.#errorOutput);
    this.#opening.reject(error);
    for (const [id, call] of this.#calls) {
      if (wasClosed || id === this.#workingOn || this.#workingOn === undefined)
        call.reject(this.#refusal ?? error);
      else call.resolve(null);
    }
    this.#calls.clear();
  }
}
