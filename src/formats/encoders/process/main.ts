// The entry file of an encoder's process. The runtime is native code, so a crash in it ends no more than this process.
import { on } from 'node:events';
import { setImmediate } from 'node:timers/promises';
import { EngineError } from '../../../engine/base.js';
import { unavailable } from '../files/errors.js';
import { readEncoderFolder, readJsonText } from '../files/folder.js';
import { HubEncoder } from '../files/hub.js';
import { loadRuntime, Network } from '../network/network.js';
import { TokenReader } from '../network/token-reader.js';
import { Encoding } from './encoding.js';
import type { FromProcess, ProcessSettings, ToProcess } from './messages.js';

/** A call is worked on for at least this long, so that a short one is done in one turn. */
const TURN_MS = 10;
/** The oldest call gets a turn at least this often, however many short ones come. */
const LONGEST_WAIT_MS = 250;

const { name, location, threads } = JSON.parse(process.argv[2]) as ProcessSettings;
const send = (message: FromProcess): void => void process.send?.(message, () => undefined);

/** The calls that are not answered yet, by id, oldest first. */
const encodings = new Map<number, Encoding>();

/** The call that is nearest its end goes first, so that a short call never waits for a long one. */
async function takeTurns(): Promise<void> {
  let oldestServedAt = performance.now();
  while (encodings.size > 0) {
    const calls = [...encodings];
    const isOverdue = performance.now() - oldestServedAt > LONGEST_WAIT_MS;
    const [id, encoding] = isOverdue
      ? calls[0]
      : calls.reduce((a, b) => (b[1].leftCount < a[1].leftCount ? b : a));
    send({ kind: 'working', id });
    const end = performance.now() + TURN_MS;
    while (encoding.leftCount > 0 && performance.now() < end) await encoding.step();
    if (id === calls[0][0]) oldestServedAt = performance.now();
    if (encoding.leftCount === 0) {
      encodings.delete(id);
      send({ kind: 'vectors', id, vectors: encoding.vectors });
    } else await setImmediate();
  }
}

async function serve(): Promise<void> {
  const calls = on(process, 'message') as AsyncIterable<[ToProcess]>;
  // Before the download, which would be of no use without it.
  const runtime = await loadRuntime();
  const { folder, commit } =
    'folder' in location
      ? { folder: location.folder, commit: null }
      : await new HubEncoder(name, location).snapshot((progress) => send({ kind: 'progress', progress }));
  const files = await readEncoderFolder(name, folder);
  const { size, maxTokens: ownLimit } = files.description;
  // Loading the network takes as long again, and a caller whose vectors are all in the cache never needs it.
  send({ kind: 'opened', encoder: { name, hash: files.hash, revision: commit, size } });
  const reader = new TokenReader(files, await readJsonText(files.tokenizerPath));
  const network = await Network.load(runtime, files, threads);
  // Loading leaves more garbage than the encoder itself takes, and an idle process would keep it.
  globalThis.gc?.();
  for await (const [{ id, texts, layers, maxTokens }] of calls) {
    encodings.set(
      id,
      new Encoding({ texts, layers, maxTokens: Math.min(maxTokens, ownLimit) }, reader, network, size),
    );
    if (encodings.size === 1) void takeTurns();
  }
}

// A terminal's Ctrl-C reaches this process too, but its parent decides when it stops.
for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => undefined);
// A write past a quota then fails with an error, where a library's handler would end the process.
process.on('SIGXFSZ', () => undefined);
process.on('disconnect', () => process.exit());
await serve().catch((error: unknown) => {
  const { code, message, field } =
    error instanceof EngineError
      ? error
      : unavailable(`The encoder ${name} cannot be loaded. ${String(error)}`);
  send({ kind: 'refusal', refusal: [code, message, field] });
});
