import { Recovery1798150000005 } from './1798150000005-recovery';

export const migrations = [Recovery1798150000005];
