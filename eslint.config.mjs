import js from '@eslint/js';
import nx from '@nx/eslint-plugin';
import reactHooks from 'eslint-plugin-react-hooks';
import ts from 'typescript-eslint';

const mayImport = {
  pure: [],
  sdk: [],
  browser: ['sdk'],
  platform: ['pure', 'platform'],
  local: ['pure', 'platform'],
  service: ['pure', 'platform'],
  cli: ['pure', 'platform', 'local', 'sdk', 'service'],
  testing: ['pure', 'platform', 'local'],
  'black-box': ['pure', 'platform', 'local', 'sdk', 'testing'],
};

const depConstraints = Object.entries(mayImport).map(([sourceTag, onlyDependOnLibsWithTags]) => ({
  sourceTag,
  onlyDependOnLibsWithTags,
  ...(sourceTag === 'pure' && { allowedExternalImports: ['zod', 'ipaddr.js'] }),
}));

export default ts.config(
  { ignores: ['**/dist', '.nx', '.surehook'] },
  js.configs.recommended,
  ts.configs.recommended,
  { files: ['**/*.{js,mjs,cjs}'], rules: { 'no-undef': 'off', '@typescript-eslint/no-require-imports': 'off' } },
  { files: ['apps/portal/**/*.{ts,tsx}'], ...reactHooks.configs.flat.recommended },
  {
    files: ['{apps,libs}/*/src/**/*.{ts,tsx}'],
    ignores: ['**/*.test.ts', 'apps/e2e/**'],
    plugins: { '@nx': nx },
    rules: {
      '@nx/enforce-module-boundaries': ['error', { depConstraints, checkDynamicDependenciesExceptions: ['#'] }],
      '@typescript-eslint/explicit-module-boundary-types': 'error',
    },
  },
  {
    // kafkajs has had no release since 2023, so one library holds all that would need replacing.
    files: ['{apps,libs}/**/*.ts'],
    ignores: ['libs/kafka/**'],
    rules: { 'no-restricted-imports': ['error', 'kafkajs'] },
  },
);
