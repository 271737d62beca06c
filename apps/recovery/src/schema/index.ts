import { Recovery1798150000005 } from './1798150000005-recovery';
import { HoldLiftedAt1798300000101 } from './1798300000101-hold-lifted-at';
import { DismissedEndpoints1798400000701 } from './1798400000701-dismissed-endpoints';
import { ReplaysWithRetries1798400000800 } from './1798400000800-replays-with-retries';
import { RecoveryErasureProgress1798400001103 } from './1798400001103-erasure-progress';
import { NarrowerReplays1798400002110 } from './1798400002110-narrower-replays';
import { ToldExpiries1798400002402 } from './1798400002402-told-expiries';
import { CountedThrough1798400002710 } from './1798400002710-counted-through';

export const migrations = [
  Recovery1798150000005,
  HoldLiftedAt1798300000101,
  DismissedEndpoints1798400000701,
  ReplaysWithRetries1798400000800,
  RecoveryErasureProgress1798400001103,
  NarrowerReplays1798400002110,
  ToldExpiries1798400002402,
  CountedThrough1798400002710,
];
