import { z } from 'zod';
import type { Rule as StoredRule } from './generated/client.js';
import { storedAs } from './json-column.js';

export const RULE_ACTIONS = ['FILE', 'LIMIT', 'HOLD'] as const;
export type RuleAction = (typeof RULE_ACTIONS)[number];

const conditionsV1 = z.object({
  accountId: z.int().optional(),
  attributes: z.array(
    z.object({
      name: z.string(),
      equals: z.string().optional(),
      startsWith: z.string().optional(),
      min: z.number().optional(),
      max: z.number().optional(),
    }),
  ),
  /** The text must hold one of these words or phrases. */
  words: z.array(z.string()),
  branchId: z.int().optional(),
  minProbability: z.number().optional(),
  belowProbability: z.number().optional(),
});

/** All must hold. */
export type RuleConditions = z.infer<typeof conditionsV1>;
export type AttributeCondition = RuleConditions['attributes'][number];

export interface Rule extends Omit<StoredRule, 'action' | 'conditions'> {
  readonly action: RuleAction;
  readonly conditions: RuleConditions;
}

export const RULE_CONDITIONS = storedAs(conditionsV1).column<RuleConditions>('Rule.conditions');

export const DRAFT_RULE = storedAs(
  z.object({
    id: z.int(),
    taxonomyId: z.int(),
    position: z.number(),
    name: z.string(),
    action: z.enum(RULE_ACTIONS),
    categoryId: z.int().nullable(),
    conditions: conditionsV1,
  }),
).column<Rule>('Reclassification.draftRule');

export const parseRule = (row: StoredRule): Rule => ({
  ...row,
  action: row.action as RuleAction,
  conditions: RULE_CONDITIONS.read(row.conditions),
});
