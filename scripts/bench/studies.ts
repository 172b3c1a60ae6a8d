import { basename } from 'node:path';
import type { TrainingSettings } from '../../dist/index.js';
import { ABLATIONS } from './ablations.js';
import { USUAL_MARKET, type Market } from './listings.js';
import { measure } from './processes.js';
import { printTable, shown } from './table.js';

const MARKETS: Market[] = [
  { ...USUAL_MARKET, groupCount: 14, categoryCount: 300 },
  USUAL_MARKET,
  { ...USUAL_MARKET, documentCount: 1_600_000 },
];

export function studyScale(): void {
  printTable(
    'Generated listings',
    ['documents', 'groups', 'categories', 'training, s', 'peak, MB', 'texts a second'],
    MARKETS.map((market) => {
      const { trainSeconds, peakMegabytes, documentsPerSecond } = measure('measureScale', market);
      const sizes = [market.documentCount, market.groupCount, market.categoryCount];
      return [
        ...sizes.map((size) => shown(size)),
        shown(trainSeconds, 1),
        shown(peakMegabytes),
        shown(documentsPerSecond),
      ];
    }),
  );
}

export function studyAblations(folders: readonly string[]): void {
  printTable(
    'Accuracy by cross-validation on the training parts',
    ['settings', ...folders.map((folder) => basename(folder)), 'mean', 'mean macro F1'],
    Object.entries(ABLATIONS).map(([name, settings]) => {
      const results = folders.map((folder) => measure('crossValidate', { folder, settings }));
      const mean = (metric: 'accuracy' | 'macroF1'): number =>
        results.reduce((sum, result) => sum + result[metric], 0) / results.length;
      const figures = [...results.map(({ accuracy }) => accuracy), mean('accuracy'), mean('macroF1')];
      return [name, ...figures.map((figure) => shown(figure, 2))];
    }),
  );
}

const NO_SEARCH: TrainingSettings = { costRatioSearch: 'NONE', thresholdSearch: false };
const TOPIC_SETTINGS: Record<string, TrainingSettings> = {
  multiLabel: { multiLabel: true },
  'multiLabel, j = 1': { multiLabel: true, ...NO_SEARCH },
  TOPICS: { preset: 'TOPICS' },
  'TOPICS, j = 1': { preset: 'TOPICS', ...NO_SEARCH },
};

export function studyTopics(folder: string): void {
  const results = Object.entries(TOPIC_SETTINGS).map(([name, settings]) => ({
    name,
    ...measure('measureTopics', { folder, settings }),
  }));
  const [{ topicCount, largest }] = results;
  printTable(
    `F1 on ${basename(folder)}, over the ${topicCount} topics in both parts`,
    ['settings', 'training, s', 'micro', 'macro', 'mean of the largest', ...largest.map(({ name }) => name)],
    results.map((each) => [
      each.name,
      ...[
        each.trainSeconds,
        each.microF1,
        each.macroF1,
        each.largestF1,
        ...each.largest.map(({ f1 }) => f1),
      ].map((figure) => shown(figure, 1)),
    ]),
  );
}
