import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { projectRoot } from './run-node.js';

/** schema.prisma, for one provider. */
export function schemaFor(provider) {
  const schema = readFileSync(join(projectRoot, 'prisma/schema.prisma'), 'utf8');
  if (provider === 'sqlite') return schema;
  return (
    schema
      .replace('provider = "sqlite"', `provider = "${provider}"`)
      .replace('../src/platform/database/generated', '../src/platform/database/postgres/generated')
      // Such a comment has the form that its line takes on PostgreSQL.
      .replace(/^.*\/\/ postgresql: /gm, '  ')
      // PostgreSQL's default, jsonb, would put an object's keys in another order than SQLite does.
      .replace(/^ +\w+ +Json\??( +@map\(.*\))?$/gm, '$& @db.Json')
  );
}
