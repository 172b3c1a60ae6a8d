import { createRequire } from 'node:module';
import { defineConfig } from 'vitest/config';

/** With these, `npm test` would take over five minutes on a slow machine. */
const LONG = [
  'test/console/{views,journey,review,curation,operating}.test.js',
  'test/api/encoders.test.js',
  'test/cli/analysis.test.js',
  'test/cli/faults.test.js',
  'test/cli/serve.test.js',
  'test/cli/libsvm.test.js',
  'test/engine/{meaning,methods}.test.js',
  'test/engine/settings/effects.test.js',
  'test/formats/encoders/other-encoders.test.js',
  'test/formats/encoders/download.test.js',
  'test/manual/snippets.test.js',
  'test/manual/storefront-page.test.js',
  'test/platform/label-checks.test.js',
  'test/platform/large-branches.test.js',
];

export default defineConfig({
  // Vite would pick graphql's ES build, while its dependants load the CommonJS one. The two do not mix.
  resolve: { alias: [{ find: /^graphql$/, replacement: createRequire(import.meta.url).resolve('graphql') }] },
  test: {
    // The default leaves a core free, which on two cores doubles the time.
    maxWorkers: '100%',
    // Each file would otherwise load the server's libraries anew. None leaves a mock or a server behind.
    isolate: false,
    // Tests train models and start servers, also on slow machines.
    testTimeout: 120_000,
    hookTimeout: 120_000,
    expect: { poll: { timeout: 30_000 } },
    // The files already fill every core, and threads take longer to start than these corpora take to learn.
    env: { PIGEONHOLE_THREADS: '1' },
    projects: [
      {
        extends: true,
        test: { name: 'sqlite', include: ['test/**/*.test.js'], exclude: ['test/cluster/**', ...LONG] },
      },
      { extends: true, test: { name: 'long', include: LONG } },
      {
        extends: true,
        test: {
          name: 'postgresql',
          include: ['test/{platform,api,cluster}/**/*.test.js', 'test/releases/database.test.js'],
          globalSetup: 'test/support/postgres-setup.js',
        },
      },
    ],
  },
});
