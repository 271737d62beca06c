import { History1798150000004 } from './1798150000004-history';

export const migrations = [History1798150000004];
