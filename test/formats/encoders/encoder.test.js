import { readdirSync, readFileSync, renameSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
import { EncoderHost } from '../../../dist/formats/encoders/encoder-host.js';
import { readEncoderFolder } from '../../../dist/formats/encoders/files/folder.js';
import { until } from '../../support/client.js';
import {
  copyEnglishTo,
  encoderProcessesOf,
  lacksEncoder,
  openEncoder,
  TITLES,
  useEmptyVectorCache,
} from '../../support/encoders.js';
import { scratchFolder } from '../../support/folders.js';
import { agreesWithSentenceTransformers, TEXTS } from './agreement.js';

const METHOD = { maxTokens: 64, layers: 'UPPER_HALF' };
const ENGLISH = { name: 'ENGLISH' };
const texts = TITLES.map(({ text }) => text);
const scratch = scratchFolder();
const isLacking = await lacksEncoder();
useEmptyVectorCache();

function newHost(settings) {
  const host = new EncoderHost({ listed: [], allowsOnlyListed: false, threads: 2, ...settings });
  onTestFinished(() => host.close());
  return host;
}

describe.skipIf(isLacking)('ENGLISH', () => {
  agreesWithSentenceTransformers('ENGLISH');

  it('gives a text the same vector alone, among any others and on any number of threads', async () => {
    const all = [...TEXTS, ...texts.slice(0, 120)];
    const together = await newHost().encode(ENGLISH, { ...METHOD, texts: all });
    const encoder = await openEncoder(ENGLISH);
    for (const [at, text] of all.entries())
      expect([...(await encoder.encode([text], METHOD))]).toEqual([
        ...together.subarray(384 * at, 384 * (at + 1)),
      ]);
  });

  it('encodes only the texts that it does not remember', async () => {
    const encoder = await openEncoder(ENGLISH);
    const stages = [];
    const options = { ...METHOD, remembers: true, onProgress: ({ stage }) => stages.push(stage) };
    await encoder.encode(texts.slice(0, 20), options);
    const remembered = await encoder.encode(texts.slice(0, 23).toReversed(), options);
    await encoder.encode(texts.slice(0, 23), options);
    await encoder.encode(texts.slice(0, 2), { ...options, layers: 'LAST' });
    expect(stages).toEqual(['Encoding 20 new texts', 'Encoding 3 new texts', 'Encoding 2 new texts']);
    expect(remembered).toEqual(await encoder.encode(texts.slice(0, 23).toReversed(), METHOD));
  });

  it('encodes again what a damaged file of its cache held', async () => {
    const encode = async () =>
      (await openEncoder(ENGLISH)).encode(texts.slice(30, 40), { ...METHOD, remembers: true });
    const expected = await encode();
    for (const name of readdirSync(process.env.PIGEONHOLE_CACHE)) {
      const path = join(process.env.PIGEONHOLE_CACHE, name);
      const file = readFileSync(path);
      writeFileSync(path, file.fill(0, file.length - 100));
    }
    expect(await encode()).toEqual(expected);
  });

  it('answers a short call before a long one, and after a crash fails only the call in hand', async () => {
    const before = encoderProcessesOf(process.pid);
    const host = newHost();
    const expected = await host.encode(ENGLISH, { ...METHOD, texts: ['sofa'] });
    const long = host.encode(ENGLISH, {
      ...METHOD,
      texts: Array(20_000).fill(texts.join(' ').slice(0, 400)),
    });
    const failure = long.catch((error) => error);
    expect(await Promise.race([long, host.encode(ENGLISH, { ...METHOD, texts: ['sofa'] })])).toEqual(
      expected,
    );

    const [pid] = encoderProcessesOf(process.pid).filter((each) => !before.includes(each));
    process.kill(pid, 'SIGSTOP');
    const waiting = host.encode(ENGLISH, { ...METHOD, texts: ['sofa'] });
    await until(() => encoderProcessesOf(process.pid).includes(pid));
    process.kill(pid, 'SIGKILL');
    expect(await failure).toMatchObject({
      code: 'ENCODER_UNAVAILABLE',
      message: expect.stringContaining('ended with SIGKILL'),
    });
    expect(await waiting).toEqual(expected);
  });
});

describe.skipIf(isLacking)('a folder', () => {
  const folder = isLacking ? '' : copyEnglishTo(scratch.path('encoder'));
  const useFolder = () => newHost().encode({ name: folder }, { ...METHOD, texts: ['sofa'] });

  function changed(file, change) {
    const [path, text] = [join(folder, file), readFileSync(join(folder, file), 'utf8')];
    writeFileSync(path, change(text));
    onTestFinished(() => writeFileSync(path, text));
  }

  it.each([
    ['config.json', '"num_hidden_layers": 6', '"num_hidden_layers": 3'],
    ['config.json', '1e-12', '0.1'],
    ['sentence_bert_config.json', '256', '5'],
  ])('has another hash where %s differs in %s', async (file, before, after) => {
    const { hash } = await readEncoderFolder('copy', folder);
    changed(file, (text) => text.replace(before, after));
    expect((await readEncoderFolder('copy', folder)).hash).not.toBe(hash);
  });

  it('has the hash of the same files on the hub, also as Windows saves them', async () => {
    for (const file of ['config.json', 'tokenizer.json'])
      changed(file, (text) => `\ufeff${text.replaceAll('\n', '\r\n')}`);
    expect((await newHost().describe({ name: folder })).hash).toBe((await openEncoder(ENGLISH)).hash);
  });

  it('takes its prompt and its pooling from its own files', async () => {
    const plain = await (await openEncoder(ENGLISH)).encode(['query: sofa'], METHOD);
    changed(
      'config_sentence_transformers.json',
      () => '{"prompts":{"q":"query: "},"default_prompt_name":"q"}',
    );
    expect(await newHost().encode({ name: folder }, { ...METHOD, texts: ['sofa'] })).toEqual(plain);
    changed('1_Pooling/config.json', () => '{"pooling_mode":"cls"}');
    expect(await newHost().encode({ name: folder }, { ...METHOD, texts: ['sofa'] })).not.toEqual(plain);
  });

  it.each([
    [
      'config.json',
      (text) => text.replace('"bert"', '"mpnet"'),
      'its architecture is mpnet, and only bert is supported',
    ],
    ['config.json', (text) => text.replace('"gelu"', '"relu"'), 'hidden_act is not supported'],
    ['config.json', (text) => text.replace('1536', '1024'), 'has the shape [1536,384]'],
    ['config.json', (text) => text.slice(0, 30), 'its config.json is not valid JSON'],
    [
      'modules.json',
      (text) => text.replace('models.Normalize', 'models.Dense'),
      'its modules are Transformer, Pooling, Dense',
    ],
    ['tokenizer.json', (text) => text.slice(0, 30), 'its tokenizer.json cannot be read'],
  ])('is refused with the cause: %s (%#)', async (file, change, cause) => {
    changed(file, change);
    await expect(useFolder()).rejects.toThrow(cause);
  });

  it('is refused where its weights are cut short, or are a pickle', async () => {
    const weights = join(folder, 'model.safetensors');
    truncateSync(weights, 60_000_000);
    await expect(useFolder()).rejects.toThrow('its model.safetensors is cut short');
    renameSync(weights, join(folder, 'pytorch_model.bin'));
    await expect(useFolder()).rejects.toThrow('it has no model.safetensors');
  });
});

it('starts nothing for a name that a server does not list', async () => {
  const before = encoderProcessesOf(process.pid);
  const host = newHost({ allowsOnlyListed: true, listed: [{ name: 'ENGLISH', source: 'ENGLISH' }] });
  for (const name of [
    scratch.path('encoder'),
    'someone/model',
    'sentence-transformers/all-MiniLM-L6-v2@other',
    'english',
  ])
    await expect(host.describe({ name })).rejects.toThrow('This server does not allow the encoder');
  expect(before).toEqual(expect.arrayContaining(encoderProcessesOf(process.pid)));
});
