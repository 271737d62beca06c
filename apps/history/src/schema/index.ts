import { History1798150000004 } from './1798150000004-history';
import { AttemptShaping1798400000801 } from './1798400000801-attempt-shaping';

export const migrations = [History1798150000004, AttemptShaping1798400000801];
