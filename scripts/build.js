import { chmodSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { projectRoot, runNode, runNpm } from './run-node.js';
import { buildStamp } from './stamps.js';

rmSync(join(projectRoot, 'dist'), { recursive: true, force: true });
runNode(['scripts/generate-client.js']);
runNpm(['run', '--silent', 'build:wasm']);
// Types are the business of `npm run typecheck`; skipping them here shortens every first start.
runNode(['node_modules/typescript/bin/tsc', '--noCheck']);
runNode(['scripts/build-graphiql.js']);
runNode(['node_modules/vite/bin/vite.js', 'build', 'src/console']);
chmodSync(join(projectRoot, 'dist/cli/main.js'), 0o755);
buildStamp.write();
