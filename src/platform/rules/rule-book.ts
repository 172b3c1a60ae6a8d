import { nameKey } from '../../engine/base.js';
import type { Reader } from '../database/database.js';
import { parseRule, type Rule } from '../database/rule-row.js';
import { asksAboutAnswer, prepareRule } from './conditions.js';
import { factsReader, type AnswerFacts, type ListingFacts } from './facts.js';
import { RuleIndex } from './rule-index.js';

/** One version of a taxonomy's rules, ready to be tried. */
export class RuleBook {
  /** The attributes that any rule asks about. */
  readonly attributeNames: readonly string[];
  readonly asksAboutAccounts: boolean;
  readonly #attributeKeys: ReadonlySet<string>;
  readonly #all: RuleIndex;
  readonly #guards: RuleIndex;

  /** `rules` are in their order. */
  constructor(
    readonly version: number | null,
    readonly rules: readonly Rule[],
  ) {
    const prepared = rules.map(prepareRule);
    this.#all = new RuleIndex(prepared);
    this.#guards = new RuleIndex(
      prepared.filter(({ rule }) => rule.action === 'HOLD' && asksAboutAnswer(rule)),
    );
    this.attributeNames = [
      ...new Set(rules.flatMap(({ conditions }) => conditions.attributes.map(({ name }) => name))),
    ];
    this.#attributeKeys = new Set(this.attributeNames.map(nameKey));
    this.asksAboutAccounts = rules.some(({ conditions }) => conditions.accountId !== undefined);
  }

  factsReader() {
    return factsReader(this.#attributeKeys);
  }

  first(listing: ListingFacts, answer: AnswerFacts): Rule | undefined {
    return this.#all.first(listing, answer);
  }

  /** Once a rule has limited the model, the later rules that file or hold are tried on its new answer. */
  firstAfter(limit: Rule, listing: ListingFacts, answer: AnswerFacts): Rule | undefined {
    return this.#all.first(
      listing,
      answer,
      (rule) => rule.position > limit.position && rule.action !== 'LIMIT',
    );
  }

  /** A rule that holds a branch or a probability also guards against an answer that another rule has brought about. */
  guardAgainst(listing: ListingFacts, answer: AnswerFacts): Rule | undefined {
    return this.#guards.first(listing, answer);
  }

  /** With one more rule, which is not stored. */
  with(draft: Rule): RuleBook {
    const rules = [...this.rules, draft];
    return new RuleBook(
      this.version,
      rules.sort((a, b) => a.position - b.position),
    );
  }
}

export async function readRules(reader: Reader, taxonomyId: number): Promise<Rule[]> {
  return (await reader.rule.findMany({ where: { taxonomyId }, orderBy: { position: 'asc' } })).map(parseRule);
}
