import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll } from 'vitest';

/** A folder that lasts as long as the test file. */
export function scratchFolder() {
  const root = mkdtempSync(join(tmpdir(), 'pigeonhole-test-'));
  afterAll(() => rmSync(root, { recursive: true, force: true }));
  const path = (name) => join(root, name);
  return {
    path,
    write(name, content) {
      writeFileSync(path(name), content);
      return path(name);
    },
  };
}
