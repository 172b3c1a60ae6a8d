import { setImmediate } from 'node:timers/promises';
import type { Documents, LabelChoice } from '../base/document.js';
import { EngineError } from '../base/errors.js';
import { compareLists, ListNumbering } from '../base/lists.js';
import { indices, IntList, sharedArray, sharedInts } from '../base/number-lists.js';
import { showPath, type CategoryPath } from '../base/paths.js';
import { chooseTerms, renumberTerms } from '../features/terms/term-choice.js';
import { buildTermTable, type TermTable } from '../features/vocabulary.js';
import type { Machine } from '../learners/svm/problem.js';
import type { Settings } from '../settings/fields.js';
import type { ScannedTexts } from '../text/scanner.js';
import { productIdsOf } from './products.js';
import { scanDocuments, type Scan } from './scan.js';

/** Texts with their labels. */
export interface Examples {
  /** Positions in `TrainingSet.texts`. */
  readonly rows: Int32Array;
  /** Positions in `TrainingSet.labelSets`. */
  readonly labels: Int32Array;
}

/** The training documents as numbers, in an order that depends only on their content. */
export interface TrainingSet {
  readonly texts: ScannedTexts;
  readonly termKinds: Uint8Array;
  readonly documentFrequencies: Int32Array;
  readonly paths: readonly CategoryPath[];
  /** The distinct sets of labels. Set n holds category n alone, and any other sets that documents have follow. */
  readonly labelSets: readonly (readonly number[])[];
  readonly documents: Examples;
  /** The categories' own names, where the settings ask for them. */
  readonly names: Examples;
  /** For each of `documents`: a number that copies of a text and variants of a product share. */
  readonly productIds: Int32Array;
  readonly textFingerprints: Int32Array;
}

/** A training set, with what else reading the documents gave. */
export interface TrainingInput {
  readonly trainingSet: TrainingSet;
  /** For each document of the training set: its position among the documents that the caller gave. */
  readonly positions: Int32Array;
  /** For each document of the training set: what an encoder reads of it. Empty unless the settings name one. */
  readonly encoderTexts: readonly string[];
  readonly unlabelledCount: number;
  readonly wordlessCount: number;
  readonly attributes: Scan['attributes'];
  /** A promise, so that it is built while other threads already train. */
  readonly termTable: Promise<TermTable>;
}

function checkLabelsDiffer(usedSets: readonly (readonly number[])[], paths: readonly CategoryPath[]): void {
  if (usedSets.length >= 2) return;
  const names = usedSets.flat().map((category) => `"${showPath(paths[category])}"`);
  const found = names.length === 0 ? 'there are none' : `all are in ${names.join(' and ')}`;
  throw new EngineError(
    'UNTRAINABLE',
    `Training needs documents with words in at least two categories, but ${found}.`,
  );
}

/** Numbers the categories and label sets that occur in `labels`, whatever the order in which they were met. */
function renumberLabels(scan: Scan, labels: Int32Array) {
  const used = [...new Set(labels)];
  const usedSets = used.map((label) => scan.labelSets[label]);
  checkLabelsDiffer(usedSets, scan.paths);
  const categories = [...new Set(usedSets.flat())].sort((a, b) => compareLists(scan.paths[a], scan.paths[b]));
  const numbers = new Int32Array(scan.paths.length);
  categories.forEach((category, number) => (numbers[category] = number));
  const sets = usedSets.map((set) => set.map((category) => numbers[category]).sort((a, b) => a - b));
  const labelSets = new ListNumbering([
    ...categories.map((_, number) => [number]),
    ...sets.toSorted(compareLists),
  ]);
  const newLabels = new Int32Array(scan.labelSets.length);
  used.forEach((label, at) => (newLabels[label] = labelSets.of(sets[at])));
  return { categories, labelSets: labelSets.lists, labels: labels.map((label) => newLabels[label]) };
}

/** The training set of all scanned documents, or of those at the places in the input that `isChosen` marks. */
export function cutTrainingInput(
  scan: Scan,
  settings: Settings,
  isChosen?: Uint8Array,
  numberLabels = renumberLabels,
): TrainingInput {
  const { scanner, collector, unlabelledCount, wordlessCount } = scan;
  const all = indices(scan.rows.length);
  const chosen = isChosen ? all.filter((document) => isChosen[scan.positions[document]]) : all;
  const pick = (values: Int32Array, among = chosen): Int32Array => among.map((at) => values[at]);
  const { categories, labelSets, labels } = numberLabels(scan, pick(scan.labels));
  const { order, textIds, textFingerprints } = orderByContent(
    pick(scan.highs),
    pick(scan.lows),
    labels,
    pick(scan.attributeHashes),
  );
  const ordered = pick(chosen, order);
  const rows = sharedInts(pick(scan.rows, ordered));
  const orderedLabels = sharedInts(pick(labels, order));
  const { titles, titleStarts, descriptions, itemGroups } = scan.variantKeys;
  const variantKeys = {
    titles: pick(titles, ordered),
    titleStarts: pick(titleStarts, ordered),
    descriptions: pick(descriptions, ordered),
    itemGroups: pick(itemGroups, ordered),
  };
  const nameRows = Int32Array.from(
    settings.categoryNames ? categories : [],
    (category) => scan.nameRows[category],
  );

  const texts = scanner.texts();
  const { kept, frequencies } = chooseTerms(
    texts,
    collector.kinds.view(),
    rows,
    nameRows,
    settings.minPhraseFrequency,
  );
  const termKinds = sharedArray<Uint8Array>(Uint8Array, kept.length);
  kept.forEach((term, id) => (termKinds[id] = collector.kinds.items[term]));
  return {
    trainingSet: {
      texts: renumberTerms(texts, kept, collector.kinds.length),
      termKinds,
      documentFrequencies: sharedInts(frequencies),
      paths: categories.map((category) => scan.paths[category]),
      labelSets,
      documents: { rows, labels: orderedLabels },
      names: { rows: nameRows, labels: indices(nameRows.length) },
      productIds: sharedInts(productIdsOf(textIds, variantKeys, orderedLabels)),
      textFingerprints: sharedInts(textFingerprints),
    },
    positions: pick(scan.positions, ordered),
    encoderTexts: scan.encoderTexts.length > 0 ? Array.from(ordered, (at) => scan.encoderTexts[at]) : [],
    unlabelledCount,
    wordlessCount,
    attributes: scan.attributes,
    termTable: setImmediate().then(() => buildTermTable(scanner, collector, kept)),
  };
}

/** The scan, which is larger than the training set, can be freed as soon as this returns. */
export async function readTrainingInput(
  documents: Documents,
  settings: Settings,
  usedLabels: LabelChoice,
  signal?: AbortSignal,
): Promise<TrainingInput> {
  return cutTrainingInput(await scanDocuments(documents, settings, usedLabels, signal), settings);
}

/** Each category's rows. A row with several labels is listed under each. */
export function rowsByCategory({ paths, labelSets }: TrainingSet, { rows, labels }: Examples): number[][] {
  const lists = paths.map((): number[] => []);
  rows.forEach((row, at) => {
    for (const category of labelSets[labels[at]]) lists[category].push(row);
  });
  return lists;
}

/** A machine for each category, against all others. The classes of its problem are the label sets. */
export function oneVersusAll({ paths, labelSets }: TrainingSet, cost: number): Machine[] {
  const machines = paths.map((_, id) => ({
    id,
    positive: [] as number[],
    positiveCost: cost,
    negativeCost: cost,
  }));
  labelSets.forEach((categories, labelSet) => {
    for (const category of categories) machines[category].positive.push(labelSet);
  });
  return machines;
}

export function categorySizes({ paths, labelSets }: TrainingSet, labels: Int32Array): number[] {
  const sizes = paths.map(() => 0);
  for (const label of labels) for (const category of labelSets[label]) sizes[category]++;
  return sizes;
}

function orderByContent(
  highs: Int32Array,
  lows: Int32Array,
  labels: Int32Array,
  attributeHashes: Int32Array,
) {
  const order = indices(labels.length).sort(
    (a, b) =>
      highs[a] - highs[b] ||
      lows[a] - lows[b] ||
      labels[a] - labels[b] ||
      attributeHashes[a] - attributeHashes[b],
  );
  const fingerprints = new IntList();
  const textIds = order.map((document, at) => {
    const previous = order[at - 1];
    if (at === 0 || highs[document] !== highs[previous] || lows[document] !== lows[previous]) {
      fingerprints.push(highs[document]);
      fingerprints.push(lows[document]);
    }
    return fingerprints.length / 2 - 1;
  });
  return { order, textIds, textFingerprints: fingerprints.view() };
}
