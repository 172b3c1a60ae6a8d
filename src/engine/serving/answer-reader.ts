import { startsWith } from '../base/lists.js';
import { JUDGED_RANKS, type ScoredCategory } from '../evaluation/outcome.js';
import type { Placement } from '../evaluation/placement.js';
import { EMPTY_TEXT, EXCLUDED_CATEGORY, NO_KNOWN_TERMS, type Answers } from '../kinds/answers.js';
import { kindOf } from '../kinds/choose-kind.js';
import { machineCategoryCount, type Model } from '../model/model.js';
import { basesIn, isMeasured } from './answer-basis.js';
import type { Cutoffs } from './answer-options.js';
import type { Abstention, AnswerOptions, Classification, Suggestion } from './classification.js';

const ABSTENTIONS: Readonly<Record<number, Abstention>> = {
  [EMPTY_TEXT]: 'EMPTY_TEXT',
  [NO_KNOWN_TERMS]: 'NO_KNOWN_TERMS',
  [EXCLUDED_CATEGORY]: 'EXCLUDED_CATEGORY',
};

function abstain(abstention: Abstention, suggestions: readonly Suggestion[] = []): Classification {
  return { category: null, probability: null, abstention, fallback: null, suggestions };
}

/** Turns ranked category numbers into what a caller gets: paths, and an abstention where a cutoff is not reached. */
export class AnswerReader {
  private readonly testedCount: number;

  constructor(
    private readonly model: Model,
    private readonly placement: Placement,
    private readonly cutoffs: Cutoffs,
    private readonly options: AnswerOptions & { readonly top: number },
  ) {
    this.testedCount = machineCategoryCount(model) || model.categories.length;
  }

  readAll(answers: Answers): Classification[] {
    const results: Classification[] = [];
    for (let slot = 0; slot < answers.categories.length; slot += answers.top) {
      const answer = this.read(answers, slot);
      const whole = answers.assigned ? this.withAssigned(answer, answers.assigned[results.length]) : answer;
      results.push(this.model.names ? this.withBasis(whole) : whole);
    }
    return results;
  }

  private read(answers: Answers, slot: number): Classification {
    const first = answers.categories[slot];
    if (first < 0) return abstain(ABSTENTIONS[first]);
    const suggestions: Suggestion[] = [];
    for (
      let at = slot;
      at < slot + Math.min(answers.top, this.options.top) && answers.categories[at] >= 0;
      at++
    ) {
      suggestions.push({
        category: this.placement.paths[answers.categories[at]],
        probability: this.model.supportsProbabilities ? answers.probabilities[at] : null,
      });
    }
    const { category, probability } = suggestions[0];
    const abstention = probability === null ? null : this.abstentionAt(probability, first);
    if (!abstention) return { category, probability, abstention, fallback: null, suggestions };
    return { ...abstain(abstention, suggestions), fallback: this.fallback(answers, slot) };
  }

  private withBasis(answer: Classification): Classification {
    const bases = basesIn(this.model, this.placement);
    const based = (each: Suggestion): Suggestion => ({ ...each, basis: bases.get(each.category) });
    const suggestions = answer.suggestions.map(based);
    const basis = suggestions.at(0)?.basis ?? null;
    const categories = answer.categories?.map(based);
    return {
      ...answer,
      basis,
      measured: isMeasured(this.model, basis),
      suggestions,
      ...(categories && { categories }),
    };
  }

  private abstentionAt(probability: number, category: number): Abstention | null {
    const { minProbability, minForTarget } = this.cutoffs;
    // No held-out document had a category that the machines lack.
    const isUntested = this.options.targetPrecision !== undefined && category >= this.testedCount;
    if (minForTarget === Infinity || isUntested) return 'UNSUPPORTED_PRECISION';
    if (probability < minForTarget) return 'BELOW_TARGET_PRECISION';
    return probability < minProbability ? 'LOW_PROBABILITY' : null;
  }

  private fallback({ top, categories, probabilities }: Answers, slot: number): Suggestion | null {
    const suggestions = Array.from({ length: Math.min(top, JUDGED_RANKS) }, (_, rank): ScoredCategory => [
      categories[slot + rank],
      probabilities[slot + rank],
    ]).filter(([category]) => category >= 0);
    const safe = kindOf(this.model.settings)
      .fallbackBranches(suggestions, this.placement.paths)
      .find(
        ({ path, probability }) =>
          probability >= this.cutoffs.minFallbackProbability &&
          (this.options.within?.some((branch) => startsWith(path, branch)) ?? true),
      );
    return safe ? { category: safe.path, probability: safe.probability } : null;
  }

  private withAssigned(
    answer: Classification,
    assigned: readonly ScoredCategory[] | undefined,
  ): Classification {
    if (assigned?.length === 0) return { ...abstain('NO_TOPIC', answer.suggestions), categories: [] };
    const categories = (assigned ?? [])
      .filter(([topic, probability]) => !this.abstentionAt(probability, topic))
      .map(([topic, probability]) => ({ category: this.placement.paths[topic], probability }));
    return { ...answer, categories };
  }
}
