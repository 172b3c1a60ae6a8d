import { setImmediate } from 'node:timers/promises';
import { checkedLabels, type Documents, type LabelChoice, type LabelledDocument } from '../base/document.js';
import { ListNumbering } from '../base/lists.js';
import { IntList } from '../base/number-lists.js';
import { PathNumbering, type CategoryPath } from '../base/paths.js';
import { TermCollector } from '../features/terms/term-collector.js';
import { textFields } from '../settings/feature-fields.js';
import { encoderNameIn, type Settings } from '../settings/fields.js';
import { encoderTextOf } from '../text/encoder-text.js';
import { Scanner } from '../text/scanner.js';
import { TOKENIZER_VERSION } from '../text/tokenizer-versions.js';
import { VariantKeyCollector, type VariantKeys } from '../text/variant-keys.js';
import { AttributeCensus } from './attribute-census.js';

/** Tokenised documents, in their own order. Training sets can be cut from them without reading any text again. */
export interface Scan {
  readonly scanner: Scanner;
  readonly collector: TermCollector;
  readonly paths: readonly CategoryPath[];
  /** The distinct sets of labels, as positions in `paths`. */
  readonly labelSets: readonly (readonly number[])[];
  // One entry for each usable document: its place in the input, its text in the scanner, its label set and the
  // two halves of its fingerprint.
  readonly positions: Int32Array;
  readonly rows: Int32Array;
  readonly labels: Int32Array;
  readonly highs: Int32Array;
  readonly lows: Int32Array;
  /** Orders the documents that differ only in their attributes. */
  readonly attributeHashes: Int32Array;
  readonly attributes: AttributeCensus;
  readonly variantKeys: VariantKeys;
  /** Empty unless the settings name an encoder. */
  readonly encoderTexts: readonly string[];
  /** For each path: the scanner's text that holds its names, where the settings ask for them. */
  readonly nameRows: readonly number[];
  readonly unlabelledCount: number;
  readonly wordlessCount: number;
}

const WEIGHT_SETTINGS = ['titleWeight', 'blockWeights', 'attributeWeight'];

/** A cache key, equal for any two settings that give the same scan. */
export function scanKey(settings: Settings): string {
  const names = Object.keys(textFields).filter((name) => !WEIGHT_SETTINGS.includes(name));
  const values = ['input', 'multiLabel', ...names].map((name) => settings[name as keyof Settings]);
  return JSON.stringify([...values, settings.attributeWeight > 0, encoderNameIn(settings) !== null]);
}

const DOCUMENTS_PER_CHECKPOINT = 8192;

/** Keeps no more of a text than an encoder reads, so a corpus of any size can stream through. */
export async function scanDocuments(
  documents: Documents,
  settings: Settings,
  usedLabels: LabelChoice,
  signal?: AbortSignal,
): Promise<Scan> {
  const collector = new TermCollector();
  const scanner = new Scanner(settings, TOKENIZER_VERSION, collector);
  const variants = new VariantKeyCollector(scanner, settings);
  const attributes = new AttributeCensus();
  const numbering = new PathNumbering();
  const labelSets = new ListNumbering<number>();
  // Most documents have one label, whose set is quicker to find by its category.
  const loneSets: (number | undefined)[] = [];
  const labelSetOf = (categories: readonly number[]): number =>
    categories.length === 1
      ? (loneSets[categories[0]] ??= labelSets.of(categories))
      : labelSets.of([...new Set(categories)].sort((a, b) => a - b));
  const [positions, rows, labels, highs, lows, attributeHashes] = Array.from(
    { length: 6 },
    () => new IntList(),
  );
  const encoderTexts: string[] = [];
  const keepsEncoderTexts = encoderNameIn(settings) !== null;
  let unlabelledCount = 0;
  let wordlessCount = 0;
  let count = 0;
  function add(document: LabelledDocument): void {
    const own = usedLabels(checkedLabels(document, ++count));
    if (!own) {
      unlabelledCount++;
    } else if (scanner.add(document) === 0 && settings.input === 'TEXT') {
      wordlessCount++;
    } else {
      const [high, low] = scanner.fingerprintOf(scanner.textCount - 1);
      positions.push(count - 1);
      rows.push(scanner.textCount - 1);
      labels.push(labelSetOf(own.map((path) => numbering.of(path))));
      highs.push(high);
      lows.push(low);
      attributeHashes.push(scanner.attributes.lastHash);
      attributes.add(scanner.attributes.last, own);
      variants.add(document, labels.items[labels.length - 1]);
      if (keepsEncoderTexts) encoderTexts.push(encoderTextOf(document));
    }
  }
  // The pauses let a cancellation arrive.
  if (Array.isArray(documents)) {
    for (let first = 0; first < documents.length; first += DOCUMENTS_PER_CHECKPOINT) {
      if (first > 0) await setImmediate();
      signal?.throwIfAborted();
      for (const document of documents.slice(first, first + DOCUMENTS_PER_CHECKPOINT))
        add(document as LabelledDocument);
    }
  } else {
    for await (const document of documents) {
      if ((count + 1) % DOCUMENTS_PER_CHECKPOINT === 0) await setImmediate();
      signal?.throwIfAborted();
      add(document);
    }
  }
  const nameRows = (settings.categoryNames ? numbering.paths : []).map((path) => {
    scanner.add({ title: path.at(-1), description: path.slice(0, -1).join(' ') });
    return scanner.textCount - 1;
  });
  return {
    scanner,
    collector,
    paths: numbering.paths,
    labelSets: labelSets.lists,
    positions: positions.view(),
    rows: rows.view(),
    labels: labels.view(),
    highs: highs.view(),
    lows: lows.view(),
    attributeHashes: attributeHashes.view(),
    attributes,
    variantKeys: variants.keys(),
    encoderTexts,
    nameRows,
    unlabelledCount,
    wordlessCount,
  };
}
