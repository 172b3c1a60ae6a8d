import js from '@eslint/js';
import { defineConfig, globalIgnores } from 'eslint/config';
import reactHooks from 'eslint-plugin-react-hooks';
import globals from 'globals';
import typescript from 'typescript-eslint';

export default defineConfig(
  // AssemblyScript looks like TypeScript, but only its own compiler can parse it.
  globalIgnores(['dist', 'build', 'coverage', 'src/**/generated', 'src/engine/wasm/assembly']),
  js.configs.recommended,
  { languageOptions: { globals: globals.node }, rules: { eqeqeq: ['error', 'always', { null: 'ignore' }] } },
  { files: ['**/*.{ts,tsx}'], extends: [typescript.configs.strict] },
  {
    files: ['src/**/*.{ts,tsx}'],
    extends: [typescript.configs.strictTypeChecked],
    languageOptions: { parserOptions: { projectService: true, tsconfigRootDir: import.meta.dirname } },
    rules: {
      '@typescript-eslint/no-confusing-void-expression': 'off',
      '@typescript-eslint/restrict-template-expressions': [
        'error',
        { allowNumber: true, allowNullish: true },
      ],
    },
  },
  {
    // TypeGraphQL's classes only declare shapes. Resolvers return plain objects.
    files: ['src/api/**'],
    rules: {
      '@typescript-eslint/no-extraneous-class': ['error', { allowEmpty: true }],
      '@typescript-eslint/no-unsafe-class-instance-assignment': 'off',
      // An argument is declared by a parameter, even where another function reads it.
      '@typescript-eslint/no-unused-vars': ['error', { argsIgnorePattern: '^_' }],
    },
  },
  {
    files: ['src/console/**'],
    extends: [reactHooks.configs.flat.recommended],
    rules: {
      'no-restricted-syntax': [
        'error',
        { selector: 'JSXAttribute[name.name="dangerouslySetInnerHTML"]', message: 'Users’ text stays text.' },
      ],
    },
  },
  {
    files: ['test/**'],
    // The console is bundled for a browser, so its modules exist only as source.
    ignores: ['test/console/**'],
    rules: {
      'no-restricted-imports': [
        'error',
        {
          patterns: [
            {
              regex: '^[./]+src/',
              message: 'Tests import the built code in dist/, as worker threads and users do.',
            },
          ],
        },
      ],
    },
  },
  // These files run in a browser, or hand functions to one.
  {
    files: ['test/console/**', 'test/support/browser.js', 'examples/storefront/page.js'],
    languageOptions: { globals: globals.browser },
  },
);
