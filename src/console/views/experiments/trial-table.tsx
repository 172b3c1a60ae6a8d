import { useState } from 'react';
import { useLocation } from 'wouter';
import { graphql } from '../../client/graphql.js';
import { useAction } from '../../client/hooks.js';
import { useMay } from '../../client/viewer.js';
import { Dialog } from '../../parts/dialog.js';
import { Field } from '../../parts/form.js';
import { counted, percent } from '../../parts/format.js';
import { Card } from '../../parts/page.js';
import { SortedTable, type SortedColumn } from '../../parts/sorted-table.js';
import { Warnings } from '../../parts/states.js';
import type { Study } from '../../parts/studies.js';
import { urlOf } from '../../parts/url-state.js';
import {
  describeParameters,
  METRICS,
  parameterText,
  settingName,
  useMetric,
  type Metric,
  type Trial,
} from './trials.js';

const TRAIN = graphql(`
  mutation TrainFromTrial($input: TrainModelFromTrialInput!) {
    trainModelFromTrial(input: $input) {
      job {
        id
        corpus {
          id
        }
      }
      userErrors {
        message
      }
    }
  }
`);

const NO_PROBABILITIES =
  'The model will have no probabilities: one suggestion for each text, no thresholds, and no order in the review queue.';

function sourceOf({ resolvedSettings }: Trial): string {
  const { imbalance, sampleSize } = resolvedSettings ?? {};
  if (imbalance !== 'DOWN_SIZE' && imbalance !== 'EVEN_SAMPLE') return 'the whole corpus';
  return typeof sampleSize === 'number'
    ? `a sample of at most ${counted(sampleSize, 'document')}`
    : 'a sample that cuts every category to the size of the smallest';
}

function TrainFrom({ trial, modelName, onClose }: { trial: Trial; modelName?: string; onClose: () => void }) {
  const [, navigate] = useLocation();
  const action = useAction(TRAIN, ({ job }) =>
    navigate(urlOf(`/corpora/${job?.corpus?.id}`, { training: job?.id })),
  );
  return (
    <Dialog
      title="Train with these settings"
      submit="Train"
      action={action}
      onSubmit={(values) => action.mutate({ trialId: trial.id, name: values.text('name') })}
      onClose={onClose}
    >
      <p>
        A new version learns from {sourceOf(trial)}, with the settings of the trial “
        {describeParameters(trial.parameters)}”.
      </p>
      {trial.resolvedSettings?.probabilities === false && <Warnings messages={[NO_PROBABILITIES]} />}
      <Field label="Model name">
        <input name="name" defaultValue={modelName?.replaceAll('@', '-')} required />
      </Field>
    </Dialog>
  );
}

function parameterColumn(name: string): SortedColumn<Trial> {
  return {
    title: settingName(name),
    value: ({ parameters }) =>
      typeof parameters[name] === 'number' ? parameters[name] : parameterText(parameters[name]),
    cell: ({ parameters }) => parameterText(parameters[name]),
  };
}

function figureColumn(
  title: string,
  value: (figures: NonNullable<Trial['figures']>) => number | undefined,
  format: (value: number) => string,
): SortedColumn<Trial> {
  const valueOf = ({ figures }: Trial) => (figures ? value(figures) : undefined);
  return {
    title,
    kind: 'number',
    value: valueOf,
    cell: (trial) => {
      const figure = valueOf(trial);
      return figure === undefined ? '' : format(figure);
    },
  };
}

interface TrialTableProps {
  readonly trials: readonly Trial[];
  readonly study: Study | null;
  readonly modelName?: string;
}

export function TrialTable({ trials, study, modelName }: TrialTableProps) {
  const [sortedBy] = useMetric(study);
  const [chosen, setChosen] = useState<Trial>();
  const parameters = [...new Set(trials.flatMap((trial) => Object.keys(trial.parameters)))];
  return (
    <Card title="Trials">
      <SortedTable<Trial>
        label="Trials"
        rows={trials}
        pageSize={15}
        order={{ by: METRICS[sortedBy], isDescending: true }}
        columns={[
          ...parameters.map(parameterColumn),
          ...Object.entries(METRICS).map(([metric, name]) =>
            figureColumn(name, ({ metrics }) => metrics[metric as Metric]?.mean, percent),
          ),
          figureColumn(
            'Training',
            ({ trainingSeconds }) => trainingSeconds,
            (seconds) => `${seconds.toFixed(2)} s`,
          ),
          figureColumn(
            'Size',
            ({ modelBytes }) => modelBytes,
            (bytes) => `${(bytes / 1e6).toFixed(2)} MB`,
          ),
          trials.some(({ figures }) => !figures) && {
            title: 'Note',
            kind: 'text',
            cell: ({ finished, error }) => error ?? (finished ? '' : 'Not run yet'),
          },
          useMay('MANAGE') && {
            title: 'Actions',
            kind: 'controls',
            cell: (trial) => trial.figures && <button onClick={() => setChosen(trial)}>Train…</button>,
          },
        ]}
      />
      {chosen && <TrainFrom trial={chosen} modelName={modelName} onClose={() => setChosen(undefined)} />}
    </Card>
  );
}
