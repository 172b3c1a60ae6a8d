import type { ResultOf } from 'gql.tada';
import { graphql } from '../../client/graphql.js';
import { NEXT_PAGE } from '../../client/hooks.js';
import { decimal, sentenceCase, settingText } from '../../parts/format.js';
import type { Study } from '../../parts/studies.js';
import { useParameter } from '../../parts/url-state.js';

export const TRIALS = graphql(
  `
    query Trials($id: ID!, $after: String) {
      experiment(id: $id) {
        trials(first: 1000, after: $after) {
          nodes {
            id
            parameters
            settings
            resolvedSettings
            finished
            error
            figures {
              trainingDocumentCount
              trainingSeconds
              modelBytes
              metrics {
                accuracy {
                  mean
                  deviation
                }
                microF1 {
                  mean
                  deviation
                }
                macroF1 {
                  mean
                  deviation
                }
              }
            }
          }
          pageInfo {
            ...NextPage
          }
        }
      }
    }
  `,
  [NEXT_PAGE],
);

export type Trial = NonNullable<ResultOf<typeof TRIALS>['experiment']>['trials']['nodes'][number];

export const METRICS = { accuracy: 'Accuracy', microF1: 'Micro F1', macroF1: 'Macro F1' };
export type Metric = keyof typeof METRICS;

/** The metric that both the plot and the table go by. */
export function useMetric(study: Study | null) {
  const [chosen, choose] = useParameter('metric');
  const usual = study === 'COST_RATIOS' ? 'macroF1' : 'accuracy';
  return [Object.hasOwn(METRICS, chosen) ? (chosen as Metric) : usual, choose] as const;
}

const SETTING_NAMES: Record<string, string> = {
  cost: 'C',
  total: 'Documents',
  share: 'Share of the documents',
};

/** `maxTerms` becomes "Max terms". */
export const settingName = (name: string): string =>
  SETTING_NAMES[name] ??
  sentenceCase(name.replace(/[A-Z.]/g, (mark) => `_${mark.replace('.', '')}`).toUpperCase());

/** The trials that have this metric, each with its mean and deviation over the folds. */
export function scoresOf(trials: readonly Trial[], metric: Metric) {
  return trials.flatMap(({ parameters, figures }) => {
    const spread = figures?.metrics[metric];
    return spread ? { parameters, ...spread, documents: figures.trainingDocumentCount } : [];
  });
}

export type Score = ReturnType<typeof scoresOf>[number];

export function parameterText(value: unknown): string {
  if (typeof value === 'boolean') return value ? 'Yes' : 'No';
  if (typeof value === 'string' && /^[A-Z]+(_[A-Z]+)+$|^[A-Z]{4,}$/.test(value)) return sentenceCase(value);
  if (typeof value !== 'number') return settingText(value);
  if (Number.isInteger(value)) return value.toLocaleString('en');
  return Math.abs(value) < 0.001 ? value.toExponential(1) : decimal(value);
}

export function describeParameters(parameters: Trial['parameters']): string {
  const entries = Object.entries(parameters);
  return entries
    .map(([name, value]) =>
      typeof value === 'string' ? parameterText(value) : `${settingName(name)} ${parameterText(value)}`,
    )
    .join(', ');
}
