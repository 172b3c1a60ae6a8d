const LARGEST_BYTE = 127;

/** Rows of 8-bit integers. A row's numbers are its integers times its scale. */
export interface QuantizedRows {
  readonly values: Int8Array;
  readonly scales: Float32Array;
}

function largestMagnitude(row: Float32Array): number {
  let largest = 0;
  for (let at = 0; at < row.length; at++) largest = Math.max(largest, Math.abs(row[at]));
  return largest;
}

/** `largestOf` gives the number that a row's largest byte stands for. */
export function quantizeRows(
  floats: Float32Array,
  rowLength: number,
  largestOf = largestMagnitude,
): QuantizedRows {
  const [values, scales] = [new Int8Array(floats.length), new Float32Array(floats.length / rowLength)];
  for (let row = 0, start = 0; row < scales.length; row++, start += rowLength) {
    const largest = largestOf(floats.subarray(start, start + rowLength));
    scales[row] = largest / LARGEST_BYTE;
    const factor = largest > 0 ? LARGEST_BYTE / largest : 0;
    for (let at = start; at < start + rowLength; at++) values[at] = Math.floor(floats[at] * factor + 0.5);
  }
  return { values, scales };
}

/** Scales the vector to a length of 1, in place. */
export function normalize(vector: Float32Array): Float32Array {
  let squares = 0;
  for (let at = 0; at < vector.length; at++) squares += vector[at] * vector[at];
  const factor = squares > 0 ? 1 / Math.sqrt(squares) : 0;
  for (let at = 0; at < vector.length; at++) vector[at] *= factor;
  return vector;
}
