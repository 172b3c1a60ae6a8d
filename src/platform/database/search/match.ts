// A full-text query, and its spelling for each database. Tokens hold only letters, marks and digits, and are quoted too.
import type { Location } from '../location.js';

export type Match =
  | { readonly token: string; readonly isPrefix?: boolean }
  | { readonly all: readonly Match[] }
  | { readonly any: readonly Match[] }
  | { readonly match: Match; readonly except: Match };

const FTS5 = { quote: '"', prefix: '*', and: ' AND ', or: ' OR ', andNot: ' NOT ' };
const TSQUERY = { quote: "'", prefix: ':*', and: ' & ', or: ' | ', andNot: ' & !' };

export function spellMatch(location: Location, whole: Match): string {
  const { quote, prefix, and, or, andNot } = 'url' in location ? TSQUERY : FTS5;
  function spell(part: Match): string {
    if ('token' in part) return quote + part.token + quote + (part.isPrefix ? prefix : '');
    if ('except' in part) return `(${spell(part.match)}${andNot}${spell(part.except)})`;
    return `(${'all' in part ? part.all.map(spell).join(and) : part.any.map(spell).join(or)})`;
  }
  return spell(whole);
}
