const suites = {
  default: ['<rootDir>/{apps,libs,tools}/**/*.test.ts', '!**/*.{slow,interop}.test.ts'],
  slow: ['<rootDir>/{apps,libs,tools}/**/*.slow.test.ts'],
  interop: ['<rootDir>/{apps,libs,tools}/**/*.interop.test.ts'],
};

module.exports = {
  testMatch: suites[process.env.SUITE ?? 'default'],
  testTimeout: 120_000,
  // Tests mostly wait on other processes, so even two cores keep two files busy.
  maxWorkers: Math.max(2, Math.floor(require('node:os').availableParallelism() / 2)),
  maxConcurrency: 20,
  reporters: ['default', '<rootDir>/scripts/jest/totals-reporter.js'],
  globalSetup: '<rootDir>/scripts/jest/start-servers.js',
  globalTeardown: '<rootDir>/scripts/jest/stop-servers.js',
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
