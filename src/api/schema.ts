import 'reflect-metadata';
import { assertObjectType, type GraphQLSchema } from 'graphql';
import { buildSchemaSync, type ClassType, type PubSub } from 'type-graphql';
import type { TreeCategory } from '../platform/caches/tree.js';
import * as auditQueries from './resolvers/access/audit.js';
import * as accessMutations from './resolvers/access/mutations.js';
import * as accessQueries from './resolvers/access/queries.js';
import * as classificationQueries from './resolvers/classification/queries.js';
import * as comparisonQueries from './resolvers/comparisons/queries.js';
import { resolveGlobalIds } from './conventions/node.js';
import { enforceScopes } from './conventions/requires.js';
import { meterAnswers, meterWork } from './query-limits/metered-fields.js';
import * as labelling from './resolvers/corpora/labelling.js';
import * as labelChecks from './resolvers/corpora/label-checks.js';
import * as corpusMutations from './resolvers/corpora/mutations.js';
import * as corpusQueries from './resolvers/corpora/queries.js';
import * as evaluationQueries from './resolvers/evaluations/queries.js';
import * as experimentMutations from './resolvers/experiments/mutations.js';
import * as experimentQueries from './resolvers/experiments/queries.js';
import * as feedbackMutations from './resolvers/feedback/mutations.js';
import * as feedbackQueries from './resolvers/feedback/queries.js';
import * as jobMutations from './resolvers/jobs/mutations.js';
import * as jobQueries from './resolvers/jobs/queries.js';
import * as jobSubscriptions from './resolvers/jobs/subscriptions.js';
import * as listingMutations from './resolvers/listings/mutations.js';
import * as searchQueries from './resolvers/search/queries.js';
import * as feedbackUndoing from './resolvers/feedback/undo.js';
import * as listingQueries from './resolvers/listings/queries.js';
import * as modelMutations from './resolvers/models/mutations.js';
import * as modelQueries from './resolvers/models/queries.js';
import * as retraining from './resolvers/models/retraining.js';
import * as rollbacks from './resolvers/models/rollbacks.js';
import * as thresholds from './resolvers/models/thresholds.js';
import * as monitoringQueries from './resolvers/monitoring/queries.js';
import { NodeQueries } from './resolvers/nodes/queries.js';
import * as predictionMutations from './resolvers/predictions/mutations.js';
import * as predictionQueries from './resolvers/predictions/queries.js';
import * as reclassificationMutations from './resolvers/reclassifications/mutations.js';
import * as reclassificationQueries from './resolvers/reclassifications/queries.js';
import * as categoryMutations from './resolvers/taxonomies/category-mutations.js';
import * as categoryQueries from './resolvers/taxonomies/category-queries.js';
import * as taxonomyMutations from './resolvers/taxonomies/mutations.js';
import * as taxonomyQueries from './resolvers/taxonomies/queries.js';
import * as vocabularyQueries from './resolvers/vocabularies/queries.js';
import * as listingDecisions from './resolvers/listings/decisions.js';
import * as refiling from './resolvers/feedback/refiling.js';
import * as retrain from './resolvers/models/retrain.js';
import * as reviewQueue from './resolvers/feedback/review-queue.js';
import * as ruleMutations from './resolvers/rules/mutations.js';
import * as ruleQueries from './resolvers/rules/queries.js';
import * as webhookMutations from './resolvers/webhooks/mutations.js';
import * as webhookQueries from './resolvers/webhooks/queries.js';

/** Everything that these modules export is a resolver class. */
const RESOLVER_MODULES: Record<string, ClassType>[] = [
  accessMutations,
  accessQueries,
  auditQueries,
  categoryMutations,
  categoryQueries,
  classificationQueries,
  comparisonQueries,
  corpusMutations,
  corpusQueries,
  evaluationQueries,
  experimentMutations,
  experimentQueries,
  feedbackMutations,
  feedbackQueries,
  jobMutations,
  jobQueries,
  jobSubscriptions,
  labelChecks,
  labelling,
  listingDecisions,
  listingMutations,
  feedbackUndoing,
  listingQueries,
  searchQueries,
  modelMutations,
  modelQueries,
  monitoringQueries,
  predictionMutations,
  predictionQueries,
  reclassificationMutations,
  reclassificationQueries,
  refiling,
  retrain,
  retraining,
  reviewQueue,
  rollbacks,
  ruleMutations,
  ruleQueries,
  taxonomyMutations,
  taxonomyQueries,
  thresholds,
  vocabularyQueries,
  webhookMutations,
  webhookQueries,
];

/** TypeGraphQL requires a PubSub, but each subscription reads the database itself. */
const NO_PUB_SUB = {} as PubSub;

/**
 * Skips TypeGraphQL's resolver for a category's untranslated name and path. That resolver costs a promise, and a
 * batch reads thousands of names.
 */
function shortcutOwnNames(schema: GraphQLSchema): void {
  for (const name of ['name', 'path'] as const) {
    const field = assertObjectType(schema.getType('Category')).getFields()[name];
    const translate = field.resolve;
    field.resolve = (category: TreeCategory, args: { language?: string | null }, ...rest) =>
      args.language == null ? category[name] : translate?.(category, args, ...rest);
  }
}

export function createSchema(): GraphQLSchema {
  const schema = buildSchemaSync({
    resolvers: [NodeQueries, ...RESOLVER_MODULES.flatMap((module) => Object.values(module))],
    pubSub: NO_PUB_SUB,
  });
  for (const [root, description] of [
    [
      schema.getQueryType(),
      'The operations that read data. Each field names the scopes that allow it. MANAGE includes every scope but ADMIN, and ADMIN includes every scope.',
    ],
    [
      schema.getMutationType(),
      'The operations that change data. Refused input is reported in each payload’s `userErrors`.',
    ],
    [
      schema.getSubscriptionType(),
      'The operations that stream updates, as Server-Sent Events from /graphql with the header `Accept: text/event-stream`.',
    ],
  ] as const) {
    if (root) root.description = description;
  }
  resolveGlobalIds(schema);
  shortcutOwnNames(schema);
  meterWork(schema);
  enforceScopes(schema);
  meterAnswers(schema);
  return schema;
}
