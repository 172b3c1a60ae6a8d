import { Arg, Ctx, ID, Query, Resolver } from 'type-graphql';
import { actsFor, type Scope } from '../../../platform/access/scopes.js';
import { findJob } from '../../../platform/jobs/jobs.js';
import { maySeeListing } from '../../../platform/use-cases/listings/listings.js';
import { maySeeReclassification } from '../../../platform/use-cases/reclassifications/reclassifications.js';
import { findDelivery, findWebhook } from '../../../platform/webhooks/webhooks.js';
import type { Context } from '../../context/context.js';
import { parseGlobalId, type NodeKind } from '../../conventions/global-id.js';
import { NodeType } from '../../conventions/node.js';
import { Requires, requireScope } from '../../conventions/requires.js';
import { parseTrial } from '../../../platform/use-cases/experiments/trials.js';

interface Finder {
  readonly scopes: readonly Scope[];
  readonly find: (context: Context, id: number) => Promise<object | null>;
}

async function findListing({ loaders, viewer }: Context, id: number) {
  const listing = await loaders.listing.load(id);
  return listing && maySeeListing(viewer, listing) ? listing : null;
}

/** A listing's predictions and feedback are visible only to keys that act for the listing's account. */
async function ifOwn({ loaders, viewer }: Context, loading: Promise<{ listingId: number } | null>) {
  const row = await loading;
  const listing = row && (await loaders.listing.load(row.listingId));
  return listing && actsFor(viewer, listing.accountId) ? row : null;
}

async function findReclassification({ loaders, viewer }: Context, id: number) {
  const row = await loaders.reclassification.load(id);
  return row && maySeeReclassification(viewer, row) ? row : null;
}

/** Finding an object by id needs the same scopes as the query that lists objects of its kind. */
const FINDERS: Record<NodeKind, Finder> = {
  Account: { scopes: ['MANAGE'], find: ({ loaders }, id) => loaders.account.load(id) },
  ApiKey: { scopes: ['ADMIN'], find: ({ loaders }, id) => loaders.apiKey.load(id) },
  Category: { scopes: ['BROWSE', 'ANALYZE'], find: ({ loaders }, id) => loaders.category.load(id) },
  Corpus: { scopes: ['BROWSE', 'ANALYZE'], find: ({ loaders }, id) => loaders.corpus.load(id) },
  Document: { scopes: ['ANALYZE'], find: ({ loaders }, id) => loaders.document.load(id) },
  Experiment: { scopes: ['ANALYZE'], find: ({ loaders }, id) => loaders.experiment.load(id) },
  Feedback: { scopes: ['SUBMIT'], find: (context, id) => ifOwn(context, context.loaders.feedback.load(id)) },
  Job: { scopes: ['SUBMIT'], find: ({ database, viewer }, id) => findJob(database.read, viewer, id) },
  Listing: { scopes: ['BROWSE', 'SUBMIT'], find: findListing },
  Model: { scopes: ['ANALYZE'], find: ({ loaders }, id) => loaders.model.load(id) },
  Prediction: {
    scopes: ['SUBMIT'],
    find: (context, id) => ifOwn(context, context.loaders.prediction.load(id)),
  },
  Reclassification: { scopes: ['SUBMIT'], find: findReclassification },
  Rule: { scopes: ['MANAGE'], find: ({ loaders }, id) => loaders.rule.load(id) },
  Taxonomy: { scopes: ['BROWSE', 'ANALYZE'], find: ({ loaders }, id) => loaders.taxonomy.load(id) },
  Trial: {
    scopes: ['ANALYZE'],
    find: ({ loaders }, id) => loaders.trial.load(id).then((row) => row && parseTrial(row)),
  },
  Vocabulary: { scopes: ['ANALYZE'], find: ({ loaders }, id) => loaders.vocabulary.load(id) },
  Webhook: { scopes: ['SUBMIT'], find: ({ database, viewer }, id) => findWebhook(database.read, viewer, id) },
  WebhookDelivery: {
    scopes: ['SUBMIT'],
    find: ({ database, viewer }, id) => findDelivery(database.read, viewer, id),
  },
};

@Resolver()
export class NodeQueries {
  @Requires('BROWSE', 'SUBMIT', 'ANALYZE')
  @Query(() => NodeType, {
    nullable: true,
    description:
      'The object with the given id. Null if no object has this id. The key also needs a scope that can list objects of that type.',
  })
  async node(
    @Arg('id', () => ID, { description: 'The id of an object of any type.' }) globalId: string,
    @Ctx() context: Context,
  ) {
    const parsed = parseGlobalId(globalId);
    if (!parsed) return null;
    const { scopes, find } = FINDERS[parsed.kind];
    requireScope(context.viewer, scopes, `Reading this ${parsed.kind}`);
    const row = await find(context, parsed.id);
    return row && { ...row, __typename: parsed.kind };
  }
}
