const { unitTests } = require('./scripts/jest/unit-tests');

const suite = process.env.SUITE ?? 'default';
const suites = {
  unit: () => unitTests().map((path) => `<rootDir>/${path}`),
  default: () => ['<rootDir>/{apps,libs,tools}/**/*.test.ts', '!**/*.{slow,interop}.test.ts'],
  slow: () => ['<rootDir>/{apps,libs,tools}/**/*.slow.test.ts'],
  interop: () => ['<rootDir>/{apps,libs,tools}/**/*.interop.test.ts'],
};

module.exports = {
  testMatch: suites[suite](),
  testTimeout: 120_000,
  // Tests mostly wait on other processes, so even two cores keep two files busy.
  maxWorkers: Math.max(2, Math.floor(require('node:os').availableParallelism() / 2)),
  // A worker keeps some memory of every file that it has run, and would reach Node's limit in a long suite.
  workerIdleMemoryLimit: '1GB',
  maxConcurrency: 20,
  reporters: ['default', '<rootDir>/scripts/jest/totals-reporter.js'],
  ...(suite !== 'unit' && {
    globalSetup: '<rootDir>/scripts/jest/set-up.js',
    globalTeardown: '<rootDir>/scripts/jest/tear-down.js',
  }),
  modulePathIgnorePatterns: ['/dist/', '/.nx/'],
  moduleNameMapper: {
    '^#surehook/(.*)$': '<rootDir>/libs/$1/src',
    '^#schema/(.*)$': '<rootDir>/apps/$1/src/schema',
    '^#apps/(.*)$': '<rootDir>/apps/$1/src',
  },
  transform: {
    '\\.ts$': [
      '@swc/jest',
      {
        jsc: {
          target: 'es2022',
          parser: { syntax: 'typescript', decorators: true },
          transform: { legacyDecorator: true, decoratorMetadata: true, useDefineForClassFields: false },
        },
      },
    ],
  },
};
