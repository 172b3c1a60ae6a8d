import { expect, it } from 'vitest';
import { load } from '../../dist/index.js';
import { pigeonhole } from '../support/command.js';
import { scratchFolder } from '../support/folders.js';

const folder = scratchFolder();
const GOOGLE = '536 - Home\n751 - Home > Kettles\n594 - Home > Lamps\n3032 - Home > Rugs\n';

it('resolves ids, paths and names, keeps the ids, and reads the learnt attributes again unasked', async () => {
  const rows = [
    'steel,Boilo,751',
    'steel,Glowo,594.0',
    'tall,Glowo,home > lamps',
    'tall,Boilo,Kettles',
    'big,Glowo,594 - Home > Lamps',
    'lost,Acme,99',
  ];
  const file = folder.write('ads.csv', `title,Maker,category\n${rows.join('\n')}\n`);
  const out = folder.path('ads.model');
  const trained = await pigeonhole([
    'train',
    file,
    '--taxonomy',
    folder.write('google.txt', GOOGLE),
    '--attribute',
    'Maker',
    '--out',
    out,
  ]);
  expect(trained.stdout).toContain('It learnt from the attributes "Maker".');
  expect(trained.stderr).toContain('The taxonomy has no category "99".');
  expect(trained.stderr).toContain('which the model will never choose: 1.');
  expect((await load(out)).categories).toMatchObject([
    { path: ['Home', 'Kettles'], externalId: '751', documentCount: 2 },
    { path: ['Home', 'Lamps'], externalId: '594', documentCount: 3 },
  ]);

  const test = folder.write('new.csv', 'title,maker,category\nsteel,Boilo,751\nsteel,Glowo,594\n');
  expect(JSON.parse((await pigeonhole(['evaluate', out, test, '--json'])).stdout).accuracy).toBe(1);
  expect((await pigeonhole(['classify', out, test, '--out', '-'])).stdout).toMatch(
    /Kettles.*"751"\r?\n.*Lamps.*"594"/,
  );
});

it.each([
  ['a taxonomy that cannot be read', '1 - A\n1 - B', /bad\.txt: Line 2: The id "1"/],
  ['labels of another taxonomy', GOOGLE, /no category "7"\. 2 of the file’s 2 rows/],
])('refuses %s', async (_, taxonomy, message) => {
  const file = folder.write('other.csv', 'title,category\nkettle,7\nlamp,8\n');
  const { stderr } = await pigeonhole([
    'train',
    file,
    '--taxonomy',
    folder.write('bad.txt', taxonomy),
    '--label',
    'category',
    '--dry-run',
  ]);
  expect(stderr).toMatch(message);
});
