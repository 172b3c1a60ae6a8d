import { createInterface } from 'node:readline';
import { Readable } from 'node:stream';
import { expect, vi } from 'vitest';
import {
  ADD_DOCUMENTS,
  CLASSIFY,
  CREATE_API_KEY,
  CREATE_CORPUS,
  JOB_STATUS,
  TRAIN_MODEL,
} from './requests.js';

export const ADMIN_KEY = 'admin-key-of-the-tests';

export function until(condition) {
  return vi.waitUntil(condition, { interval: 20, timeout: 100_000 });
}

/** Talks to a server over HTTP, as any client would. */
export class Client {
  constructor(url, key = ADMIN_KEY) {
    this.url = url;
    this.key = key;
  }

  async post(path, body, headers = {}) {
    const response = await fetch(this.url + path, {
      method: 'POST',
      headers: { authorization: `Bearer ${this.key}`, ...headers },
      body,
    });
    return { status: response.status, ...(await response.json()) };
  }

  download(path) {
    return fetch(this.url + path, { headers: { authorization: `Bearer ${this.key}` } });
  }

  send(query, variables) {
    return this.post('/graphql', JSON.stringify({ query, variables }), {
      'content-type': 'application/json',
    });
  }

  /** The value of the request's one root field. */
  async get(query, variables) {
    const { data, errors } = await this.send(query, variables);
    expect(errors).toBeUndefined();
    return Object.values(data)[0];
  }

  /** The first error of a request that must fail. */
  async refusal(query, variables) {
    const [{ message, extensions }] = (await this.send(query, variables)).errors;
    return { message, ...extensions };
  }

  mutate(name, input, selection = '') {
    const inputType = `${name[0].toUpperCase()}${name.slice(1)}Input`;
    const payload = `{ ${selection} userErrors { code field message } }`;
    return this.get(`mutation ($input: ${inputType}!) { ${name}(input: $input) ${payload} }`, { input });
  }

  /** A mutation that must go through. */
  async act(name, input, selection) {
    const { userErrors, ...payload } = await this.mutate(name, input, selection);
    expect(userErrors).toEqual([]);
    return payload;
  }

  /** The ids of a taxonomy's categories, by name. */
  async categoryIds(name) {
    const query =
      'query ($name: String!) { taxonomy(name: $name) { categories(first: 1000) { nodes { id name } } } }';
    return Object.fromEntries(
      (await this.get(query, { name })).categories.nodes.map((each) => [each.name, each.id]),
    );
  }

  /** Each result of a subscription, until it ends. */
  async *subscribe(query, variables) {
    const response = await fetch(`${this.url}/graphql`, {
      method: 'POST',
      headers: {
        authorization: `Bearer ${this.key}`,
        accept: 'text/event-stream',
        'content-type': 'application/json',
      },
      body: JSON.stringify({ query, variables }),
    });
    for await (const line of createInterface(Readable.fromWeb(response.body)))
      if (line.startsWith('data: {')) yield JSON.parse(line.slice('data: '.length));
  }

  async withKey(input) {
    const { secret, apiKey } = await this.act(
      'createApiKey',
      { name: 'test', ...input },
      'secret apiKey { id }',
    );
    return Object.assign(new Client(this.url, secret), { keyId: apiKey.id });
  }

  async withScopes(...scopes) {
    const { secret } = await this.get(CREATE_API_KEY, { name: scopes.join(), scopes });
    return new Client(this.url, secret);
  }

  async corpusWith(name, documents) {
    const { corpus } = await this.get(CREATE_CORPUS, { name });
    expect((await this.get(ADD_DOCUMENTS, { corpusId: corpus.id, documents })).userErrors).toEqual([]);
    return corpus;
  }

  job(id) {
    return this.get(JOB_STATUS, { id });
  }

  finished(id) {
    return until(async () => {
      const job = await this.job(id);
      return !['QUEUED', 'RUNNING'].includes(job.status) && job;
    });
  }

  async startImport(corpus, file) {
    return (await this.post(`/imports?corpus=${encodeURIComponent(corpus)}`, file)).jobId;
  }

  async import(corpus, file) {
    return this.finished(await this.startImport(corpus, file));
  }

  /** Trains under the corpus's name. */
  async startTraining({ id, name }, settings) {
    return (await this.get(TRAIN_MODEL, { corpusId: id, name, settings })).job.id;
  }

  /** Keeps later trainings and label checks queued, for minutes. Gives the id of the job to cancel. */
  async occupyQueue(corpus) {
    const grid = [{ setting: 'seed', values: [...Array(1000).keys()] }];
    return (await this.act('startExperiment', { corpusId: corpus.id, grid }, 'job { id }')).job.id;
  }

  /** A short experiment can end before its cancellation arrives, so this tries until one stops with trials left. */
  cancelledExperiment(input) {
    return until(async () => {
      const { experiment, job } = await this.act('startExperiment', input, 'experiment { id } job { id }');
      const read = () =>
        this.get(`{ experiment(id: "${experiment.id}") { finishedCount trials { totalCount } } }`);
      await until(async () => (await read()).finishedCount > 0);
      await this.mutate('cancelJob', job);
      const { finishedCount, trials } = await read();
      return finishedCount < trials.totalCount && experiment;
    });
  }

  async train(corpus, settings) {
    return this.finished(await this.startTraining(corpus, settings));
  }

  classify(model, text) {
    return this.get(CLASSIFY, { model, text });
  }
}
