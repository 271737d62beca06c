export { abortChildren, Child, type ChildOptions } from './child';
export { freePort, isPortFree } from './free-port';
export { KafkaNode, LocalKafka, type KafkaOptions } from './kafka';
export { resolveJars } from './maven-jars';
export { PACKAGE_ROOT } from './package-root';
export { LocalPostgres, type PostgresOptions } from './postgres';
export { type Stack, startStack, startTemporaryStack } from './stack';
export { step } from './progress';
export { CACHE_DIR, copiesOf } from './programs';
