export interface SizedBytes {
  readonly bytes: AsyncIterable<Uint8Array>;
  /** 0 where it is unknown, as for a pipe. */
  readonly size: number;
}

/** Passes the bytes on, and tells which share of them has been read. */
export async function* withProgress(
  { bytes, size }: SizedBytes,
  onProgress: (fraction: number) => void,
): AsyncGenerator<Uint8Array> {
  let read = 0;
  for await (const chunk of bytes) {
    onProgress(size > 0 ? Math.min(read / size, 1) : 0);
    yield chunk;
    read += chunk.length;
  }
}
