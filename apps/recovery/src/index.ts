export { RecoveryModule } from './recovery.module';
export { rebuildHealth } from './health/rebuild-health';
export { repair } from './repair/repair';
