import type { LabelledDocument } from '../../../engine/base.js';
import { categoryIn, isOpen, type Tree } from '../../caches/tree.js';
import type { Reader } from '../../database/database.js';
import { withAttributes } from '../../database/attributes-column.js';

const LISTINGS_PER_QUERY = 2000;

/**
 * Streams the listings of a tree's taxonomy as documents. With `usesReviews`, a listing that a reviewer has filed has
 * that label. Reviewers see doubtful listings first, so no model is measured on those.
 */
export async function* readTrainingListings(
  reader: Reader,
  tree: Tree,
  usesReviews: boolean,
): AsyncGenerator<LabelledDocument> {
  for (let after = 0; ;) {
    const listings = await reader.listing.findMany({
      where: { taxonomyId: tree.taxonomyId, withdrawn: false, id: { gt: after } },
      select: {
        id: true,
        text: true,
        title: true,
        description: true,
        attributes: true,
        categoryId: true,
        filer: true,
        reviewReason: true,
      },
      orderBy: { id: 'asc' },
      take: LISTINGS_PER_QUERY,
    });
    if (listings.length === 0) return;
    after = listings[listings.length - 1].id;
    for (const { text, title, description, attributes, categoryId, ...decision } of listings.map(
      withAttributes,
    )) {
      const isReviewed = usesReviews && decision.filer === 'REVIEWER' && decision.reviewReason === null;
      const category = isReviewed && categoryId !== null && categoryIn(tree, categoryId);
      const labels = category && isOpen(category) ? [category.path] : [];
      yield { text, title, description, attributes, labels, picked: labels.length > 0 ? 'DOUBTFUL' : null };
    }
  }
}
