import { Extensions } from 'type-graphql';

/** What a field costs beyond giving a value, in the unit of one such value. */
export const WORK = {
  /** Reads through a tree or many rows. */
  SCAN: 2000,
  /** Runs a model on one text. */
  EXPLANATION: 500,
  /** Works through a whole corpus, vocabulary or file. */
  REPORT: 30_000,
  /** Writes a whole vocabulary out. */
  DUMP: 500_000,
};

export interface Work {
  readonly points: number;
  /** The argument that causes the work, if not every call does. */
  readonly argument?: string;
}

export function Cost(kind: keyof typeof WORK, argument?: string) {
  return Extensions({ work: { points: WORK[kind], argument } satisfies Work });
}
