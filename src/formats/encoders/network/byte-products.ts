// Matrix products in 8-bit integers. Each token's row has a scale of its own: the runtime's usual dynamic quantisation has
// one for the whole batch, which would make a text's vector depend on the texts beside it.
import { quantizeRows } from '../../../engine/base.js';
import type { OnnxGraph } from './onnx-graph.js';

/** The runtime's fast products take unsigned bytes on the left. This byte stands for 0. */
export const USUAL_ZERO = 128;
const LARGEST_UNSIGNED = 255;
/** Keeps a row of zeros from being divided by zero. */
const SMALLEST_STEP = 1e-20;

/** Inputs × outputs, with a scale for each output. */
export interface ByteMatrix {
  readonly values: Int8Array;
  readonly scales: Float32Array;
}

/**
 * x86 processors without VNNI add each two neighbouring products in 16 bits, and cut off what is more. That cannot
 * happen if the sum of the two weights fits in a byte too.
 */
function largestInPairs(row: Float32Array): number {
  let largest = 0;
  for (let at = 0; at < row.length; at += 2) {
    const [first, second] = [row[at], row.at(at + 1) ?? 0];
    largest = Math.max(largest, Math.abs(first), Math.abs(second), Math.abs(first + second));
  }
  return largest;
}

/** `floats` is outputs × inputs, as PyTorch stores a layer. */
export function byteMatrixOf(floats: Float32Array, inputSize: number): ByteMatrix {
  const { values: byOutput, scales } = quantizeRows(floats, inputSize, largestInPairs);
  const values = new Int8Array(byOutput.length);
  for (let output = 0; output < scales.length; output++) {
    for (let input = 0; input < inputSize; input++)
      values[input * scales.length + output] = byOutput[output * inputSize + input];
  }
  return { values, scales };
}

/** Adds the nodes that round a value of the graph to bytes. `times` then adds those of a product. */
export function roundedRows(graph: OnnxGraph, input: string, zero: number) {
  const scalar = (value: number): string => graph.constant(Float32Array.of(value), []);
  const lastAxis = graph.constant(BigInt64Array.of(-1n));
  const stepFor = (end: string, levels: number): string =>
    graph.apply('Mul', [graph.apply(end, [input, lastAxis]), scalar(1 / levels)]);
  const step = graph.apply('Max', [
    stepFor('ReduceMax', LARGEST_UNSIGNED - zero),
    stepFor('ReduceMin', -zero),
    scalar(SMALLEST_STEP),
  ]);
  const [one, zeroPoint] = [scalar(1), graph.constant(Uint8Array.of(zero), [])];
  const bytes = graph.apply('QuantizeLinear', [
    graph.apply('Mul', [input, graph.apply('Reciprocal', [step])]),
    one,
    zeroPoint,
  ]);
  return {
    times({ values, scales }: ByteMatrix): string {
      const matrix = graph.constant(values, [values.length / scales.length, scales.length]);
      const product = graph.applyFused('MatMulIntegerToFloat', [
        bytes,
        matrix,
        one,
        graph.constant(scales),
        zeroPoint,
      ]);
      return graph.apply('Mul', [product, step]);
    },
    /** What the rounding has left out. */
    remainder: (): string =>
      graph.apply('Sub', [
        input,
        graph.apply('Mul', [graph.apply('DequantizeLinear', [bytes, one, zeroPoint]), step]),
      ]),
  };
}
