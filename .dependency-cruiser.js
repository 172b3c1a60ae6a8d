// Imports run one way. docs/architecture.md says what belongs in each folder.
import { readdirSync } from 'node:fs';

/**
 * The parts of each folder that has subfolders. A part may import only the parts before it.
 * `*` stands for the folder's own files that are not listed by name.
 */
const ORDER = {
  src: 'engine formats platform api cli * console',

  'src/engine':
    'base wasm text settings features learners training-set evaluation kinds names model serving training tuning analysis *',
  'src/engine/wasm': 'assembly *',
  'src/engine/features': 'matrix terms weighting extraction *',
  'src/engine/learners': 'svm dense baselines multiclass logit *',
  'src/engine/kinds': 'answers.ts meaning kind.ts single-label multi-label *',
  'src/engine/kinds/single-label': 'hierarchy scoring fusion *',
  'src/engine/model': 'model.ts stored *',

  'src/formats': 'base streams tables rows shops documents fill taxonomy libsvm encoders *',
  'src/formats/encoders': 'files network process *',

  'src/platform': 'base database access rules webhooks caches jobs use-cases workers *',
  'src/platform/database': 'search-entries * search sqlite postgres open-database.ts',
  'src/platform/use-cases':
    'taxonomies rules corpora labelling models retraining evaluations experiments listings predictions monitoring ' +
    'search feedback reclassifications tree-edits',

  'src/api': 'context conventions types arguments resolvers query-limits execution threads http *',
  'src/api/resolvers':
    'access jobs webhooks taxonomies rules corpora evaluations models vocabularies comparisons experiments classification ' +
    'listings search predictions feedback reclassifications monitoring nodes',

  'src/cli': 'flags terminal steps commands usage *',

  'src/console': 'client parts files plots views shell styles *',
  'src/console/views':
    'try fill corpora taxonomies models experiments listings review drift jobs webhooks keys',
};

/** The files at the root of a layer are its entry points. */
const MOST_ROOT_FILES = 8;
const LAYERS = ['engine', 'formats', 'platform', 'api', 'cli', 'console'].map((layer) => `src/${layer}`);

const entriesOf = (folder) =>
  readdirSync(folder, { withFileTypes: true }).filter(({ name }) => name !== 'generated');

/** Also stops at a folder that `ORDER` leaves out, since no rule would apply to it. */
function orderRules(folder) {
  const entries = entriesOf(folder);
  const subfolders = entries.filter((entry) => entry.isDirectory()).map(({ name }) => name);
  const files = entries.filter((entry) => entry.isFile()).map(({ name }) => name);
  if (LAYERS.includes(folder) && files.length > MOST_ROOT_FILES)
    throw new Error(`${folder} has ${files.length} files at its root; the limit is ${MOST_ROOT_FILES}.`);
  if (subfolders.length === 0) return [];
  const parts = ORDER[folder]?.split(' ') ?? [];
  const unnamedFiles = files.filter((name) => !parts.includes(name));
  const unlisted = [...subfolders, ...(unnamedFiles.length > 0 ? ['*'] : [])].filter(
    (part) => !parts.includes(part),
  );
  if (unlisted.length > 0) throw new Error(`Add ${unlisted.join(', ')} to ORDER['${folder}'].`);
  const patternOf = (part) => `^${folder}/(${part === '*' ? unnamedFiles.join('|') : part})(/|$)`;
  const rules = parts.slice(0, -1).map((part, at) => ({
    name: `${folder}/${part} imports only the parts before it`,
    severity: 'error',
    from: { path: patternOf(part) },
    to: { path: parts.slice(at + 1).map(patternOf) },
  }));
  return [...rules, ...subfolders.flatMap((name) => orderRules(`${folder}/${name}`))];
}

const SERVER_PACKAGES = 'graphql[^/]*|type-graphql|@apollo|fastify|dataloader';
const DATABASE_PACKAGES = '@prisma|@libsql|pg';

const forbid = (name, from, to) => ({ name, severity: 'error', from, to });

export default {
  forbidden: [
    ...orderRules('src'),
    forbid(
      'other layers use the engine through the files at its root',
      { pathNot: '^src/engine/' },
      { path: '^src/engine/[^/]+/' },
    ),
    forbid(
      'the library needs no database and no server',
      { path: '^src/index' },
      { path: '^src/(?!engine/|formats/)' },
    ),
    forbid(
      'only the encoders know the hub and the runtime',
      { pathNot: '^src/formats/encoders/' },
      { path: 'node_modules/(@huggingface|onnxruntime[^/]*)/' },
    ),
    forbid(
      'the console is a client of the API',
      { path: '^src/console/', pathNot: 'vite.config' },
      { path: '^src/(?!console/)' },
    ),
    forbid(
      'each view of the console stands alone, and shared code goes into parts or plots',
      { path: '^src/console/views/([^/]+)/' },
      { path: '^src/console/views/', pathNot: '^src/console/views/$1/' },
    ),
    forbid('the console runs in a browser', { path: '^src/console/' }, { dependencyTypes: ['core'] }),
    forbid(
      'only the API and the commands know GraphQL and HTTP',
      { path: '^src/(engine|formats|platform)/' },
      { path: `node_modules/(${SERVER_PACKAGES})/` },
    ),
    forbid(
      'only the platform knows the database',
      { pathNot: '^src/platform/' },
      { path: `node_modules/(${DATABASE_PACKAGES})/` },
    ),
    forbid('no file imports itself through others', { path: '^src/engine/' }, { circular: true }),
    forbid('every import is found', {}, { couldNotResolve: true, path: '^[.]', pathNot: '/generated/' }),
  ],
  options: {
    // An import of a type binds two folders as much as any other.
    tsPreCompilationDeps: true,
    doNotFollow: { path: 'node_modules' },
    exclude: { path: '^src/.*/generated/' },
    enhancedResolveOptions: { exportsFields: ['exports'], conditionNames: ['import', 'node', 'default'] },
  },
};
