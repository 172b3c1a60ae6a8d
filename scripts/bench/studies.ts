import { basename } from 'node:path';
import { ABLATIONS } from './ablations.js';
import type { Market } from './listings.js';
import { measure } from './processes.js';
import { printTable, shown } from './table.js';

const USUAL_MARKET: Market = { documentCount: 160_000, groupCount: 144, categoryCount: 3000 };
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
