import { hash, randomBytes } from 'node:crypto';
import { checkDate } from '../../formats/base/document-fields.js';
import { quote } from '../../formats/base/errors.js';
import { checkLimit } from '../../formats/base/limits.js';
import { cleanName } from '../../formats/base/names.js';
import { rowsOf } from '../database/collection.js';
import type { Database } from '../database/database.js';
import type { ApiKey } from '../database/generated/client.js';
import { found, PlatformError } from '../base/errors.js';
import { MAX_PAGE_SIZE } from '../base/limits.js';
import { accountNamed, addAccount, ensureOperatorAccount } from './accounts.js';
import { audit } from './audit.js';
import { SCOPES, type Limits, type Scope } from './scopes.js';
import { cleanModelName } from '../base/model-name.js';
import { KEY_LIMITS, KEY_SCOPES } from './stored-json.js';

const SECRET_BYTES = 32;
const HINT_LENGTH = 4;

export interface NewKey {
  readonly name: string;
  readonly scopes: readonly Scope[];
  readonly accountId?: number;
  readonly accountName?: string | null;
  readonly expiresAt?: Date | null;
  readonly models?: readonly string[] | null;
  readonly corpora?: readonly string[] | null;
  readonly requestsPerMinute?: number | null;
}

/** A secret is 256 random bits, so a fast hash without salt is as safe as a slow one. */
export function hashSecret(secret: string): string {
  return hash('sha256', secret);
}

export const scopesOf = (apiKey: ApiKey) => KEY_SCOPES.read(apiKey.scopes);
export const limitsOf = ({ limits }: ApiKey) => (limits === null ? null : KEY_LIMITS.read(limits));

export function isValid({ revokedAt, expiresAt }: ApiKey): boolean {
  return revokedAt === null && (expiresAt === null || expiresAt > new Date());
}

/** A name may be meant for something that is yet to be made, so it is allowed. */
async function unknownNameWarnings({ read }: Database, limits?: Limits): Promise<string[]> {
  const query = (names: readonly string[] = []) => ({
    where: { name: { in: [...names] } },
    select: { name: true as const },
  });
  const warn = (noun: string, names: readonly string[] = [], rows: { name: string }[] = []) =>
    names
      .filter((name) => !rows.some((row) => row.name === name))
      .map(
        (name) =>
          `The key is limited to the ${noun} ${quote(name)}, but no ${noun} has that name. Case matters.`,
      );
  return [
    ...warn('model', limits?.models, await read.model.findMany(query(limits?.models))),
    ...warn('corpus', limits?.corpora, await read.corpus.findMany(query(limits?.corpora))),
  ];
}

function cleanLimits({ models, corpora, scopes }: NewKey): Limits | undefined {
  if (!models && !corpora) return undefined;
  if (scopes.includes('ADMIN'))
    throw new PlatformError(
      'INVALID_INPUT',
      'An ADMIN key can make itself any other key, so it cannot be limited.',
      'scopes',
    );
  checkLimit('The key', (models?.length ?? 0) + (corpora?.length ?? 0), 'names', MAX_PAGE_SIZE, 'models');
  return {
    models: models?.map((name) => cleanModelName(name, 'models')) ?? [],
    corpora: corpora?.map((name) => cleanName(name, 'corpora')) ?? [],
  };
}

export async function createApiKey(
  database: Database,
  input: NewKey,
): Promise<{ apiKey: ApiKey; secret: string; warnings: string[] }> {
  const { accountId, accountName, requestsPerMinute } = input;
  if (accountId !== undefined && accountName != null)
    throw new PlatformError('INVALID_INPUT', 'Give either accountId or accountName.', 'accountName');
  const expiresAt = checkDate(input.expiresAt, 'expiresAt');
  const name = cleanName(input.name, 'name');
  const scopes = SCOPES.filter((scope) => input.scopes.includes(scope));
  if (scopes.length === 0)
    throw new PlatformError('INVALID_INPUT', 'A key needs at least one scope.', 'scopes');
  if (expiresAt && expiresAt <= new Date())
    throw new PlatformError('INVALID_INPUT', 'The expiry time must be in the future.', 'expiresAt');
  if ((requestsPerMinute ?? 0) < 0)
    throw new PlatformError('INVALID_INPUT', 'A rate cannot be negative.', 'requestsPerMinute');
  const limits = cleanLimits(input);

  const secret = `ph_${randomBytes(SECRET_BYTES).toString('base64url')}`;
  const apiKey = await database.write(async (transaction) => {
    const account =
      accountId === undefined
        ? await (accountName == null ? addAccount(transaction, name) : accountNamed(transaction, accountName))
        : found(await transaction.account.findUnique({ where: { id: accountId } }), 'account', 'accountId');
    const terms = {
      name,
      scopes: KEY_SCOPES.write(scopes),
      expiresAt,
      requestsPerMinute,
      limits: limits && KEY_LIMITS.write(limits),
    };
    const created = await transaction.apiKey.create({
      data: {
        ...terms,
        accountId: account.id,
        secretHash: hashSecret(secret),
        hint: secret.slice(-HINT_LENGTH),
      },
    });
    await audit(
      transaction,
      'KEY_CREATED',
      created.id,
      `${quote(name)}, with ${scopes.join(', ')}, for ${quote(account.name)}`,
    );
    return created;
  });
  return { apiKey, secret, warnings: await unknownNameWarnings(database, limits) };
}

/** Creates a key for whoever starts the server, and returns its secret. */
export async function createOperatorKey(database: Database, key: Omit<NewKey, 'accountId'>): Promise<string> {
  const { id: accountId } = await ensureOperatorAccount(database);
  return (await createApiKey(database, { ...key, accountId })).secret;
}

export function listApiKeys(database: Database) {
  return rowsOf<ApiKey, object>(database.read.apiKey, {}, 'asc');
}

export async function hasAdminKey(database: Database): Promise<boolean> {
  return (await database.read.apiKey.findMany()).some(
    (key) => isValid(key) && scopesOf(key).includes('ADMIN'),
  );
}

export function revokeApiKey(database: Database, id: number): Promise<ApiKey> {
  return database.write(async (transaction) => {
    const key = found(await transaction.apiKey.findUnique({ where: { id } }), 'key');
    if (key.revokedAt) return key;
    await audit(transaction, 'KEY_REVOKED', id, quote(key.name));
    return transaction.apiKey.update({ where: { id }, data: { revokedAt: new Date() } });
  });
}

export async function deleteApiKey(database: Database, id: number): Promise<void> {
  await database.write(async (transaction) => {
    const { name } = found(await transaction.apiKey.findUnique({ where: { id } }), 'key');
    await audit(transaction, 'KEY_DELETED', id, quote(name));
    await transaction.apiKey.delete({ where: { id } });
  });
}
