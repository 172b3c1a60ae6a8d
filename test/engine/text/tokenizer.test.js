import { describe, expect, it } from 'vitest';
import { Tokenizer } from '../../../dist/engine/text/tokenizer.js';

function wordsOf(text) {
  const tokenizer = new Tokenizer();
  const words = [];
  for (tokenizer.open(text); tokenizer.next();) words.push(tokenizer.word());
  return words;
}

describe('the tokenizer', () => {
  it.each([
    ['Fiets, 28-inch (z.g.a.n.)', ['fiets', '28', 'inch', 'z', 'g', 'a', 'n']],
    ['Продам ВЕЛОСИПЕД', ['продам', 'велосипед']],
    ['पुरानी साइकिल', ['पुरानी', 'साइकिल']],
    ['iPhone用ケースを売ります', ['iphone', '用ケースを売ります']],
    ['€50 🚲🚲', ['€', '50', '🚲', '🚲']],
    ["men's auto’s l'hôtel", ['mens', 'autos', 'l', 'hôtel']],
    ['a\0b \ud83d c', ['a', 'b', 'c']],
    [' \n\t…!', []],
  ])('splits %j', (text, words) => {
    expect(wordsOf(text)).toEqual(words);
  });

  it.each([
    ['café', 'cafe\u0301'],
    ['ｉＰｈｏｎｅ　１２', 'iphone 12'],
    ['koel\u00adkast', 'koelkast'],
    ['ガス', 'ｶﾞｽ'],
  ])('reads %j and %j alike', (one, other) => {
    expect(wordsOf(one)).toEqual(wordsOf(other));
  });
});
