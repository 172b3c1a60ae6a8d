import { createReadStream } from 'node:fs';
import { join } from 'node:path';
import { readDocuments } from '../../dist/formats/read-documents.js';
import type { LabelledDocument } from '../../dist/index.js';

export const partFile = (folder: string, part: 'train' | 'test'): string => join(folder, `${part}.jsonl.gz`);

export async function readPart(folder: string, part: 'train' | 'test'): Promise<LabelledDocument[]> {
  const documents: LabelledDocument[] = [];
  for await (const document of readDocuments(createReadStream(partFile(folder, part)), {
    needsLabels: true,
  })) {
    const { text, title, description, labels } = document;
    documents.push({ text, title, description, labels });
  }
  return documents;
}

export function wholeText({ title, text, description }: LabelledDocument): string {
  return [title, text, description].filter(Boolean).join(' ');
}
