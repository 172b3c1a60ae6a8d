import type { Database } from '../database/database.js';
import { ensureOperatorAccount } from './accounts.js';
import { hashSecret, scopesOf } from './api-keys.js';
import type { Viewer } from './scopes.js';

export type Authenticate = (secret: string) => Promise<Viewer | null>;

/** `adminKey` is never stored, so it stops working as soon as the server starts without it. */
export async function createAuthenticator(database: Database, adminKey?: string): Promise<Authenticate> {
  const operator: Viewer = { accountId: (await ensureOperatorAccount(database)).id, scopes: ['ADMIN'] };
  const adminHash = adminKey && hashSecret(adminKey);
  return async (secret) => {
    const secretHash = hashSecret(secret);
    if (secretHash === adminHash) return operator;
    const apiKey = await database.read.apiKey.findUnique({ where: { secretHash } });
    return apiKey && { accountId: apiKey.accountId, scopes: scopesOf(apiKey) };
  };
}
