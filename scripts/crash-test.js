// `npm run test:crashes -- [KILLS] [SEED]` runs the long form of the crash test.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { crashRepeatedly } from '../test/support/crashes.js';

const [kills = 50, seed = Date.now() % 1e6] = process.argv.slice(2).map(Number);
const folder = mkdtempSync(join(tmpdir(), 'pigeonhole-crashes-'));
console.log(`Seed ${seed}. After a failure, the data stays in ${folder}.`);
let count = 0;
const writes = await crashRepeatedly(folder, {
  kills,
  seed,
  onKill: (moment) => console.log(`${++count}: ${moment}`),
});
rmSync(folder, { recursive: true });
console.log(`${count} kills. All ${writes} acknowledged listings are there, and every job finished once.`);
