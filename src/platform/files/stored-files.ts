import { setImmediate as yieldToRequests } from 'node:timers/promises';
import type { Database } from '../database/database.js';

/** One large value would stall the thread that reads or writes it. */
const CHUNK_BYTES = 512 * 1024;

type Bytes = AsyncIterable<Uint8Array> | Iterable<Uint8Array>;

async function* inChunks(bytes: Bytes): AsyncGenerator<Buffer<ArrayBuffer>> {
  let parts: Uint8Array[] = [];
  let size = 0;
  for await (const part of bytes) {
    parts.push(part);
    size += part.length;
    if (size < CHUNK_BYTES) continue;
    let rest = Buffer.concat(parts);
    for (; rest.length >= CHUNK_BYTES; rest = rest.subarray(CHUNK_BYTES)) yield rest.subarray(0, CHUNK_BYTES);
    parts = [rest];
    size = rest.length;
  }
  if (size > 0) yield Buffer.concat(parts);
}

/** Stores the bytes in short transactions, then lets `attach` give the file an owner. Else the file goes. */
export async function storeFile<Owner>(
  database: Database,
  bytes: Bytes,
  attach: (file: { id: number; size: number }) => Promise<Owner>,
): Promise<Owner> {
  const { id } = await database.write((transaction) => transaction.storedFile.create({ data: {} }));
  try {
    let position = 0;
    let size = 0;
    for await (const chunk of inChunks(bytes)) {
      const data = { fileId: id, position: position++, bytes: chunk };
      await database.write((transaction) => transaction.fileChunk.createMany({ data }));
      size += chunk.length;
      await yieldToRequests();
    }
    return await attach({ id, size });
  } catch (error) {
    await database.write((transaction) => transaction.storedFile.deleteMany({ where: { id } }));
    throw error;
  }
}

export async function* readStoredFile(database: Database, fileId: number): AsyncGenerator<Uint8Array> {
  const chunkCount = await database.read.fileChunk.count({ where: { fileId } });
  for (let position = 0; position < chunkCount; position++) {
    const where = { fileId_position: { fileId, position } };
    yield (await database.read.fileChunk.findUniqueOrThrow({ where })).bytes;
    await yieldToRequests();
  }
}

export async function readWholeFile(database: Database, fileId: number): Promise<Buffer> {
  const chunks: Uint8Array[] = [];
  for await (const chunk of readStoredFile(database, fileId)) chunks.push(chunk);
  return Buffer.concat(chunks);
}

/** Deletes what a crash left: files that never got an owner. */
export async function deleteAbandonedFiles(database: Database, createdBefore: Date): Promise<void> {
  const where = { model: null, vocabulary: null, job: null, createdAt: { lt: createdBefore } };
  await database.write((transaction) => transaction.storedFile.deleteMany({ where }));
}
