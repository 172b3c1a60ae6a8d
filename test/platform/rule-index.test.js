import fc from 'fast-check';
import { expect, it } from 'vitest';
import { matches, prepareRule } from '../../dist/platform/rules/conditions.js';
import { RuleBook } from '../../dist/platform/rules/rule-book.js';

const small = fc.integer({ min: 1, max: 4 });
const share = fc.constantFrom(0.2, 0.5, 0.8);
const text = fc.constantFrom('a', 'ab', 'a b', 'b', 'b a c', '玩具');
const name = fc.constantFrom('brand', 'size');
const attribute = fc.oneof(
  fc.record({ name, equals: text }),
  fc.record({ name, startsWith: text }),
  fc.record({ name, min: small, max: small }, { requiredKeys: ['name'] }),
);
const conditions = fc.record(
  {
    attributes: fc.array(attribute, { maxLength: 2 }),
    words: fc.array(text, { maxLength: 2 }),
    accountId: small,
    branchId: small,
    minProbability: share,
    belowProbability: share,
  },
  { requiredKeys: ['attributes', 'words'] },
);
const listing = fc.record({ text, attributes: fc.dictionary(name, fc.oneof(text, small)) });
const answer = fc.record({ branchIds: fc.array(small, { maxLength: 3 }), probability: share });

it('finds the rule that trying every rule in order would find', () => {
  let foundCount = 0;
  const property = fc.property(
    fc.array(conditions, { maxLength: 60, size: 'max' }),
    listing,
    small,
    answer,
    (all, input, accountId, said) => {
      const rules = all.map((each, position) => ({ position, action: 'HOLD', conditions: each }));
      const book = new RuleBook(1, rules);
      const facts = book.factsReader()(input, accountId);
      const expected = rules.find((rule) => matches(prepareRule(rule), facts, said));
      foundCount += Number(expected !== undefined);
      expect(book.first(facts, said)).toBe(expected);
    },
  );
  fc.assert(property, { seed: 1, numRuns: 1000 });
  expect(foundCount).toBeGreaterThan(100);
});
