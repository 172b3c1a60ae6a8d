import { spawnSync } from 'node:child_process';

/** Whether a program is missing, so that its tests must skip. In CI that is a failure. */
export function lacks(program) {
  const isMissing = spawnSync(program).error !== undefined;
  if (isMissing && process.env.CI) throw new Error(`CI must install ${program}.`);
  return isMissing;
}
