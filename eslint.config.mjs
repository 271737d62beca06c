import js from '@eslint/js';
import nx from '@nx/eslint-plugin';
import reactHooks from 'eslint-plugin-react-hooks';
import ts from 'typescript-eslint';
import sqlBoundaries from './tools/lint/sql-boundaries.mjs';

const PLUMBING = ['domain', 'runtime', 'postgres', 'kafka'];
const PIPELINE = [...PLUMBING, 'topics', 'sources', 'outbox', 'ledger', 'transform'];
const API = [...PIPELINE, 'http', 'catalog'];

/** By the tags in each project.json. */
const mayImport = {
  domain: [],
  catalog: [],
  transform: ['domain'],
  sdk: [],
  'svix-translation': ['domain'],
  browser: ['sdk'],
  runtime: ['domain'],
  postgres: ['domain', 'runtime'],
  kafka: ['runtime'],
  processes: ['domain', 'runtime'],
  sources: ['domain', 'runtime'],
  topics: ['domain', 'runtime', 'kafka'],
  outbox: [...PLUMBING, 'topics', 'sources'],
  http: ['domain', 'runtime'],
  ledger: [...PLUMBING, 'topics'],
  local: [],
  'pipeline-service': PIPELINE,
  'api-service': API,
  // A client of the API: it may reach no store.
  'svix-api': ['domain', 'runtime', 'http', 'sdk', 'svix-translation'],
  server: [...API, 'processes', 'pipeline-service', 'api-service', 'svix-api'],
  cli: [...API, 'processes', 'local', 'sdk', 'svix-translation', 'pipeline-service', 'api-service', 'server'],
  testing: [...PLUMBING, 'local'],
  tools: [...API, 'local', 'sdk', 'testing', 'server'],
};

const depConstraints = Object.entries(mayImport).map(([sourceTag, onlyDependOnLibsWithTags]) => ({
  sourceTag,
  onlyDependOnLibsWithTags,
  ...(sourceTag === 'domain' && { allowedExternalImports: ['zod', 'ipaddr.js'] }),
}));

export default ts.config(
  { ignores: ['**/dist', '.nx', '.surehook'] },
  js.configs.recommended,
  ts.configs.recommended,
  { files: ['**/*.{js,mjs,cjs}'], rules: { 'no-undef': 'off', '@typescript-eslint/no-require-imports': 'off' } },
  { files: ['apps/portal/**/*.{ts,tsx}'], ...reactHooks.configs.flat.recommended },
  {
    files: ['{apps,libs}/*/src/**/*.{ts,tsx}', 'tools/**/*.ts'],
    ignores: ['**/*.test.ts', 'apps/e2e/**'],
    plugins: { '@nx': nx },
    rules: {
      '@nx/enforce-module-boundaries': ['error', { depConstraints, checkDynamicDependenciesExceptions: ['#'] }],
      '@typescript-eslint/explicit-module-boundary-types': 'error',
    },
  },
  {
    // kafkajs has had no release since 2023, so one library holds all that would need replacing.
    files: ['{apps,libs,tools}/**/*.ts'],
    ignores: ['libs/kafka/**'],
    rules: { 'no-restricted-imports': ['error', 'kafkajs'] },
  },
  {
    files: ['apps/portal/**/*.tsx'],
    rules: {
      'no-restricted-imports': [
        'error',
        { name: '@tanstack/react-query', importNames: ['useMutation'], message: 'useAction submits only once.' },
      ],
    },
  },
  {
    // Events come by Kafka too, so the way from an input to the store must not lean on HTTP.
    files: [
      'apps/ingest/src/{accept,catalog,topics}/**/*.ts',
      'apps/ingest/src/*.ts',
      'apps/ingest/src/cloudevents/cloudevent.ts',
    ],
    rules: {
      'no-restricted-imports': [
        'error',
        'kafkajs',
        { name: '#surehook/http', message: 'Kafka input shares this code.' },
      ],
    },
  },
  {
    files: ['{apps,libs}/*/src/**/*.ts'],
    ignores: ['libs/ledger/**', 'apps/e2e/**', '**/schema/**', '**/*.test.ts'],
    plugins: { surehook: { rules: { 'sql-boundaries': sqlBoundaries } } },
    rules: { 'surehook/sql-boundaries': 'error' },
  },
);
