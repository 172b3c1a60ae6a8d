import { execFileSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import type { Measurements } from './measurements.js';

export function outputOf(program: string, args: string[]): string {
  return execFileSync(program, args, { encoding: 'utf8', stdio: ['ignore', 'pipe', 'inherit'] });
}

export function measure<Name extends keyof Measurements>(
  name: Name,
  input: Parameters<Measurements[Name]>[0],
) {
  const script = fileURLToPath(new URL('measurements.js', import.meta.url));
  const output = outputOf(process.execPath, [script, name, JSON.stringify(input)]);
  return JSON.parse(output) as Awaited<ReturnType<Measurements[Name]>>;
}

/** What one classifier did on one data set. The peers' runner prints these as lines of JSON. */
export interface Figures {
  readonly peer: string;
  readonly accuracy: number;
  readonly macroF1: number;
  readonly calibrationError: number | null;
  readonly trainSeconds: number;
  readonly documentsPerSecond: number;
  readonly modelMegabytes: number;
  readonly peakMegabytes: number;
  readonly firstBatchPerSecond?: number;
}

/** A peer that cannot run on the set gives a line without figures, which is left out. */
export function runPeers(runner: string, folder: string, peers: readonly string[]): Figures[] {
  return outputOf(runner, [folder, ...peers])
    .split('\n')
    .filter((line) => line.startsWith('{'))
    .map((line) => JSON.parse(line) as Figures)
    .filter((figures) => 'accuracy' in figures);
}
