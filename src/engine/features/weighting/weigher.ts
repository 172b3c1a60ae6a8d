import type { Settings } from '../../settings/fields.js';
import type { ScannedTexts } from '../../text/scanner.js';
import { LIST_BYTES, WasmList } from '../../wasm/wasm-list.js';
import { Wasm } from '../../wasm/wasm.js';
import type { FeatureMatrix, SparseRows } from '../matrix/sparse.js';
import { WEIGHTINGS } from './weightings.js';

/** Each pair of a number and a word is rare, so their block needs more weight than the attributes' own. */
const PAIR_FACTOR = 1.5;

/** In the order of `Texts` in `wasm/assembly/weigher.ts`. */
const TEXT_ARRAYS = [
  'words',
  'values',
  'wordStart',
  'phrases',
  'phraseStart',
  'wordTerms',
  'letterTerms',
  'letterStart',
  'attributeTerms',
  'attributeTermStart',
  'attributeWords',
  'attributeWordStart',
] as const satisfies (keyof ScannedTexts)[];

/** Turns scanned texts into a matrix. For unit length, each block is scaled to its weight and then the whole to 1. */
export class Weigher {
  private readonly copies: WasmList[];
  private readonly addresses: WasmList;
  private readonly rows: WasmList;

  /** A term whose weight is zero is left out. Given the `wasm` of a scanner's lexicon, it reads that scanner's texts in place. */
  constructor(
    private readonly termWeights: Float32Array,
    { weighting, blockWeights, titleWeight, attributeWeight, letterNgrams }: Settings,
    private readonly wasm = new Wasm(),
  ) {
    const { ofCount, hasUnitLength } = WEIGHTINGS[weighting];
    wasm.host.weighCount = ofCount;
    const factors = Float64Array.of(
      blockWeights.words,
      blockWeights.phrases,
      blockWeights.letters,
      titleWeight,
      attributeWeight,
      PAIR_FACTOR * attributeWeight,
      Number(hasUnitLength),
      Number(letterNgrams.max > 0),
    );
    wasm.simd.startWeigher(wasm.copyIn(termWeights), termWeights.length, wasm.copyIn(factors));
    this.copies = TEXT_ARRAYS.map(() => new WasmList(wasm));
    [this.addresses, this.rows] = [new WasmList(wasm), new WasmList(wasm)];
  }

  /**
   * A row for each of the texts `rows`. The rows from `firstBare` on are made without their attributes. The result is
   * valid until the next call, or until a scanner that shares the memory is used.
   */
  weigh(texts: ScannedTexts, rows: Int32Array, firstBare = rows.length): FeatureMatrix {
    const { simd } = this.wasm;
    const lexiconSize = texts.wordTerms.length;
    const longestRow = simd.weighTexts(
      this.handOver(texts),
      lexiconSize,
      this.rows.load(rows),
      rows.length,
      firstBare,
    );
    return {
      featureCount: this.termWeights.length,
      direct: this.rowsAt(simd.direct.value),
      wordUses: this.rowsAt(simd.wordUses.value),
      wordFeatures: this.rowsAt(simd.wordFeatures.value),
      squaredNorms: new WasmList(this.wasm, simd.squaredNorms.value).floats(),
      longestRow,
    };
  }

  private handOver(texts: ScannedTexts): number {
    const arrays = TEXT_ARRAYS.map((name) => texts[name]);
    // Found before any copying, which may grow the memory and so empty its views.
    const inPlace = arrays.map(({ buffer, length, byteOffset }) =>
      length === 0 ? 0 : buffer === this.wasm.buffer ? byteOffset : null,
    );
    return this.addresses.load(
      Int32Array.from(inPlace, (address, at) => address ?? this.copies[at].load(arrays[at])),
    );
  }

  private rowsAt(address: number): SparseRows {
    const listAt = (nth: number): WasmList => new WasmList(this.wasm, address + nth * LIST_BYTES);
    return { start: listAt(0).ints(), index: listAt(1).ints(), value: listAt(2).floats() };
  }
}
