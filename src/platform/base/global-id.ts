/** Clients store global ids, so their form must never change. */
export const globalIdOf = (kind: string, id: number): string => `${kind}:${id}`;
