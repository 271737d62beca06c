import { Control1798150000001 } from './1798150000001-control';

export const migrations = [Control1798150000001];
