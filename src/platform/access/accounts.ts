import { nameKey } from '../../engine/base.js';
import { quote } from '../../formats/base/errors.js';
import { cleanName } from '../../formats/base/names.js';
import { rowsOf } from '../database/collection.js';
import type { Database, Reader, Transaction } from '../database/database.js';
import type { Account } from '../database/generated/client.js';
import { parseRule } from '../database/rule-row.js';
import { found, PlatformError, refuseIfUsed } from '../base/errors.js';
import { freeName } from '../base/free-name.js';
import { audit } from './audit.js';

/** The account of `PIGEONHOLE_ADMIN_KEY` and of the keys that `serve` prints. */
const OPERATOR_ACCOUNT = 'operator';

export async function ensureOperatorAccount(database: Database): Promise<Account> {
  const name = OPERATOR_ACCOUNT;
  const existing = await database.read.account.findUnique({ where: { name } });
  return (
    existing ??
    database.write((transaction) =>
      transaction.account.upsert({ where: { name }, create: { name }, update: {} }),
    )
  );
}

/** Names that differ only in case are one name. SQLite cannot compare them so, beyond ASCII. */
async function accountNamesByKey(reader: Reader): Promise<Map<string, string>> {
  const accounts = await reader.account.findMany({ select: { name: true } });
  return new Map(
    [OPERATOR_ACCOUNT, ...accounts.map(({ name }) => name)].map((name) => [nameKey(name), name]),
  );
}

/** If the wanted name is taken, a number is added to it. */
export async function addAccount(transaction: Transaction, wanted: string): Promise<Account> {
  const taken = await accountNamesByKey(transaction);
  const name = await freeName(wanted, (names) =>
    Promise.resolve(names.filter((each) => taken.has(nameKey(each)))),
  );
  return transaction.account.create({ data: { name } });
}

/** Creates the account if there is none of that name. */
export async function accountNamed(transaction: Transaction, given: string): Promise<Account> {
  const wanted = cleanName(given, 'accountName');
  const name = (await accountNamesByKey(transaction)).get(nameKey(wanted)) ?? wanted;
  return transaction.account.upsert({ where: { name }, create: { name }, update: {} });
}

export function createAccount(database: Database, input: { name: string }): Promise<Account> {
  const name = cleanName(input.name, 'name');
  return database.write(async (transaction) => {
    const taken = (await accountNamesByKey(transaction)).get(nameKey(name));
    if (taken !== undefined)
      throw new PlatformError('ALREADY_EXISTS', `There is already an account named ${quote(taken)}.`, 'name');
    return transaction.account.create({ data: { name } });
  });
}

export function listAccounts(database: Database) {
  return rowsOf<Account, object>(database.read.account, {}, 'asc');
}

/** Deletes the account and its keys. */
export async function deleteAccount(database: Database, id: number): Promise<void> {
  await database.write(async (transaction) => {
    const { name } = found(await transaction.account.findUnique({ where: { id } }), 'account');
    if (name === OPERATOR_ACCOUNT) {
      throw new PlatformError(
        'IN_USE',
        "The operator's account is the server's own, and cannot be deleted.",
        'id',
      );
    }
    refuseIfUsed('The account', {
      listings: await transaction.listing.findFirst({ where: { accountId: id } }),
      rules: (await transaction.rule.findMany()).some((row) => parseRule(row).conditions.accountId === id),
    });
    for (const key of await transaction.apiKey.findMany({ where: { accountId: id } }))
      await audit(transaction, 'KEY_DELETED', key.id, `${quote(key.name)}, with its account ${quote(name)}`);
    await transaction.account.delete({ where: { id } });
  });
}
