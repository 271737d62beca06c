import { History1798150000004 } from './1798150000004-history';
import { AttemptShaping1798400000801 } from './1798400000801-attempt-shaping';
import { HistoryErasureProgress1798400001102 } from './1798400001102-erasure-progress';
import { DeliveriesByReason1798400002610 } from './1798400002610-deliveries-by-reason';
import { FirstAttempts1798400002700 } from './1798400002700-first-attempts';

export const migrations = [
  History1798150000004,
  AttemptShaping1798400000801,
  HistoryErasureProgress1798400001102,
  DeliveriesByReason1798400002610,
  FirstAttempts1798400002700,
];
