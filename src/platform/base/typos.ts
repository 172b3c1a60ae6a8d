/** Whether one letter more, less or other, or two letters swapped, turn one word into the other. Equal words count. */
export function isWithinOneTypo(first: string, second: string): boolean {
  if (Math.abs(first.length - second.length) > 1) return false;
  let at = 0;
  while (at < first.length && first[at] === second[at]) at++;
  const agreeFrom = (inFirst: number, inSecond: number): boolean =>
    first.slice(at + inFirst) === second.slice(at + inSecond);
  const areSwapped = first[at] === second[at + 1] && first[at + 1] === second[at];
  return agreeFrom(1, 1) || agreeFrom(1, 0) || agreeFrom(0, 1) || (areSwapped && agreeFrom(2, 2));
}
