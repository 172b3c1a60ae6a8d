import { once } from 'node:events';
import { type Classification, classify } from '../../engine/classify.js';
import type { TextParts } from '../../engine/document.js';
import type { Model } from '../../engine/model.js';
import { readVectorLines } from '../../formats/libsvm-reader.js';
import { readTextLines, readTextRows } from '../../formats/read-texts.js';
import { withProgress } from '../../formats/sized-bytes.js';
import { displayPath, displayShare } from '../display.js';
import { inputFile, loadModel } from '../input-files.js';
import { withProgressBar } from '../progress-bar.js';

export interface ClassifyOptions {
  readonly json?: boolean;
}

const PLAIN_TEXT_FILE = /\.txt(\.gz)?$/i;

function jsonLine({ category, probability, suggestions, categories, abstention }: Classification): string {
  return JSON.stringify({
    category,
    probability,
    suggestions,
    categories,
    abstention: abstention ?? undefined,
  });
}

function plainLine({ suggestions, categories, abstention }: Classification): string {
  if (abstention) return `(${abstention})\t-`;
  const assigned = categories ?? suggestions.slice(0, 1);
  return assigned
    .map(({ category, probability }) => `${displayPath(category)}\t${displayShare(probability)}`)
    .join('\t');
}

async function writeAnswers(model: Model, batches: AsyncIterable<TextParts[]>, { json }: ClassifyOptions) {
  for await (const texts of batches) {
    const lines = (await classify(model, texts)).map(json ? jsonLine : plainLine);
    if (!process.stdout.write(`${lines.join('\n')}\n`)) await once(process.stdout, 'drain');
  }
}

export async function classifyCommand(modelFile: string, file: string | undefined, options: ClassifyOptions) {
  const model = await loadModel(modelFile);
  const readsVectors = model.settings.input === 'VECTORS';
  const readLines = readsVectors ? readVectorLines : readTextLines;
  if (file === undefined) {
    if (process.stdin.isTTY) console.error('Type one text a line. End with Ctrl-D.');
    return writeAnswers(model, readLines(process.stdin), options);
  }

  const source = await inputFile(file);
  const readTexts = readsVectors || PLAIN_TEXT_FILE.test(file) ? readLines : readTextRows;
  // On a terminal the answers show the progress themselves, and a bar would garble them.
  if (process.stdout.isTTY) return writeAnswers(model, readTexts(source.bytes), options);
  return withProgressBar((onProgress) => {
    const bytes = withProgress(source, (fraction) => onProgress({ fraction, stage: 'Classifying' }));
    return writeAnswers(model, readTexts(bytes), options);
  });
}
