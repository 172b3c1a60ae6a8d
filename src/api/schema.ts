import 'reflect-metadata';
import { assertObjectType, type GraphQLSchema } from 'graphql';
import { buildSchemaSync, type ClassType, type PubSub } from 'type-graphql';
import type { TreeCategory } from '../platform/taxonomies/tree.js';
import * as auditQueries from './access/audit.js';
import * as accessMutations from './access/mutations.js';
import * as accessQueries from './access/queries.js';
import * as classificationQueries from './classification/queries.js';
import * as comparisonQueries from './comparisons/queries.js';
import { resolveGlobalIds } from './conventions/node.js';
import { enforceScopes } from './conventions/requires.js';
import * as labelChecks from './corpora/label-checks.js';
import * as corpusMutations from './corpora/mutations.js';
import * as corpusQueries from './corpora/queries.js';
import * as evaluationQueries from './evaluations/queries.js';
import * as experimentMutations from './experiments/mutations.js';
import * as experimentQueries from './experiments/queries.js';
import * as feedbackMutations from './feedback/mutations.js';
import * as feedbackQueries from './feedback/queries.js';
import * as jobMutations from './jobs/mutations.js';
import * as jobQueries from './jobs/queries.js';
import * as jobSubscriptions from './jobs/subscriptions.js';
import * as listingMutations from './listings/mutations.js';
import * as listingQueries from './listings/queries.js';
import * as modelMutations from './models/mutations.js';
import * as modelQueries from './models/queries.js';
import * as retraining from './models/retraining.js';
import * as rollbacks from './models/rollbacks.js';
import * as thresholds from './models/thresholds.js';
import * as monitoringQueries from './monitoring/queries.js';
import { NodeQueries } from './nodes/queries.js';
import * as predictionMutations from './predictions/mutations.js';
import * as predictionQueries from './predictions/queries.js';
import * as reclassificationMutations from './reclassifications/mutations.js';
import * as reclassificationQueries from './reclassifications/queries.js';
import * as categoryMutations from './taxonomies/category-mutations.js';
import * as categoryQueries from './taxonomies/category-queries.js';
import * as taxonomyMutations from './taxonomies/mutations.js';
import * as taxonomyQueries from './taxonomies/queries.js';
import * as vocabularyQueries from './vocabularies/queries.js';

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
  listingMutations,
  listingQueries,
  modelMutations,
  modelQueries,
  monitoringQueries,
  predictionMutations,
  predictionQueries,
  reclassificationMutations,
  reclassificationQueries,
  retraining,
  rollbacks,
  taxonomyMutations,
  taxonomyQueries,
  thresholds,
  vocabularyQueries,
];

/** TypeGraphQL demands one, but each subscription reads the database itself. */
const NO_PUB_SUB = {} as PubSub;

/** A resolver with arguments costs a promise, and a batch reads thousands of names with none. */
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
    [schema.getQueryType(), 'Reads. MANAGE includes every scope but ADMIN, and ADMIN includes all.'],
    [schema.getMutationType(), 'Changes. Input that is refused is reported in `userErrors`.'],
    [
      schema.getSubscriptionType(),
      'Streams, as Server-Sent Events from /graphql with the header `Accept: text/event-stream`.',
    ],
  ] as const) {
    if (root) root.description = description;
  }
  resolveGlobalIds(schema);
  shortcutOwnNames(schema);
  enforceScopes(schema);
  return schema;
}
