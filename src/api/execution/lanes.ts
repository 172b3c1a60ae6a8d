// Which fields may be resolved where. Anything that is not listed here counts as long work, so a new field is safe until
// someone has shown that it is quick.
import { fullAllowance, type Context } from '../context/context.js';
import { Meter } from '../context/meter.js';

/**
 * `serving`: on the serving thread, from memory. `brief`: on the thread for storefronts' reads, which only look up rows by
 * an index. `long`: on the pool of threads for everything else.
 */
export type Lane = 'serving' | 'brief' | 'long';

/** A type's name stands for all its fields. */
const names = (list: string) => new Set(list.trim().split(/\s+/));

const IN_MEMORY = names(`
  Query.classify Query.classifyBatch Classification Suggestion Translation Model.id Model.name Model.version
  Rule.id Rule.name Rule.action
  Category.id Category.name Category.path Category.slug Category.externalId Category.assignable Category.retired
  Category.parent Category.ancestors Category.translations Category.description Category.synonyms`);

const BY_INDEX = names(`
  Query.taxonomy Query.taxonomies Query.listing Query.node Query.job Query.viewer Node Viewer PageInfo Translation
  Taxonomy TaxonomyConnection TaxonomyEdge Category CategoryConnection CategoryEdge Listing ListingConnection ListingEdge
  Job`);

/** A field for which `@Cost` declares work is long, whatever this says. */
export const FIELDS_BY_LANE = { serving: IN_MEMORY, brief: BY_INDEX };

/** A query that turns out to need more than this is stopped, and starts again as long work. */
const ALLOWANCES = {
  serving: { points: 2000, characters: 2 ** 18 },
  brief: { points: 20_000, characters: 2 ** 21 },
};

export function meterFor(lane: keyof typeof ALLOWANCES, context: Context): Meter {
  const [own, full] = [ALLOWANCES[lane], fullAllowance(context)];
  return new Meter({
    points: Math.min(own.points, full.points),
    characters: Math.min(own.characters, full.characters),
  });
}
