import { setImmediate } from 'node:timers/promises';
import { categoryKey, firstLabel, type CategoryPath, type Documents } from '../document.js';
import { EngineError } from '../errors.js';
import { chooseTerms, renumberTerms } from '../features/term-choice.js';
import { TermCollector } from '../features/term-collector.js';
import { buildTermTable, type TermTable } from '../features/vocabulary.js';
import { indices, IntList, sharedArray, sharedInts } from '../number-lists.js';
import type { Settings } from '../settings.js';
import { Scanner, type ScannedTexts } from '../text/scanner.js';

/** Texts with their categories. */
export interface Examples {
  /** Positions in `Corpus.texts`. */
  readonly rows: Int32Array;
  readonly labels: Int32Array;
}

/** The training documents as numbers, in an order that depends only on their content. */
export interface Corpus {
  readonly texts: ScannedTexts;
  readonly termKinds: Uint8Array;
  readonly documentFrequencies: Int32Array;
  readonly paths: readonly CategoryPath[];
  readonly documents: Examples;
  /** The categories' own names, where the settings ask for them. */
  readonly names: Examples;
  /** For each of `documents`: equal for those with the same words. */
  readonly textIds: Int32Array;
  readonly textFingerprints: Int32Array;
}

export interface Reading {
  readonly corpus: Corpus;
  readonly unlabelledCount: number;
  readonly wordlessCount: number;
  /** Built a moment later, while other threads train. */
  readonly termTable: Promise<TermTable>;
}

/** Keeps no text, so a corpus of any size can stream through. */
export async function readCorpus(
  documents: Documents,
  settings: Settings,
  checkpoint: () => Promise<void>,
): Promise<Reading> {
  const collector = new TermCollector();
  const scanner = new Scanner(settings, collector);
  const scan = await scanDocuments(documents, scanner, settings, checkpoint);
  const paths = [...scan.paths].sort(comparePaths);
  if (paths.length < 2) {
    const found = paths.length === 0 ? 'there are none' : `all are in "${paths[0].join(' > ')}"`;
    throw new EngineError(
      'UNTRAINABLE',
      `Training needs documents with words in at least two categories, but ${found}.`,
    );
  }
  const positions = new Map(paths.map((path, category) => [path, category]));
  const labels = scan.labels.map((label) => positions.get(scan.paths[label]) ?? 0);
  const { order, textIds, textFingerprints } = orderByContent(scan.highs, scan.lows, labels);
  const rows = sharedInts(order.map((document) => scan.rows[document]));

  const named = settings.categoryNames ? indices(paths.length) : new Int32Array(0);
  const nameRows = named.map((category) => {
    const path = paths[category];
    scanner.add({ title: path.at(-1), description: path.slice(0, -1).join(' ') });
    return scanner.textCount - 1;
  });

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
    corpus: {
      texts: renumberTerms(texts, kept, collector.kinds.length),
      termKinds,
      documentFrequencies: sharedInts(frequencies),
      paths,
      documents: { rows, labels: sharedInts(order.map((document) => labels[document])) },
      names: { rows: nameRows, labels: named },
      textIds: sharedInts(textIds),
      textFingerprints: sharedInts(textFingerprints),
    },
    unlabelledCount: scan.unlabelledCount,
    wordlessCount: scan.wordlessCount,
    termTable: setImmediate().then(() => buildTermTable(scanner, collector, kept)),
  };
}

const DOCUMENTS_PER_CHECKPOINT = 8192;

async function scanDocuments(
  documents: Documents,
  scanner: Scanner,
  settings: Settings,
  checkpoint: () => Promise<void>,
) {
  const paths: CategoryPath[] = [];
  const categories = new Map<string, number>();
  const [rows, labels, highs, lows] = [new IntList(), new IntList(), new IntList(), new IntList()];
  let unlabelledCount = 0;
  let wordlessCount = 0;
  let position = 0;
  for await (const document of documents) {
    if (++position % DOCUMENTS_PER_CHECKPOINT === 0) await checkpoint();
    const path = firstLabel(document, position);
    if (!path) {
      unlabelledCount++;
    } else if (scanner.add(document) === 0 && settings.input === 'TEXT') {
      wordlessCount++;
    } else {
      const key = categoryKey(path);
      const category = categories.get(key) ?? paths.push([...path]) - 1;
      categories.set(key, category);
      const [high, low] = scanner.lastFingerprint();
      rows.push(scanner.textCount - 1);
      labels.push(category);
      highs.push(high);
      lows.push(low);
    }
  }
  return {
    paths,
    rows: rows.view(),
    labels: labels.view(),
    highs: highs.view(),
    lows: lows.view(),
    unlabelledCount,
    wordlessCount,
  };
}

/** By code unit, since a locale's order differs between machines. A parent comes before its children. */
function comparePaths(a: CategoryPath, b: CategoryPath): number {
  for (let depth = 0; depth < Math.min(a.length, b.length); depth++) {
    if (a[depth] !== b[depth]) return a[depth] < b[depth] ? -1 : 1;
  }
  return a.length - b.length;
}

function orderByContent(highs: Int32Array, lows: Int32Array, labels: Int32Array) {
  const order = indices(labels.length).sort(
    (a, b) => highs[a] - highs[b] || lows[a] - lows[b] || labels[a] - labels[b],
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
