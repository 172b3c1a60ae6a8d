import { hash, randomBytes } from 'node:crypto';
import { cleanName } from '../../formats/names.js';
import { rowsOf } from '../database/collection.js';
import type { Database, Transaction } from '../database/database.js';
import type { ApiKey } from '../database/generated/client.js';
import { found, PlatformError } from '../errors.js';
import { freeName } from '../free-name.js';
import { ensureOperatorAccount } from './accounts.js';
import { type Scope, SCOPES } from './scopes.js';

const SECRET_BYTES = 32;
const HINT_LENGTH = 4;

/** A secret is 256 random bits, so a fast hash without salt is as safe as a slow one. */
export function hashSecret(secret: string): string {
  return hash('sha256', secret);
}

export function scopesOf(apiKey: ApiKey): Scope[] {
  return apiKey.scopes as Scope[];
}

async function createOwnAccount(transaction: Transaction, keyName: string) {
  const name = await freeName(keyName, (name) => transaction.account.findUnique({ where: { name } }));
  return transaction.account.create({ data: { name } });
}

export async function createApiKey(
  database: Database,
  input: { name: string; scopes: readonly Scope[]; accountId?: number },
): Promise<{ apiKey: ApiKey; secret: string }> {
  const name = cleanName(input.name, 'name');
  const scopes = SCOPES.filter((scope) => input.scopes.includes(scope));
  if (scopes.length === 0)
    throw new PlatformError('INVALID_INPUT', 'A key needs at least one scope.', 'scopes');

  const secret = `ph_${randomBytes(SECRET_BYTES).toString('base64url')}`;
  const apiKey = await database.write(async (transaction) => {
    const account =
      input.accountId === undefined
        ? await createOwnAccount(transaction, name)
        : found(
            await transaction.account.findUnique({ where: { id: input.accountId } }),
            'account',
            'accountId',
          );
    return transaction.apiKey.create({
      data: {
        accountId: account.id,
        name,
        scopes,
        secretHash: hashSecret(secret),
        hint: secret.slice(-HINT_LENGTH),
      },
    });
  });
  return { apiKey, secret };
}

/** Creates a key for whoever starts the server, and returns its secret. */
export async function createOperatorKey(
  database: Database,
  name: string,
  scopes: readonly Scope[],
): Promise<string> {
  const { id: accountId } = await ensureOperatorAccount(database);
  return (await createApiKey(database, { name, scopes, accountId })).secret;
}

export function listApiKeys(database: Database) {
  return rowsOf<ApiKey, object>(database.read.apiKey, {}, 'asc');
}

export async function hasAdminKey(database: Database): Promise<boolean> {
  return (await database.read.apiKey.findMany()).some((apiKey) => scopesOf(apiKey).includes('ADMIN'));
}

export async function deleteApiKey(database: Database, id: number): Promise<void> {
  await database.write(async (transaction) => {
    found(await transaction.apiKey.findUnique({ where: { id } }), 'key');
    await transaction.apiKey.delete({ where: { id } });
  });
}
