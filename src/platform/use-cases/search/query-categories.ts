import type { Services } from '../../caches/services.js';
import { PlatformError } from '../../base/errors.js';
import { RuleBook } from '../../rules/rule-book.js';
import { PRODUCTION, referenceOf, withModel } from '../models/references.js';
import type { TreeSuggestion } from '../predictions/classification.js';
import { classifyTexts } from '../predictions/classify-texts.js';

/** Rules are about listings, not about what people search for. */
const NO_RULES = new RuleBook(null, []);

interface Request {
  readonly taxonomyId: number;
  readonly query: string;
  readonly model?: string | null;
  readonly top: number;
  readonly minProbability: number;
}

/** Without a `model`, the taxonomy's newest version in production is asked, if it has one. */
export async function categoriesOfQuery(services: Services, request: Request): Promise<TreeSuggestion[]> {
  const { taxonomyId, query, top, minProbability } = request;
  const where = { taxonomyId, aliases: { some: { alias: PRODUCTION } } };
  const newest =
    request.model == null
      ? await services.database.read.model.findFirst({ where, orderBy: { id: 'desc' } })
      : null;
  const reference = newest ? referenceOf(newest) : request.model;
  if (reference == null || query.trim() === '') return [];
  return withModel(services.database, reference, async (model) => {
    if (model.taxonomyId !== taxonomyId)
      throw new PlatformError('INVALID_INPUT', 'The model belongs to another taxonomy.', 'model');
    const [answer] = (await classifyTexts(services, model, [query], { top, book: NO_RULES })).answers;
    return answer.suggestions.filter(({ probability }) => (probability ?? 1) >= minProbability);
  });
}
