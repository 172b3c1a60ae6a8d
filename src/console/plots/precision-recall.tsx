import { dot, line, pointer, text, tip } from '@observablehq/plot';
import type { ResultOf } from 'gql.tada';
import { graphql } from '../client/graphql.js';
import { decimal, percent } from '../parts/format.js';
import { FAINT, Figure, seriesColour, WARM } from './figure.js';

export const CURVE_POINT = graphql(`
  fragment CurvePoint on CurvePoint {
    costRatio
    precision
    recall
    f
  }
`);

type Point = ResultOf<typeof CURVE_POINT>;

interface PrecisionRecallProps {
  readonly topic: string;
  readonly curves: readonly (readonly Point[])[];
  /** The cost ratio j that training chose. Its point is circled. */
  readonly chosen?: number | null;
  /** The β of the F-score: recall counts β times as much as precision. */
  readonly beta?: unknown;
}

const CONTOUR_STEPS = 60;
const AT = { x: 'recall', y: 'precision' };

/** The curve on which the F-score equals `f`, from a precision of 1 to a recall of 1. */
function contour(f: number, beta: number) {
  const weight = beta ** 2;
  const leastRecall = (weight * f) / (1 + weight - f);
  return Array.from({ length: CONTOUR_STEPS + 1 }, (_, step) => {
    const recall = leastRecall + (1 - leastRecall) * (step / CONTOUR_STEPS) ** 2;
    return { f, recall, precision: (f * recall) / ((1 + weight) * recall - weight * f) };
  });
}

const describe = ({ costRatio, precision, recall, f }: Point): string =>
  `j = ${decimal(costRatio)}\nPrecision ${percent(precision)}\nRecall ${percent(recall)}\nF ${percent(f)}`;

export function PrecisionRecall({ topic, curves, chosen, beta }: PrecisionRecallProps) {
  const drawn = curves.map((curve) =>
    curve.filter(({ precision, recall }) => precision !== null && recall !== null),
  );
  const points = drawn.flat();
  if (points.length === 0) return <p className="empty">No held-out document was given this topic.</p>;
  const lowest = Math.min(...points.flatMap(({ precision, recall }) => [precision ?? 1, recall ?? 1]));
  const floor = Math.max(0, Math.floor(lowest * 20 - 0.25) / 20);
  const levels = [0.2, 0.4, 0.6, 0.7, 0.8, 0.85, 0.9, 0.95, 0.98].filter((f) => f > floor);
  const contours = levels.map((f) => contour(f, typeof beta === 'number' ? beta : 1));
  const labelled = contours.map((each) => each[CONTOUR_STEPS]).filter(({ precision }) => precision >= floor);
  const marked = points.filter(({ costRatio }) => costRatio === chosen);
  // The label points towards the middle, so that no edge cuts it off.
  const middle = (floor + 1) / 2;
  const [isLeft, isLow] = [(marked.at(0)?.recall ?? 1) < middle, (marked.at(0)?.precision ?? 1) < middle];
  return (
    <Figure
      label={`Precision against recall for ${topic}, as j changes, with lines of equal F`}
      draw={(width) => ({
        width: Math.min(width, 560),
        height: Math.min(width, 440),
        marginRight: 60,
        x: { label: 'Recall', tickFormat: '~%', tickSpacing: 70, domain: [floor, 1] },
        y: { label: 'Precision', tickFormat: '~%', tickSpacing: 70, domain: [floor, 1] },
        marks: [
          line(contours.flat(), {
            ...AT,
            z: 'f',
            stroke: FAINT,
            strokeWidth: 0.75,
            strokeDasharray: '3 3',
            clip: true,
          }),
          text(labelled, {
            ...AT,
            text: ({ f }: { f: number }) => `F ${f}`,
            fill: FAINT,
            dx: 10,
            textAnchor: 'start',
          }),
          drawn.map((curve, at) => line(curve, { ...AT, stroke: seriesColour(at) })),
          drawn.map((curve, at) => dot(curve, { ...AT, r: 2.5, fill: seriesColour(at) })),
          dot(marked, { ...AT, r: 7, stroke: WARM, strokeWidth: 2.5 }),
          text(marked, {
            ...AT,
            text: ({ costRatio }: Point) => `chosen j = ${decimal(costRatio)}`,
            dx: isLeft ? 10 : -10,
            dy: isLow ? -14 : 14,
            textAnchor: isLeft ? 'start' : 'end',
            fontWeight: 600,
            fill: 'currentColor',
            stroke: 'var(--surface)',
          }),
          tip(points, pointer({ ...AT, title: describe })),
        ],
      })}
    />
  );
}
