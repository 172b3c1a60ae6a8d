import { rowsOf } from '../database/collection.js';
import type { Database, Transaction } from '../database/database.js';
import type { AuditEntry, Prisma } from '../database/generated/client.js';

/** The kind of object that each action changes. */
export const AUDITED = {
  MODEL_STORED: 'Model',
  MODEL_DELETED: 'Model',
  ALIAS_MOVED: 'Model',
  ALIAS_DELETED: 'Model',
  THRESHOLDS_CHANGED: 'Model',
  TAXONOMY_CREATED: 'Taxonomy',
  TAXONOMY_CHANGED: 'Taxonomy',
  TAXONOMY_DELETED: 'Taxonomy',
  RULE_CREATED: 'Rule',
  RULE_CHANGED: 'Rule',
  RULE_DELETED: 'Rule',
  SCHEDULE_CHANGED: 'Model',
  WEBHOOK_CREATED: 'Webhook',
  WEBHOOK_DELETED: 'Webhook',
  LISTINGS_ERASED: 'Account',
  KEY_CREATED: 'ApiKey',
  KEY_REVOKED: 'ApiKey',
  KEY_DELETED: 'ApiKey',
} as const;

export type AuditAction = keyof typeof AUDITED;

/** The key that made a change. Both fields are null for a change from the command line. */
export interface Actor {
  readonly keyId: number | null;
  readonly keyName: string | null;
}

const actors = new WeakMap<Transaction, Actor>();

export function actorOf(transaction: Transaction): Actor {
  return actors.get(transaction) ?? { keyId: null, keyName: null };
}

/** The same database, with every write audited under the actor's name. */
export function actingAs(database: Database, { keyId, keyName }: Actor): Database {
  return {
    ...database,
    write: (work) =>
      database.write((transaction) => {
        actors.set(transaction, { keyId, keyName });
        return work(transaction);
      }),
  };
}

/** Records a change in the change's own transaction, so that neither is ever stored without the other. */
export async function audit(
  transaction: Transaction,
  action: AuditAction,
  subjectId: number,
  summary: string,
): Promise<void> {
  await transaction.auditEntry.create({ data: { ...actorOf(transaction), action, subjectId, summary } });
}

export function listAuditEntries({ read }: Database, subject?: { kind: string; id: number }) {
  const actions = Object.entries(AUDITED).flatMap(([action, kind]) => (kind === subject?.kind ? action : []));
  const where = subject ? { subjectId: subject.id, action: { in: actions } } : {};
  return rowsOf<AuditEntry, Prisma.AuditEntryWhereInput>(read.auditEntry, where, 'desc');
}
