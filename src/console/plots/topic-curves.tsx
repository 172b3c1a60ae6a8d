import type { ComponentProps, ReactNode } from 'react';
import { Select } from '../parts/form.js';
import { pathText } from '../parts/format.js';
import { Card } from '../parts/page.js';
import { useParameter } from '../parts/url-state.js';
import { PrecisionRecall } from './precision-recall.js';

type Topic = Pick<ComponentProps<typeof PrecisionRecall>, 'curves' | 'chosen'> & {
  readonly path: readonly string[];
};

interface TopicCurvesProps {
  readonly title: string;
  readonly lead: string;
  /** At least one. */
  readonly topics: readonly Topic[];
  readonly beta: unknown;
  /** Further choices. */
  readonly children?: ReactNode;
}

/** The curves of one topic at a time, which the URL's parameter `topic` names. */
export function TopicCurves({ title, lead, topics, beta, children }: TopicCurvesProps) {
  const [chosen, choose] = useParameter('topic');
  const names = topics.map(({ path }) => pathText(path));
  const at = Math.max(names.indexOf(chosen), 0);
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
      <PrecisionRecall topic={names[at]} curves={topics[at].curves} chosen={topics[at].chosen} beta={beta} />
    </Card>
  );
}
