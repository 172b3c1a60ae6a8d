import type { graphql } from '../../client/graphql.js';

export type Study = ReturnType<typeof graphql.scalar<'Study'>>;

/** Each study's name and question, in the order in which to try them. */
export const STUDIES: Record<Study, readonly [name: string, question: string]> = {
  LEARNING_CURVE: ['Learning curve', 'What would more documents bring?'],
  NGRAMS: ['N-grams', 'Do phrases and parts of words help?'],
  STRUCTURE: ['Structure', 'Do two stages beat one flat set?'],
  MULTICLASS: ['Multiclass', 'One-vs-one, DAG or one-vs-all?'],
  BASELINES: ['Baselines', 'Does the SVM beat simpler methods?'],
  STOP_WORDS: ['Stop words and stemming', 'Do they help in the language of the settings?'],
  WEIGHTINGS: ['Weightings', 'Which of the six textbook weightings is best?'],
  SELECTION: ['Term selection', 'How many terms can go, and by which score?'],
  CLASS_SIZES: ['Class sizes', 'Are even class sizes better than natural ones?'],
  KERNELS: ['Kernels', 'Does any kernel beat the linear one?'],
  COST_GAMMA: ['C against gamma', 'Which C and gamma suit the radial kernel?'],
  COST_RATIOS: ['Cost ratios', 'What does the search for each topic’s j bring to a multi-label model?'],
  STABILITY: ['Stability', 'How much does each topic’s F depend on the split?'],
};

export function titleOf({ name, study }: { name: string | null; study: Study | null }): string {
  return name ?? (study ? STUDIES[study][0] : 'A grid of settings');
}
