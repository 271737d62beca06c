import { Recovery1798150000005 } from './1798150000005-recovery';
import { HoldLiftedAt1798300000101 } from './1798300000101-hold-lifted-at';

export const migrations = [Recovery1798150000005, HoldLiftedAt1798300000101];
