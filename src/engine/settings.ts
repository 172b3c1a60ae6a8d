import { z } from 'zod';
import { EngineError } from './errors.js';

const ngramRange = (lowest: number, highest: number) =>
  z
    .strictObject({
      min: z.int().min(lowest).max(highest).describe('The shortest length.'),
      max: z.int().min(lowest).max(highest).describe('The longest length.'),
    })
    .refine(({ min, max }) => min <= max, 'min must not be above max');

const blockWeight = (terms: string) => z.number().min(0).max(100).describe(`The weight of ${terms}.`);

/** The one definition of the settings: validation, the GraphQL input and the manual's table follow from it. */
const fields = {
  wordNgrams: ngramRange(1, 5)
    .meta({ id: 'WordNgrams' })
    .describe('How many neighbouring words make a term: 1 is a word, 2 a word pair.'),
  letterNgrams: ngramRange(0, 8)
    .safeExtend({
      edgeSpread: z
        .int()
        .min(0)
        .max(4)
        .optional()
        .describe(
          'At a word’s two ends, also takes n-grams up to this much shorter and longer. 0 if left out.',
        ),
    })
    .meta({ id: 'LetterNgrams' })
    .describe(
      'How many neighbouring letters of a word make a term, or 0 to 0 for none. Scripts without spaces take two fewer, with the spread at every position.',
    ),
  firstWord: z.boolean().describe('Adds a term that says which word comes first.'),
  titleWeight: z.number().min(0.01).max(100).describe('How many times a word of the title counts.'),
  blockWeights: z
    .strictObject({
      words: blockWeight('words'),
      phrases: blockWeight('word n-grams and the first word'),
      letters: blockWeight('letter n-grams'),
    })
    .meta({ id: 'BlockWeights' })
    .describe('The relative length of each kind of term in a document’s vector.'),
  categoryNames: z
    .boolean()
    .describe('Learns from each category’s own name and path, as from one more document.'),
  multiclass: z
    .enum(['ONE_VS_ONE', 'DAG'])
    .meta({ id: 'Multiclass' })
    .describe('How an expert combines its SVMs. ONE_VS_ONE gives probabilities; DAG gives a winner only.'),
  maxGroupSize: z.int().min(2).max(1000).describe('A group with more categories than this is split.'),
  routingMargin: z
    .number()
    .min(0)
    .max(10)
    .describe('Groups within this of the router’s best margin stay in play.'),
  categoryMargins: z.boolean().describe('Adds a one-vs-all SVM for each category to its expert’s pairs.'),
  categoryLikelihoods: z
    .boolean()
    .describe('Adds a naive Bayes likelihood to each category’s margin. It needs categoryMargins.'),
  cost: z.number().min(1e-6).max(1e9).describe('C, the cost of a training error. Lower values smooth more.'),
  adaptiveCosts: z
    .boolean()
    .describe('Scales C for each SVM by the sizes of its classes. Without it, every error costs exactly C.'),
  loss: z
    .enum(['SQUARED_HINGE', 'HINGE'])
    .meta({ id: 'Loss' })
    .describe('The loss that the linear solver minimises.'),
  tolerance: z
    .number()
    .min(1e-5)
    .max(0.5)
    .describe('The linear solver stops when its duality gap is under this share of its objective.'),
  maxIterations: z
    .int()
    .min(1)
    .max(100_000)
    .describe('The linear solver gives up, with a warning, after this many passes.'),
  pruning: z
    .number()
    .min(0)
    .max(0.3)
    .describe('Drops the weights under this share of their SVM’s largest, for a smaller, faster model.'),
  seed: z
    .int()
    .min(0)
    .max(2 ** 31 - 1)
    .describe('Decides every random choice. The same documents, settings and seed give the same model.'),
};

export type Settings = z.infer<z.ZodObject<typeof fields>>;

const presetSchema = z
  .enum(['FAST'])
  .meta({ id: 'Preset' })
  .describe('A named set of settings. Those given beside it override it. FAST uses words only.');
export type Preset = z.infer<typeof presetSchema>;

export const trainingSettingsSchema = z.strictObject(
  Object.fromEntries(
    Object.entries({ preset: presetSchema, ...fields }).map(([name, field]) => [
      name,
      field.optional().describe(field.description ?? ''),
    ]),
  ),
);
export type TrainingSettings = Partial<Settings> & { preset?: Preset };

export const DEFAULT_SETTINGS: Settings = {
  wordNgrams: { min: 1, max: 2 },
  letterNgrams: { min: 4, max: 4, edgeSpread: 1 },
  firstWord: true,
  titleWeight: 2,
  blockWeights: { words: 0.7, phrases: 0.5, letters: 1 },
  categoryNames: true,
  multiclass: 'ONE_VS_ONE',
  maxGroupSize: 32,
  routingMargin: 0.7,
  categoryMargins: true,
  categoryLikelihoods: true,
  cost: 1,
  adaptiveCosts: true,
  loss: 'SQUARED_HINGE',
  tolerance: 0.05,
  maxIterations: 1000,
  pruning: 0.02,
  seed: 1,
};

export const PRESETS: Record<Preset, Partial<Settings>> = {
  FAST: { wordNgrams: { min: 1, max: 1 }, letterNgrams: { min: 0, max: 0 }, firstWord: false },
};

function withoutNulls(value: unknown): unknown {
  if (typeof value !== 'object' || value === null || Array.isArray(value)) return value;
  const present = Object.entries(value).filter(([, part]) => part != null);
  return Object.fromEntries(present.map(([name, part]) => [name, withoutNulls(part)]));
}

/** Checks the user's settings and fills in the rest. Null stands for absent, as it does in GraphQL. */
export function resolveSettings(input: unknown): Settings {
  const given = input ?? {};
  if (typeof given !== 'object' || Array.isArray(given)) {
    throw new EngineError(
      'INVALID_SETTINGS',
      `Settings must be an object, but got ${JSON.stringify(given)}.`,
    );
  }
  const parsed = trainingSettingsSchema.safeParse(withoutNulls(given));
  if (parsed.success) {
    const { preset, ...chosen } = parsed.data as TrainingSettings;
    return { ...DEFAULT_SETTINGS, ...(preset && PRESETS[preset]), ...chosen };
  }
  const [issue] = parsed.error.issues;
  if (issue.code === 'unrecognized_keys') {
    const field = [...issue.path, issue.keys[0]].join('.');
    throw new EngineError(
      'INVALID_SETTINGS',
      `There is no setting "${field}". The settings are: ${Object.keys(trainingSettingsSchema.shape).join(', ')}.`,
      field,
    );
  }
  const field = issue.path.join('.');
  throw new EngineError('INVALID_SETTINGS', `The setting "${field}" is not valid. ${issue.message}.`, field);
}
