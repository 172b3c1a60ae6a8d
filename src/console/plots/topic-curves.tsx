import type { ComponentProps, ReactNode } from 'react';
import { Select } from '../parts/form.js';
import { count, decimal, pathText, percent, signed } from '../parts/format.js';
import { Card } from '../parts/page.js';
import { Table } from '../parts/table.js';
import { useParameter } from '../parts/url-state.js';
import { Badge, Stat, Stats } from '../parts/values.js';
import { PrecisionRecall } from './precision-recall.js';

type Topic = Pick<ComponentProps<typeof PrecisionRecall>, 'curves' | 'chosen'> & {
  readonly path: readonly string[];
  readonly threshold?: number;
  readonly documentCount?: number;
};

interface TopicCurvesProps {
  readonly title: string;
  readonly lead: string;
  /** Must not be empty. */
  readonly topics: readonly Topic[];
  readonly beta: unknown;
  /** More form fields, shown beside the topic selector. */
  readonly children?: ReactNode;
}

function Points({ curves: [curve], chosen }: Topic) {
  return (
    <Table
      label="Each j"
      rows={curve}
      columns={[
        {
          title: 'j',
          cell: ({ costRatio }) => (
            <>
              {decimal(costRatio)} {costRatio === chosen && <Badge tone="warn">Chosen</Badge>}
            </>
          ),
        },
        { title: 'Precision', kind: 'number', cell: ({ precision }) => percent(precision) },
        { title: 'Recall', kind: 'number', cell: ({ recall }) => percent(recall) },
        { title: 'F', kind: 'number', cell: ({ f }) => percent(f) },
      ]}
    />
  );
}

/** Shows the precision-recall curves of the topic that the URL parameter `topic` names. */
export function TopicCurves({ title, lead, topics, beta, children }: TopicCurvesProps) {
  const [chosen, choose] = useParameter('topic');
  const names = topics.map(({ path }) => pathText(path));
  const at = Math.max(names.indexOf(chosen), 0);
  const topic = topics[at];
  const hasCurve = topic.curves.flat().some(({ precision, recall }) => precision !== null && recall !== null);
  const plot = <PrecisionRecall topic={names[at]} curves={topic.curves} chosen={topic.chosen} beta={beta} />;
  return (
    <Card title={title} lead={lead}>
      <div className="fields">
        <Select
          label="Topic"
          options={names.map((name) => [name, name])}
          value={names[at]}
          onChange={choose}
        />
        {children}
      </div>
      {topic.threshold !== undefined && (
        <Stats>
          <Stat label="Documents" value={count(topic.documentCount)} note="That the model learnt it from" />
          <Stat
            label="Threshold"
            value={signed(topic.threshold)}
            note="The lowest margin that gets the topic"
          />
          <Stat
            label="j"
            value={decimal(topic.chosen)}
            note={hasCurve ? 'Chosen on held-out documents' : 'A default: there was nothing to choose by'}
          />
        </Stats>
      )}
      {topic.chosen == null || !hasCurve ? (
        plot
      ) : (
        <div className="columns">
          {plot}
          <Points {...topic} />
        </div>
      )}
    </Card>
  );
}
