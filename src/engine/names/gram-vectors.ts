import { SparseRowsBuilder, transpose, type SparseRows } from '../features/matrix/sparse.js';
import { GRAM_BUCKETS, type GramCounts } from './letter-grams.js';

/** A row of length 1 for each text. */
export function gramVectors(texts: readonly GramCounts[], rarities: Uint8Array): SparseRows {
  const rows = new SparseRowsBuilder();
  for (const counts of texts) {
    const first = rows.entryCount;
    let squares = 0;
    for (const [gram, count] of counts) {
      rows.add(gram, count * rarities[gram]);
      squares += (count * rarities[gram]) ** 2;
    }
    rows.scale(first, rows.entryCount, squares > 0 ? 1 / Math.sqrt(squares) : 0);
    rows.endRow();
  }
  return rows.view();
}

/** Multiplies some rows with one vector after another, through an inverted index. */
export class GramMultiplier {
  private readonly byGram: SparseRows;
  private readonly products: Float32Array;

  constructor(rows: SparseRows) {
    this.byGram = transpose(rows, GRAM_BUCKETS);
    this.products = new Float32Array(rows.start.length - 1);
  }

  /** They are valid until the next call. */
  dots(vectors: SparseRows, row: number): Float32Array {
    const { start, index, value } = this.byGram;
    const products = this.products.fill(0);
    for (let entry = vectors.start[row]; entry < vectors.start[row + 1]; entry++) {
      const gram = vectors.index[entry];
      const weight = vectors.value[entry];
      const end = start[gram + 1];
      for (let at = start[gram]; at < end; at++) products[index[at]] += weight * value[at];
    }
    return products;
  }
}
