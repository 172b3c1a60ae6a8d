import { copyFileSync, readFileSync, symlinkSync } from 'node:fs';
import { basename } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { expect, it, onTestFinished } from 'vitest';
import { backUp, restore } from '../../dist/platform/database/sqlite/backups.js';
import { locateDatabase } from '../../dist/platform/database/location.js';
import { openDatabase } from '../../dist/platform/database/open-database.js';
import { newDatabaseUrl, onPostgres, skipWithoutDatabase } from '../support/databases.js';
import { scratchFolder } from '../support/folders.js';

const folder = scratchFolder();
const urls = new Map();
skipWithoutDatabase();

async function open(name) {
  if (!urls.has(name)) urls.set(name, await newDatabaseUrl());
  const database = await openDatabase({ dataFolder: folder.path(name), databaseUrl: urls.get(name) });
  onTestFinished(() => database.close());
  return database;
}

const addAccount = (database, name) => database.write(({ account }) => account.create({ data: { name } }));

it('lets a writer read while it waits for the lock, and write once it is free', async () => {
  const [holder, waiter] = [await open('lock'), await open('lock')];
  await addAccount(waiter, 'first');
  let waiting;
  await holder.write(async ({ account }) => {
    await account.create({ data: { name: 'second' } });
    waiting = addAccount(waiter, 'third');
    await setImmediate();
    expect(await waiter.read.account.count()).toBe(1);
  });
  expect(await waiter.read.account.count({ where: { name: 'second' } })).toBe(1);
  expect(await waiting).toMatchObject({ id: 3 });
});

it('keeps acknowledged writes while others roll back', async () => {
  const database = await open('rollback');
  const writes = Array.from({ length: 20 }, (_, index) =>
    database.write(async ({ account }) => {
      const { name } = await account.create({ data: { name: `${index}` } });
      if (index % 2) throw new Error('Undo this.');
      return name;
    }),
  );
  const acknowledged = (await Promise.allSettled(writes)).flatMap(({ value }) => value ?? []);
  expect(acknowledged).toEqual(['0', '2', '4', '6', '8', '10', '12', '14', '16', '18']);
  // Writes that are asked for together get the lock in any order.
  const stored = (await database.read.account.findMany()).map(({ name }) => name);
  expect(stored.sort()).toEqual(acknowledged.sort());
});

it('shows a snapshot nothing that is written later', async () => {
  const database = await open('snapshot');
  const snapshot = await database.snapshot();
  expect(await snapshot.read.account.count()).toBe(0);
  await addAccount(database, 'later');
  expect(await snapshot.read.account.count()).toBe(0);
  await snapshot.close();
});

it('refuses a database from a later release untouched, and a backup that is damaged', async () => {
  const database = await open('later');
  await database.write(
    (transaction) => transaction.$executeRaw`
      INSERT INTO "_prisma_migrations" ("id", "checksum", "migration_name") VALUES ('1', '1', '9999_future')`,
  );
  await expect(open('later')).rejects.toThrow(/later or different release.*9999_future/);
  if (onPostgres()) return;
  await backUp(database.location.file, folder.path('later.db'));
  const before = readFileSync(folder.path('later.db'));
  await expect(openDatabase({ databaseUrl: `file:${folder.path('later.db')}` })).rejects.toThrow(
    /later or different release.*9999_future/,
  );
  expect(readFileSync(folder.path('later.db')).equals(before)).toBe(true);
  await expect(restore(database.location.file, folder.path('later.db'))).rejects.toThrow(
    /later or different release/,
  );
  await expect(
    restore(database.location.file, folder.write('cut.db', before.subarray(0, 9000))),
  ).rejects.toThrow(/is damaged/);
});

it('refuses a file that is no database, and a URL of another kind without repeating it', async () => {
  const databaseUrl = `file:${folder.write('notes.db', 'These are notes. '.repeat(100))}`;
  await expect(openDatabase({ databaseUrl })).rejects.toThrow(/Cannot use the database .*notes\.db/);
  for (const url of [
    'mysql:secret',
    ...['/', '?', '#'].map((sign) => `postgresql://u:a@secret${sign}b@db/ads`),
  ])
    expect(() => locateDatabase('', url)).toThrow(/^DATABASE_URL must(?!.*secret)/);
});

if (!onPostgres())
  it('uses no version number twice, also for a name that a backup lacks', async () => {
    const database = await open('names');
    await backUp(database.location.file, folder.path('names.db'));
    const data = { name: 'shop', lastVersion: 3 };
    await database.write(({ modelName }) => modelName.create({ data }));
    await restore(database.location.file, folder.path('names.db'), async () => undefined);
    expect(await database.read.modelName.findMany()).toEqual([data]);
  });

if (!onPostgres())
  it('restores the latest writes of a database that is in use, or whose server crashed', async () => {
    const live = await open('live');
    await addAccount(live, 'latest');
    for (const suffix of ['', '-wal'])
      copyFileSync(live.location.file + suffix, folder.path(`crashed.db${suffix}`));
    symlinkSync(live.location.file, folder.path('link.db'));
    for (const source of [live.location.file, folder.path('crashed.db'), folder.path('link.db')]) {
      const target = await open(`from-${basename(source)}`);
      await restore(target.location.file, source, async () => undefined);
      expect(await target.read.account.findMany()).toMatchObject([{ name: 'latest' }]);
    }
  });
