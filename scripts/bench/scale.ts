import { classify, train } from '../../dist/index.js';
import { wholeText } from './data-set.js';
import { WARM_UP_TEXTS } from './library.js';
import { generateListings, type Market } from './listings.js';
import { peakMegabytes, rate, timed } from './timing.js';

const TEST_TEXTS = 40_000;

export async function measureScale(market: Market) {
  const documents = [...generateListings(market, market.documentCount, 1)];
  const [trainSeconds, model] = await timed(() => train(documents));
  const peak = peakMegabytes();
  const skipped = market.categoryCount;
  const texts = [...generateListings(market, skipped + WARM_UP_TEXTS + TEST_TEXTS, 2)].map(wholeText);
  await classify(model, texts.slice(0, -TEST_TEXTS), { threads: 1 });
  const documentsPerSecond = await rate(TEST_TEXTS, () =>
    classify(model, texts.slice(-TEST_TEXTS), { threads: 1 }),
  );
  return { trainSeconds, peakMegabytes: peak, documentsPerSecond };
}
