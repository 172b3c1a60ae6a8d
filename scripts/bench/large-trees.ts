// Training among thousands of categories, against another checkout, and classifying after the tree has changed.
import { stat } from 'node:fs/promises';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { packageFile } from '../../dist/engine/base/package-file.js';
import { placementOf, type Placement } from '../../dist/engine/evaluation/placement.js';
import { classifyIn } from '../../dist/engine/serving/classify.js';
import { ownContext } from '../../dist/engine/serving/serving-context.js';
import type * as Library from '../../dist/index.js';
import { load } from '../../dist/index.js';
import { wholeText } from './data-set.js';
import { REQUEST_SIZE } from './library.js';
import { generateListings, USUAL_MARKET } from './listings.js';
import { measure } from './processes.js';
import { printTable, shown } from './table.js';
import { thinCorpus } from './thin-tree.js';
import { batches, peakMegabytes, rate, ROUNDS, sideBySide, timed } from './timing.js';

const TEXTS_PER_ROUND = 5000;

interface LargeRun {
  /** The checkout's `dist/index.js`, as a URL. */
  readonly library: string;
  /** Without it, the documents are the usual market's. */
  readonly taxonomyFile?: string;
  readonly modelFile: string;
}

export async function measureLargeTree({ library, taxonomyFile, modelFile }: LargeRun) {
  const { train, save } = (await import(library)) as typeof Library;
  const documents = taxonomyFile
    ? await thinCorpus(taxonomyFile)
    : [...generateListings(USUAL_MARKET, USUAL_MARKET.documentCount, 1)];
  const [seconds, model] = await timed(() => train(documents));
  const peak = peakMegabytes();
  await save(model, modelFile);
  return [seconds, (await stat(modelFile)).size / 1e6, peak];
}

async function ratesAfterChanges(modelFile: string) {
  const model = await load(modelFile);
  const context = ownContext(model);
  const { paths } = context.placement;
  // A category of middling size, since the listings of a retired one are asked about twice.
  const changed = paths.findIndex((path) => path.at(-1) === 'Category 100');
  const texts = [...generateListings(USUAL_MARKET, USUAL_MARKET.categoryCount + TEXTS_PER_ROUND, 2)]
    .slice(-TEXTS_PER_ROUND)
    .map(wholeText);
  const rateIn = (placement: Placement) => () =>
    rate(texts.length, async () => {
      for (const batch of batches(texts, REQUEST_SIZE))
        await classifyIn({ ...context, placement }, model, batch, {
          threads: 1,
          openEncoder: () => Promise.reject(new Error('The model has no encoder.')),
        });
    });
  const before = rateIn(context.placement);
  return [
    ['A merge', ...(await sideBySide(rateIn(placementOf(paths.with(changed, paths[0]))), before))],
    ['A retirement', ...(await sideBySide(rateIn(placementOf(paths, (each) => each !== changed)), before))],
  ];
}

export async function studyLargeTrees(
  taxonomyFile: string,
  checkout: string | undefined,
  scratch: string,
): Promise<void> {
  const modelFile = join(scratch, 'large.model');
  // This checkout comes last, so that its model is the one that stays in the file.
  const libraries = [
    ...(checkout ? [[checkout, pathToFileURL(join(checkout, 'dist/index.js')).href]] : []),
    ['This one', packageFile('dist/index.js').href],
  ];
  printTable(
    'Generated listings',
    ['corpus', 'checkout', 'training, s', 'model, MB', 'peak, MB'],
    [taxonomyFile, undefined].flatMap((file) =>
      libraries.map(([name, library]) => [
        file ? 'Three in each category of the file' : '160,000 in 3,000 categories',
        name,
        ...measure('measureLargeTree', { library, taxonomyFile: file, modelFile }).map((figure) =>
          shown(figure, 1),
        ),
      ]),
    ),
  );
  printTable(
    `Texts a second among 3,000 categories, medians of ${ROUNDS} rounds`,
    ['change', 'after', 'before', 'ratio'],
    await ratesAfterChanges(modelFile),
  );
}
