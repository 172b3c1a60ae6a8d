// Keeps training texts' vectors on disk, so that retraining encodes only what is new. It holds no text. Each file has the
// keys of some texts and then their vectors, and is written whole, so that any number of processes can share the folder.
import { hash } from 'node:crypto';
import { mkdir, readdir, readFile, rm, stat, utimes } from 'node:fs/promises';
import { homedir } from 'node:os';
import { basename, join } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import type { EncodingMethod } from '../../engine/base.js';
import type { OpenedEncoder } from './process/messages.js';

/** Raise this with any change to how a vector is computed. */
const VERSION = 2;
const KEY_BYTES = 16;
const EXTENSION = '.vectors';
/** About 2.7 million texts. The files that were used longest ago go first. */
const MAX_BYTES = 2 ** 30;

function cacheFolder(): string {
  const { PIGEONHOLE_CACHE, XDG_CACHE_HOME } = process.env;
  return PIGEONHOLE_CACHE?.trim() || join(XDG_CACHE_HOME || join(homedir(), '.cache'), 'pigeonhole');
}

const keyOf = (text: string): string => hash('sha256', text, 'buffer').toString('latin1', 0, KEY_BYTES);

/** A cache that cannot be read or written only costs time, so its errors are dropped. */
export class VectorCache {
  readonly #folder = cacheFolder();
  readonly #prefix: string;
  readonly #size: number;

  constructor({ hash: encoderHash, size }: OpenedEncoder, { maxTokens, layers }: EncodingMethod) {
    this.#prefix = `${hash('sha256', JSON.stringify([VERSION, encoderHash, maxTokens, layers])).slice(0, 16)}-`;
    this.#size = size;
  }

  /** Calls `use` for each of the texts that has a stored vector. */
  async find(texts: readonly string[], use: (text: string, vector: Int8Array) => void): Promise<void> {
    const wanted = new Map(texts.map((text) => [keyOf(text), text]));
    for (const path of await this.#paths(this.#prefix)) {
      const file = await readFile(path).catch(() => Buffer.of());
      if (basename(path) !== this.#nameOf(file)) continue;
      const count = file.length / (KEY_BYTES + this.#size);
      const before = wanted.size;
      for (let at = 0; at < count; at++) {
        const key = file.toString('latin1', at * KEY_BYTES, (at + 1) * KEY_BYTES);
        const text = wanted.get(key);
        if (text === undefined) continue;
        wanted.delete(key);
        use(
          text,
          new Int8Array(file.buffer, file.byteOffset + count * KEY_BYTES + at * this.#size, this.#size),
        );
      }
      if (wanted.size < before) await utimes(path, new Date(), new Date()).catch(() => undefined);
    }
  }

  async store(texts: readonly string[], vectors: Int8Array): Promise<void> {
    const keys = Buffer.from(texts.map(keyOf).join(''), 'latin1');
    const file = Buffer.concat([keys, Buffer.from(vectors.buffer, vectors.byteOffset, vectors.length)]);
    await mkdir(this.#folder, { recursive: true })
      .then(() => writeFileAtomic(join(this.#folder, this.#nameOf(file)), file))
      .catch(() => undefined);
  }

  async trim(): Promise<void> {
    const found = await Promise.allSettled(
      (await this.#paths('')).map(async (path) => Object.assign(await stat(path), { path })),
    );
    const files = found.flatMap((each) => (each.status === 'fulfilled' ? each.value : []));
    let bytes = 0;
    for (const { path, size } of files.sort((a, b) => b.mtimeMs - a.mtimeMs))
      if ((bytes += size) > MAX_BYTES) await rm(path).catch(() => undefined);
  }

  /** The name holds a checksum, so that a damaged file is not used. */
  #nameOf(file: Buffer): string {
    return this.#prefix + hash('sha256', file).slice(0, 32) + EXTENSION;
  }

  async #paths(prefix: string): Promise<string[]> {
    const names = await readdir(this.#folder).catch(() => []);
    return names
      .filter((name) => name.startsWith(prefix) && name.endsWith(EXTENSION))
      .map((name) => join(this.#folder, name));
  }
}
