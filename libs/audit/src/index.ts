export * from './find-missing';
export * from './judge';
export * from './overdue';
export * from './pipeline';
export * from './suspect';
export * from './unheard';
