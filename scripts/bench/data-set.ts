import { createReadStream } from 'node:fs';
import { join } from 'node:path';
import { readDocuments } from '../../dist/formats/documents/read-documents.js';
import { ReadReport } from '../../dist/formats/documents/read-report.js';
import type { LabelledDocument } from '../../dist/index.js';

type Part = 'train' | 'test' | 'out-of-scope';

export const partFile = (folder: string, part: Part): string => join(folder, `${part}.jsonl.gz`);

export async function readPart(folder: string, part: Part): Promise<LabelledDocument[]> {
  const documents: LabelledDocument[] = [];
  const reading = { source: createReadStream(partFile(folder, part)), options: {}, report: new ReadReport() };
  for await (const document of readDocuments(reading, { keepsBlank: true })) {
    const { text, title, description, attributes, labels } = document;
    documents.push({ text, title, description, attributes, labels });
  }
  return documents;
}

export function wholeText({ title, text, description }: LabelledDocument): string {
  return [title, text, description].filter(Boolean).join(' ');
}

/** Gives any number of different texts. Beyond the set's own, each joins the start of one text to the end of another. */
export function recombining(documents: readonly LabelledDocument[]): (row: number) => string {
  const words = documents.map((document) => wholeText(document).split(' '));
  return (row) => {
    const [start, end] = [row, row + Math.floor(row / words.length)].map((at) => words[at % words.length]);
    return [...start.slice(0, start.length >> 1), ...end.slice(end.length >> 1)].join(' ');
  };
}
