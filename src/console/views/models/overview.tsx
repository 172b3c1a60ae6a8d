import { dot } from '@observablehq/plot';
import { count, counted, pathText, percent } from '../../parts/format.js';
import { Card } from '../../parts/page.js';
import { Loaded } from '../../parts/states.js';
import { Stat, Stats } from '../../parts/values.js';
import { ACCENT, Figure, percentAxis, sizeAxis } from '../../plots/figure.js';
import {
  METRICS,
  useCategoryMetrics,
  type CategoryMetrics,
  type Evaluation,
  type EvaluationTarget,
} from './evaluation.js';
import { useLearntSizes } from './learnt-sizes.js';
import { ProbabilityPlots } from './probability-plots.js';

interface RecallProps {
  readonly metrics: readonly CategoryMetrics[];
  readonly sizes: ReadonlyMap<string, number>;
}

function RecallPlot({ metrics, sizes }: RecallProps) {
  const points = metrics
    .map((each) => ({ ...each, size: sizes.get(each.category.id) ?? 0 }))
    .filter(({ size, recall }) => size > 0 && recall !== null);
  const describe = ({ category, size, recall, support }: (typeof points)[number]) =>
    `${pathText(category.path)}\nLearnt from ${count(size)}\nFound ${percent(recall)} of ${count(support)}`;
  return (
    <Figure
      label="Each category’s recall, against its number of training documents"
      draw={() => ({
        x: sizeAxis(
          'Training documents',
          points.map(({ size }) => size),
        ),
        y: { ...percentAxis('Recall'), domain: [0, 1] },
        marks: [
          dot(points, {
            x: 'size',
            y: 'recall',
            r: 4,
            fill: ACCENT,
            fillOpacity: 0.55,
            title: describe,
            tip: true,
          }),
        ],
      })}
    />
  );
}

export function Overview({ target, evaluation }: { target: EvaluationTarget; evaluation: Evaluation }) {
  const metrics = useCategoryMetrics(target);
  const sizes = useLearntSizes(target.model);
  const { low, high } = evaluation.accuracyInterval;
  // Micro F1 differs from accuracy only where a document has several labels or no answer.
  const shown = METRICS.filter(
    ([field]) =>
      evaluation[field] !== null &&
      (field !== 'microF1' || percent(evaluation.microF1) !== percent(evaluation.accuracy)),
  );
  return (
    <>
      <Card
        title="Metrics"
        lead={`On ${counted(evaluation.documentCount, 'document')}. With 95% confidence, the accuracy lies between ${percent(low)} and ${percent(high)}.`}
      >
        <Stats>
          {shown.map(([field, name, meaning]) => (
            <Stat key={field} label={name} value={percent(evaluation[field])} note={meaning} />
          ))}
        </Stats>
      </Card>
      <ProbabilityPlots evaluations={[[target.model, evaluation]]} />
      <Card
        title="Recall against category size"
        lead="Each dot is a category. Those at the lower left need more examples."
      >
        <Loaded query={metrics}>
          {(loaded) => (
            <Loaded query={sizes}>{(known) => <RecallPlot metrics={loaded} sizes={known} />}</Loaded>
          )}
        </Loaded>
      </Card>
    </>
  );
}
