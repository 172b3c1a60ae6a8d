// How accurate a model is with no labels, and with a few that are drawn at random or picked.
import { readCategories } from '../../dist/cli/steps/taxonomy-file.js';
import { pathKey } from '../../dist/engine/base/paths.js';
import { seededRandom, shuffle } from '../../dist/engine/base/random.js';
import {
  classify,
  evaluate,
  pick,
  train,
  type LabelledDocument,
  type Model,
  type Taxonomy,
} from '../../dist/index.js';
import { readPart } from './data-set.js';
import { printTable, shown } from './table.js';

const POOL_SIZE = 6000;
const SEEDS = [1, 2, 3];
const BUDGETS = [
  { labelCount: 200, roundCount: 4 },
  { labelCount: 1000, roundCount: 10 },
];

const SHOP_ROUNDS = [50, 50, 100, 200];

export const withoutLabel = (document: LabelledDocument): LabelledDocument => ({ ...document, labels: [] });

export function categoriesIn(documents: readonly LabelledDocument[]): Taxonomy {
  const paths = documents.flatMap(({ labels }) => labels);
  return [...new Map(paths.map((path) => [pathKey(path), path])).values()];
}

const percent = (share: number | undefined) => shown(share === undefined ? null : 100 * share, 1);

async function printAccuracies(
  title: string,
  trainings: Record<string, readonly LabelledDocument[]>,
  test: readonly LabelledDocument[],
  { encoder, taxonomy }: { encoder?: string; taxonomy: Taxonomy },
): Promise<void> {
  const rows = [];
  for (const [name, documents] of Object.entries(trainings)) {
    const model = await train(documents, { encoder }, { taxonomy });
    const answers = (await classify(model, test)).map(({ suggestions, probability }, at) => {
      const [label] = test[at].labels;
      const rank = suggestions.findIndex(({ category }) => pathKey(category) === pathKey(label)) + 1;
      return { rank, isInBranch: suggestions.at(0)?.category[0] === label[0], probability: probability ?? 0 };
    });
    const share = (some: typeof answers, test: (answer: (typeof answers)[number]) => boolean) =>
      percent(some.filter(test).length / some.length);
    const surest = answers.toSorted((a, b) => b.probability - a.probability).slice(0, answers.length / 4);
    rows.push([
      name,
      share(answers, ({ rank }) => rank === 1),
      share(answers, ({ rank }) => rank > 0),
      share(answers, ({ isInBranch }) => isInBranch),
      share(surest, ({ rank }) => rank === 1),
      percent(answers.reduce((sum, { probability }) => sum + probability, 0) / answers.length),
    ]);
  }
  const header = ['Trained on', 'Accuracy', 'Top three', 'Top level', 'Surest quarter', 'Mean probability'];
  printTable(title, header, rows);
}

export async function studyNoLabels(folder: string, encoder: string): Promise<void> {
  const [training, test] = [await readPart(folder, 'train'), await readPart(folder, 'test')];
  const trainings = { 'Names alone': [], 'The training texts': training.map(withoutLabel) };
  await printAccuracies(`${folder} with ${encoder}`, trainings, test, {
    encoder,
    taxonomy: categoriesIn(training),
  });
}

/** In place: gives the rows that the model picks their labels from `labelled`. */
async function labelPicks(
  model: Model,
  rows: LabelledDocument[],
  labelled: readonly LabelledDocument[],
  count: number,
) {
  for (const { position, picked } of await pick(model, rows, { count }))
    rows[position] = { ...labelled[position], picked };
}

/** A shop labels some of its own products, round by round, and has the rest filled in. */
async function printOwnLabels(
  title: string,
  products: readonly LabelledDocument[],
  taxonomy: Taxonomy,
): Promise<void> {
  const rows = products.map(withoutLabel);
  const table = [];
  for (const count of [...SHOP_ROUNDS, 0]) {
    const model = await train(rows, {}, { taxonomy });
    const rest = products.filter((_, at) => rows[at].labels.length === 0);
    const { accuracy } = await evaluate(model, rest);
    const wrongShare = ((1 - accuracy) * rest.length) / products.length;
    table.push([shown(products.length - rest.length), percent(accuracy), percent(1 - wrongShare)]);
    if (count > 0) await labelPicks(model, rows, products, count);
  }
  printTable(title, ['Labels', 'Right among the other rows', 'Right in the whole file'], table);
}

/** As a shop would: its own products are the unlabelled rows, and any labels come from other shops. */
export async function studyWholeTree(folder: string, taxonomyFile: string): Promise<void> {
  const [training, test] = [await readPart(folder, 'train'), await readPart(folder, 'test')];
  const own = test.map(withoutLabel);
  const trainings = { 'The test texts': own, 'Those and the training labels': [...training, ...own] };
  const taxonomy = (await readCategories(taxonomyFile)) ?? [];
  await printAccuracies(`${folder} in the whole tree`, trainings, test, { taxonomy });
  await printOwnLabels(`${folder} with picked labels of its own`, test, taxonomy);
}

export async function studyPicks(folder: string): Promise<void> {
  const [training, test] = [await readPart(folder, 'train'), await readPart(folder, 'test')];
  const options = { taxonomy: categoriesIn(training) };
  async function accuracyOf(seed: number, labelCount: number, roundCount: number | null): Promise<number> {
    const pool = shuffle([...training], seededRandom(seed)).slice(0, POOL_SIZE);
    const rows = pool.map((row, at) => (roundCount === null && at < labelCount ? row : withoutLabel(row)));
    for (let round = 0; roundCount !== null && round < roundCount; round++)
      await labelPicks(await train(rows, {}, options), rows, pool, labelCount / roundCount);
    return (await evaluate(await train(rows, {}, options), test)).accuracy;
  }
  const rows = [];
  for (const { labelCount, roundCount } of BUDGETS)
    for (const rounds of [null, roundCount]) {
      const accuracies = [];
      for (const seed of SEEDS) accuracies.push(await accuracyOf(seed, labelCount, rounds));
      rows.push([
        `${shown(labelCount)} ${rounds === null ? 'at random' : `picked in ${rounds} rounds`}`,
        percent(accuracies.reduce((sum, each) => sum + each) / SEEDS.length),
        accuracies.map(percent).join(', '),
      ]);
    }
  printTable(
    `${folder}: labels among ${shown(POOL_SIZE)} rows`,
    ['Labels', 'Mean accuracy', 'Each draw'],
    rows,
  );
}
