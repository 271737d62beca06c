// The programs that each suite runs, which its command installs when they are missing.
// For a version that apt lacks, a test calls `condaBin('postgresql=18')` from #surehook/local.
const { spawnSync } = require('node:child_process');
const { PS, RABBITMQ, SERVER_PROGRAMS } = require('#surehook/local');

/** A command and its package, which has the command's own name for each installer that `packages` leaves out. */
const program = (name, packages) => ({ name, 'apt-get': name, brew: name, micromamba: name, ...packages });

const POSTGRES_CLIENT = { 'apt-get': 'postgresql-client', brew: 'libpq', micromamba: 'postgresql' };
const PROMETHEUS = { 'apt-get': 'prometheus', brew: 'prometheus', micromamba: 'prometheus' };

const EVERY_SUITE = [
  // Even where containers or the environment provide the shared servers, some tests start and stop their own.
  ...SERVER_PROGRAMS,
  program('curl'),
  program('git'),
  program('kcat'),
  program('nginx'),
  program('openssl'),
  program('pg_dump', POSTGRES_CLIENT),
  program('prlimit', { 'apt-get': 'util-linux', brew: 'util-linux', micromamba: 'util-linux' }),
  program('psql', POSTGRES_CLIENT),
  PS,
];

const CHROMIUM = { name: 'chromium', 'apt-get': 'chromium' };

const PYTHON = program('python3', {
  'apt-get': 'python3-venv',
  micromamba: 'python',
  // Debian's Python cannot make a virtual environment without this second package.
  isInstalled: () => spawnSync('python3', ['-c', 'import ensurepip']).status === 0,
});

const PROGRAMS = {
  default: [...EVERY_SUITE, CHROMIUM, program('promtool', PROMETHEUS)],
  slow: [...EVERY_SUITE, CHROMIUM, RABBITMQ, program('prometheus'), PYTHON],
  interop: [
    ...EVERY_SUITE,
    { name: 'firefox-esr', 'apt-get': 'firefox-esr' },
    program('go', { 'apt-get': 'golang-go' }),
    program('javac', { 'apt-get': 'default-jdk-headless', brew: 'openjdk@21', micromamba: 'openjdk' }),
    program('mvn', { 'apt-get': 'maven', brew: 'maven', micromamba: 'maven' }),
    program('pgbouncer'),
    PYTHON,
  ],
};

module.exports = { PROGRAMS };
