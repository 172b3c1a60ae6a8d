import { execFile, spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createReadStream, readFileSync } from 'node:fs';
import { type IncomingMessage, request } from 'node:http';
import { createInterface } from 'node:readline';
import { json } from 'node:stream/consumers';
import { setTimeout } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';

export const PROGRAM = fileURLToPath(new URL('../../dist/cli/main.js', import.meta.url));

/** A developer's own database must never be touched. */
export const ENVIRONMENT: NodeJS.ProcessEnv = { ...process.env, DATABASE_URL: '' };

/** The most memory that a running process has held, on Linux. */
export function peakMegabytesOf(pid: number | undefined): number {
  return Number(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))?.[1]) / 1000;
}

/** It does not use `fetch`, whose web streams are slow enough to show in the figures. */
export class BenchServer {
  constructor(
    readonly url: string,
    readonly key: string,
    private readonly dataFolder: string,
    readonly pid: number | undefined,
  ) {}

  async send(path: string, body?: string | NodeJS.ReadableStream): Promise<IncomingMessage> {
    const headers = { authorization: `Bearer ${this.key}`, 'content-type': 'application/json' };
    const sent = request(this.url + path, { method: body ? 'POST' : 'GET', headers });
    if (typeof body === 'object') body.pipe(sent);
    else sent.end(body);
    return ((await once(sent, 'response')) as [IncomingMessage])[0];
  }

  async ask<Data>(query: string, variables?: object): Promise<Data> {
    const response = await this.send('/graphql', JSON.stringify({ query, variables }));
    const { data, errors } = (await json(response)) as {
      data: Record<string, Data>;
      errors?: { message: string }[];
    };
    if (errors) throw new Error(errors[0].message);
    return Object.values(data)[0];
  }

  /** The same server, through a new key whose rate limit is counted but never reached. */
  async withKey(...scopes: string[]): Promise<BenchServer> {
    const { secret } = await this.ask<{ secret: string }>(
      'mutation ($scopes: [Scope!]!) { createApiKey(input: { name: "bench", scopes: $scopes, requestsPerMinute: 100000000 }) { secret } }',
      { scopes },
    );
    return new BenchServer(this.url, secret, this.dataFolder, this.pid);
  }

  async upload(path: string, file: string): Promise<string> {
    return ((await json(await this.send(path, createReadStream(file)))) as { jobId: string }).jobId;
  }

  async finish(id: string): Promise<void> {
    for (;;) {
      const job = await this.ask<{ status: string; error: string | null }>(
        'query ($id: ID!) { job(id: $id) { status error } }',
        { id },
      );
      if (job.status === 'SUCCEEDED') return;
      if (job.error) throw new Error(job.error);
      await setTimeout(500);
    }
  }

  async train(settings = {}, name = 'bench'): Promise<void> {
    const { id } = await this.ask<{ id: string }>(`{ corpus(name: "${name}") { id } }`);
    const query = `mutation ($id: ID!, $settings: TrainingSettings) { trainModel(input: { corpusId: $id, name: "${name}", settings: $settings }) { job { id } } }`;
    await this.finish((await this.ask<{ job: { id: string } }>(query, { id, settings })).job.id);
  }

  /** Imports the file as a corpus, and trains a model of the same name. */
  async learn(file: string, name = 'bench'): Promise<void> {
    await this.finish(await this.upload(`/imports?corpus=${name}`, file));
    await this.train({}, name);
  }

  /** Runs a command on the server's database. */
  async command(...args: string[]): Promise<void> {
    await promisify(execFile)(process.execPath, [PROGRAM, ...args, '--data', this.dataFolder], {
      env: ENVIRONMENT,
    });
  }
}

async function announcedUrl(output: NodeJS.ReadableStream): Promise<string> {
  for await (const line of createInterface(output)) {
    const url = /(http:\/\/\S+)\/graphql/.exec(line);
    if (url) return url[1];
  }
  throw new Error('The server ended before it was ready.');
}

export async function withServer<Result>(
  dataFolder: string,
  work: (server: BenchServer) => Promise<Result>,
  databaseUrl = '',
  program = PROGRAM,
): Promise<Result> {
  const key = randomUUID();
  const child = spawn(process.execPath, [program, 'serve', '--port', '0', '--data', dataFolder], {
    env: { ...ENVIRONMENT, DATABASE_URL: databaseUrl, PIGEONHOLE_ADMIN_KEY: key },
    stdio: ['ignore', 'pipe', 'ignore'],
  });
  try {
    return await work(new BenchServer(await announcedUrl(child.stdout), key, dataFolder, child.pid));
  } finally {
    if (child.kill()) await once(child, 'exit');
  }
}
