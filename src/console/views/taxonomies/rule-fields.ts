// A rule as the API gives it, and as its form's fields have it.
import type { ResultOf } from 'gql.tada';
import { graphql } from '../../client/graphql.js';
import type { FormValues } from '../../parts/form.js';

export const RULE = graphql(`
  fragment RuleFields on Rule {
    id
    name
    summary
    action
    category {
      id
      path
    }
    conditions {
      words
      minProbability
      belowProbability
      account {
        id
      }
      branch {
        id
        path
      }
      attributes {
        name
        equals
        startsWith
        min
        max
      }
    }
  }
`);

export type Rule = ResultOf<typeof RULE>;

export const asPercent = (share?: number | null) =>
  share == null ? undefined : Number((100 * share).toPrecision(12));

/** The fields of an attribute's condition have its number after their names. */
export function conditionsIn(values: FormValues, attributeCount: number, branchId?: string) {
  const share = (name: string) => (values.text(name) ? Number(values.text(name)) / 100 : null);
  const attributes = Array.from({ length: attributeCount }, (_, at) => {
    const [name, test, value] = ['attribute', 'test', 'value'].map((field) =>
      values.text(field + String(at)),
    );
    return test === 'range'
      ? { name, min: values.number(`min${at}`), max: values.number(`max${at}`) }
      : { name, [test]: value };
  });
  return {
    accountId: values.text('account') || null,
    attributes: attributes.filter(({ name }) => name),
    words: values
      .text('words')
      .split('\n')
      .filter((word) => word.trim()),
    branchId,
    minProbability: share('from'),
    belowProbability: share('below'),
  };
}
