import type { graphql } from '../client/graphql.js';
import { sentenceCase } from './format.js';
import { Badge, type Tone } from './values.js';

type Status = ReturnType<typeof graphql.scalar<'JobStatus'>>;

export const STATUS_TONES: Record<Status, Tone | undefined> = {
  QUEUED: undefined,
  RUNNING: 'accent',
  SUCCEEDED: 'good',
  FAILED: 'bad',
  CANCELLED: undefined,
};

export const StatusBadge = ({ status }: { status: Status }) => (
  <Badge tone={STATUS_TONES[status]}>{sentenceCase(status)}</Badge>
);
