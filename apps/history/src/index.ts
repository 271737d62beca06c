export { HistoryModule } from './history.module';
export { type Audit, audit } from './audit/audit';
export { rebuildLog } from './projection/rebuild-log';
