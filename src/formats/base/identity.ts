import { hash } from 'node:crypto';
import { normalized } from '../../engine/base.js';
import type { CleanDocument, CleanText } from './document-fields.js';

/** Identifies a text in stored rows, so it must never change. */
export function hashText({ text, title, description }: Partial<CleanText>): string {
  const parts = [text, title, description].map((part) => normalized(part ?? '', 'NFC').trim());
  return hash('sha256', JSON.stringify(parts), 'base64url');
}

/** Identifies a document by its external id or else by its text. In the second case, the caller must add the labels. */
export function textIdentity(document: CleanText & Pick<CleanDocument, 'externalId'>): string {
  return document.externalId === null ? `text:${hashText(document)}` : `id:${document.externalId}`;
}
