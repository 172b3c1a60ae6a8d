// Chooses the plot that suits a study.
import { Select } from '../../parts/form.js';
import { count, percent, sentenceCase } from '../../parts/format.js';
import { Card } from '../../parts/page.js';
import { Empty } from '../../parts/states.js';
import { useParameter } from '../../parts/url-state.js';
import { percentAxis, sizeAxis } from '../../plots/figure.js';
import { CostGamma } from './cost-gamma.js';
import { ScoreDots, ScoreLines } from './score-figures.js';
import type { Study } from '../../parts/studies.js';
import { METRICS, scoresOf, useMetric, type Score, type Trial } from './trials.js';

function Scores({
  study,
  scores,
  metric,
}: {
  study: Study | null;
  scores: readonly Score[];
  metric: string;
}) {
  const common = { scores, metric };
  const bySize = (sizeOf: (score: Score) => number) => ({
    x: sizeOf,
    axis: sizeAxis('Training documents', scores.map(sizeOf)),
    format: count,
  });
  switch (study) {
    case 'COST_GAMMA':
      return <CostGamma {...common} />;
    case 'LEARNING_CURVE':
      return <ScoreLines {...common} {...bySize(({ documents }) => documents)} series={() => ''} />;
    case 'CLASS_SIZES':
      return (
        <ScoreLines
          {...common}
          {...bySize(({ parameters }) => Number(parameters.total))}
          series={({ parameters }) => `${String(parameters.sizes)} sizes`}
        />
      );
    case 'SELECTION':
      return (
        <ScoreLines
          {...common}
          x={({ parameters }) => Number(parameters.aggressivity)}
          axis={{ ...percentAxis('Aggressivity: the share of terms removed'), domain: [0, 1] }}
          format={percent}
          series={({ parameters }) => sentenceCase(String(parameters.selection))}
        />
      );
    default:
      return <ScoreDots {...common} />;
  }
}

export function ScorePlot({ study, trials }: { study: Study | null; trials: readonly Trial[] }) {
  const [metric, chooseMetric] = useMetric(study);
  const [, setSort] = useParameter('sort');
  // The table follows the plot.
  function choose(chosen: string): void {
    setSort('');
    chooseMetric(chosen);
  }
  const scores = scoresOf(trials, metric);
  return (
    <Card
      title="Results"
      lead={`Means over the folds${study === 'COST_GAMMA' ? ', in percent. The best is outlined' : '. A whisker reaches one standard deviation either way'}.`}
      actions={<Select label="Metric" options={Object.entries(METRICS)} value={metric} onChange={choose} />}
    >
      {scores.length > 0 ? (
        <Scores study={study} scores={scores} metric={METRICS[metric]} />
      ) : (
        <Empty>No trial has a result yet.</Empty>
      )}
    </Card>
  );
}
