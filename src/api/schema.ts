import 'reflect-metadata';
import type { GraphQLSchema } from 'graphql';
import { buildSchemaSync, type ClassType } from 'type-graphql';
import * as accessMutations from './access/mutations.js';
import * as accessQueries from './access/queries.js';
import * as classificationQueries from './classification/queries.js';
import * as comparisonQueries from './comparisons/queries.js';
import { resolveGlobalIds } from './conventions/node.js';
import { enforceScopes } from './conventions/requires.js';
import * as corpusMutations from './corpora/mutations.js';
import * as corpusQueries from './corpora/queries.js';
import * as evaluationQueries from './evaluations/queries.js';
import * as experimentMutations from './experiments/mutations.js';
import * as experimentQueries from './experiments/queries.js';
import * as jobMutations from './jobs/mutations.js';
import * as jobQueries from './jobs/queries.js';
import * as modelMutations from './models/mutations.js';
import * as modelQueries from './models/queries.js';
import { NodeQueries } from './nodes/queries.js';
import * as predictionMutations from './predictions/mutations.js';
import * as predictionQueries from './predictions/queries.js';
import * as taxonomyMutations from './taxonomies/mutations.js';
import * as taxonomyQueries from './taxonomies/queries.js';
import * as vocabularyQueries from './vocabularies/queries.js';

/** Everything that these modules export is a resolver class. */
const RESOLVER_MODULES: Record<string, ClassType>[] = [
  accessMutations,
  accessQueries,
  classificationQueries,
  comparisonQueries,
  corpusMutations,
  corpusQueries,
  evaluationQueries,
  experimentMutations,
  experimentQueries,
  jobMutations,
  jobQueries,
  modelMutations,
  modelQueries,
  predictionMutations,
  predictionQueries,
  taxonomyMutations,
  taxonomyQueries,
  vocabularyQueries,
];

export function createSchema(): GraphQLSchema {
  const schema = buildSchemaSync({
    resolvers: [NodeQueries, ...RESOLVER_MODULES.flatMap((module) => Object.values(module))],
  });
  for (const [root, description] of [
    [schema.getQueryType(), 'Reads. MANAGE includes every scope but ADMIN, and ADMIN includes all.'],
    [schema.getMutationType(), 'Changes. Input that is refused is reported in `userErrors`.'],
  ] as const) {
    if (root) root.description = description;
  }
  resolveGlobalIds(schema);
  enforceScopes(schema);
  return schema;
}
