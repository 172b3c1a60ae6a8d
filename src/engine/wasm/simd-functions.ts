// The exports of `assembly/`, where each is explained. Numbers that name data are byte addresses.

/** A global variable. */
interface Variable {
  readonly value: number;
}

type TextLists =
  | 'tokens'
  | 'forms'
  | 'formStart'
  | 'highs'
  | 'lows'
  | 'spellings'
  | 'wordTerms'
  | 'letterTerms'
  | 'letterStart'
  | 'words'
  | 'wordStart'
  | 'phrases'
  | 'phraseStart';

interface TextFunctions extends Readonly<Record<TextLists, Variable>> {
  resizeList(list: number, length: number): number;
  startTokenizer(): void;
  splitWords(text: number, start: number, end: number): void;
  useTermTable(slots: number, slotCount: number): void;
  startLexicon(spaced: number, unspaced: number, wordsAreTerms: boolean, reduces: boolean): void;
  addWord(text: number, start: number, end: number): number;
  readWords(text: number, start: number, end: number, found: number): void;
  startScanner(shortestPhrase: number, longestPhrase: number, firstWord: boolean): void;
  clearTexts(): void;
  closePart(start: number, end: number): void;
  scanText(text: number, titleEnd: number, end: number): number;
  extendWithWords(half: number, isHigh: boolean, start: number, end: number): number;
}

interface WeighingFunctions extends Readonly<
  Record<'direct' | 'wordUses' | 'wordFeatures' | 'squaredNorms', Variable>
> {
  startWeigher(termWeights: number, termCount: number, weighting: number): void;
  weighTexts(texts: number, lexiconSize: number, rows: number, count: number, firstBare: number): number;
}

interface ScoringFunctions extends Readonly<Record<'categoryCount' | 'rawLogOdds', Variable>> {
  routeRows(
    margins: number,
    stride: number,
    groupCount: number,
    rows: number,
    rowCount: number,
    gap: number,
    most: number,
    perRow: number,
    chosen: number,
    groupStart: number,
    places: number,
    placedRows: number,
  ): void;
  addOutputs(
    expert: number,
    places: number,
    rows: number,
    count: number,
    gap: number,
    outputs: number,
    contested: number,
  ): number;
  couple(pairs: number, count: number, q: number, probabilities: number): void;
  useObservations(layout: number, observations: number): void;
  listCandidates(row: number): number;
  findCandidate(count: number, category: number, group: number): number;
  useShares(shares: number): void;
  decideRow(row: number): void;
  probabilityOf(category: number, group: number): number;
  spreadProbabilities(out: number): void;
  rankRows(
    rows: number,
    rowCount: number,
    openings: number,
    top: number,
    categories: number,
    probabilities: number,
    openTotals: number,
  ): void;
}

export interface SimdFunctions extends TextFunctions, WeighingFunctions, ScoringFunctions {
  readonly memory: WebAssembly.Memory;
  useMatrix(rows: number, wordStarts: number, scratch: number): void;
  renumberEntries(first: number, end: number, numbers: number, originals: number): void;
  renumberRows(
    records: number,
    count: number,
    featureNumbers: number,
    features: number,
    wordNumbers: number,
    words: number,
  ): void;
  sumByClass(
    order: number,
    count: number,
    firstClass: number,
    blockBytes: number,
    sums: number,
    totals: number,
  ): void;
  smoothedLogs(sums: number, count: number, smoothing: number, out: number): void;
  useTile(
    vectors: number,
    weights: number,
    duals: number,
    signs: number,
    costs: number,
    totals: number,
    squaredLoss: boolean,
    twoSided: boolean,
    dearestCost: number,
    bias: number,
  ): void;
  descend(order: number, count: number, smallestGradient: number, idleGradient: number): number;
  shuffleRows(order: number, count: number, seed: number): void;
  findLargest(weights: number, featureCount: number, blockBytes: number, largest: number): void;
  roundWeights(
    weights: number,
    features: number,
    featureCount: number,
    blockBytes: number,
    lanes: number,
    keptFeatures: number,
    start: number,
    entries: number,
  ): number;
  startBank(
    notes: number,
    bits: number,
    blockCount: number,
    machines: number,
    entryBytes: number,
    offsetBytes: number,
    denseBytes: number,
  ): void;
  countEntries(features: number, start: number, featureCount: number): void;
  measureBlocks(): number;
  layOutBlocks(blocks: number, usedBlocks: number, usedBits: number): number;
  writeEntries(features: number, start: number, featureCount: number, entries: number): void;
  indexBlocks(
    usedBlocks: number,
    blockCount: number,
    usedBits: number,
    blocks: number,
    offsetBytes: number,
    presence: number,
  ): void;
  expandChoices(
    signals: number,
    start: number,
    chosen: number,
    counts: number,
    choiceCount: number,
    signalCount: number,
    weights: number,
    gradient: number,
    scratch: number,
  ): number;
  readMatrix(arrays: number, scratch: number, scratchRows: number): void;
  readBank(
    arrays: number,
    machines: number,
    entryBytes: number,
    offsetBytes: number,
    runLength: number,
  ): void;
  allMargins(
    rows: number,
    count: number,
    out: number,
    wordRuns: number,
    wordSums: number,
    wordSumsEnd: number,
  ): number;
  sumRowValues(rowCount: number, wordCount: number, wordSums: number, out: number): void;
  selectRow(row: number): void;
  oneMargin(machine: number): number;
  clear(address: number, bytes: number): void;
  addEntries(index: number, value: number, first: number, end: number, factor: number, dots: number): void;
  applyKernel(
    kernel: number,
    gamma: number,
    offset: number,
    degree: number,
    dots: number,
    count: number,
    squaredNorm: number,
    otherSquaredNorms: number,
  ): void;
  useSmoRows(arrays: number, arrayBytes: number): void;
  chooseFaller(rowCount: number, riserColumn: number, highest: number, riserSquare: number): number;
  moveGradients(rowCount: number, fallerColumn: number, change: number): number;
  dotRows(query: number, rows: number, scales: number, count: number, size: number, out: number): void;
  multiplyBlock(
    start: number,
    index: number,
    value: number,
    rowCount: number,
    biases: number,
    block: number,
    out: number,
  ): void;
}
