import { execFile, spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { type IncomingMessage, request } from 'node:http';
import { createInterface } from 'node:readline';
import { json } from 'node:stream/consumers';
import { setTimeout } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { partFile, readPart, wholeText } from './data-set.js';
import { REQUEST_SIZE, WARM_UP_TEXTS } from './library.js';
import { batches, rate } from './timing.js';

const PROGRAM = fileURLToPath(new URL('../../dist/cli/main.js', import.meta.url));
const CLASSIFY_BATCH = `query ($texts: [String!]!) {
  classifyBatch(model: "bench", texts: $texts, top: 3) {
    category { id name path } probability abstention suggestions { category { id path } probability }
  }
}`;

type Ask = <Data>(query: string, variables?: object) => Promise<Data>;

/** Not `fetch`, whose web streams are slow enough to show in the figure. */
function client(url: string, key: string): Ask {
  return async <Data>(query: string, variables?: object) => {
    const headers = { authorization: `Bearer ${key}`, 'content-type': 'application/json' };
    const sent = request(url, { method: 'POST', headers }).end(JSON.stringify({ query, variables }));
    const [response] = (await once(sent, 'response')) as [IncomingMessage];
    const { data, errors } = (await json(response)) as { data: Data; errors?: { message: string }[] };
    if (errors) throw new Error(errors[0].message);
    return data;
  };
}

async function trainOnServer(ask: Ask): Promise<void> {
  const { corpus } = await ask<{ corpus: { id: string } }>('{ corpus(name: "bench") { id } }');
  const { trainModel } = await ask<{ trainModel: { job: { id: string } } }>(
    'mutation ($id: ID!) { trainModel(input: { corpusId: $id, name: "bench" }) { job { id } } }',
    corpus,
  );
  for (;;) {
    const { job } = await ask<{ job: { status: string; error: string | null } }>(
      'query ($id: ID!) { job(id: $id) { status error } }',
      trainModel.job,
    );
    if (job.status === 'SUCCEEDED') return;
    if (job.error) throw new Error(job.error);
    await setTimeout(500);
  }
}

async function announcedUrl(output: NodeJS.ReadableStream): Promise<string> {
  for await (const line of createInterface(output)) {
    const url = /http:\/\/\S+\/graphql/.exec(line);
    if (url) return url[0];
  }
  throw new Error('The server ended before it was ready.');
}

/** Texts a second through `classifyBatch`, one request at a time, with the client's own work counted in. */
export async function measureHttp({
  folder,
  dataFolder,
}: {
  folder: string;
  dataFolder: string;
}): Promise<number> {
  const key = randomUUID();
  const env = { ...process.env, DATABASE_URL: undefined, PIGEONHOLE_ADMIN_KEY: key };
  const importing = [PROGRAM, 'import', partFile(folder, 'train'), '--corpus', 'bench', '--data', dataFolder];
  await promisify(execFile)(process.execPath, importing, { env });
  const server = spawn(process.execPath, [PROGRAM, 'serve', '--port', '0', '--data', dataFolder], {
    env,
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  try {
    const ask = client(await announcedUrl(server.stdout), key);
    await trainOnServer(ask);
    const send = async (all: string[]): Promise<void> => {
      for (const texts of batches(all, REQUEST_SIZE)) await ask(CLASSIFY_BATCH, { texts });
    };
    const warmUp = (await readPart(folder, 'train')).slice(0, WARM_UP_TEXTS).map(wholeText);
    const texts = (await readPart(folder, 'test')).map(wholeText);
    await send(warmUp);
    return await rate(texts.length, () => send(texts));
  } finally {
    if (server.kill()) await once(server, 'exit');
  }
}
