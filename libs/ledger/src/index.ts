export * from './audit/find-missing';
export * from './audit/confirm-missing';
export * from './audit/overdue';
export * from './audit/pipeline';
export * from './audit/suspect';
export * from './audit/unheard';
export { migrations } from './schema';
