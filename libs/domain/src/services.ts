export const SERVICES = ['control', 'ingest', 'relay', 'delivery', 'scheduler', 'history', 'recovery'] as const;
export type ServiceName = (typeof SERVICES)[number];
