/** Names are tried this many at a time, since a thousand keys may have been made with one name. */
const NAMES_PER_STATEMENT = 200;

/** Returns the wanted name if it is free, and otherwise the first free one of `name (2)`, `name (3)` and so on. */
export async function freeName(
  wanted: string,
  takenAmong: (names: string[]) => Promise<string[]>,
): Promise<string> {
  for (let first = 1; ; first += NAMES_PER_STATEMENT) {
    const names = Array.from({ length: NAMES_PER_STATEMENT }, (_, at) =>
      first + at === 1 ? wanted : `${wanted} (${first + at})`,
    );
    const taken = new Set(await takenAmong(names));
    const free = names.find((name) => !taken.has(name));
    if (free !== undefined) return free;
  }
}
