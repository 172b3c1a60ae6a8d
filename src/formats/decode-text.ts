import { pipeline } from 'node:stream';
import { createGunzip } from 'node:zlib';
import { FormatError } from './errors.js';
import { peek } from './peek.js';

const GZIP_SIGNATURE = Buffer.from([0x1f, 0x8b]);

/** An upload has no file name, so gzip is known by its signature. */
export async function* unpack(bytes: AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array> {
  const start = (head: Uint8Array[]) => Buffer.concat(head).subarray(0, GZIP_SIGNATURE.length);
  const { head, whole } = await peek(bytes, (chunks) => start(chunks).length === GZIP_SIGNATURE.length);
  try {
    // A failure also ends the pipeline's stream, so it reaches whoever reads that.
    yield* start(head).equals(GZIP_SIGNATURE) ? pipeline(whole, createGunzip(), () => undefined) : whole;
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    if (!code?.startsWith('Z_')) throw error;
    throw new FormatError('INVALID_FILE', `The gzip file is damaged or cut short (${message}).`);
  }
}

/** The text of UTF-8 bytes, gzipped or not. */
export async function* decodeText(bytes: AsyncIterable<Uint8Array>): AsyncGenerator<string> {
  const decoder = new TextDecoder('utf-8', { fatal: true });
  try {
    for await (const chunk of unpack(bytes)) yield decoder.decode(chunk, { stream: true });
    yield decoder.decode();
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ERR_ENCODING_INVALID_ENCODED_DATA') {
      throw new FormatError(
        'INVALID_FILE',
        'The file is not UTF-8 text. Save it with the UTF-8 encoding; in a spreadsheet, choose "CSV UTF-8".',
      );
    }
    throw error;
  }
}
