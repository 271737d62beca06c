import { Ingest1798150000002 } from './1798150000002-ingest';
import { RejectedInputs1798150000010 } from './1798150000010-rejected-inputs';
import { UsedRate1798400000201 } from './1798400000201-used-rate';
import { KnownTopics1798400000300 } from './1798400000300-known-topics';
import { UnmatchedEvents1798400000500 } from './1798400000500-unmatched-events';
import { DiscardedInputs1798400000802 } from './1798400000802-discarded-inputs';
import { ChannelsAndTags1798400000912 } from './1798400000912-channels-and-tags';
import { Erasures1798400001100 } from './1798400001100-erasures';
import { EventsByErasure1798400001101 } from './1798400001101-events-by-erasure';
import { EventsByTag1798400001110 } from './1798400001110-events-by-tag';
import { EventsByTime1798400002600 } from './1798400002600-events-by-time';
import { CompressedEvents1798400002601 } from './1798400002601-compressed-events';
import { Periods1798400002602 } from './1798400002602-periods';
import { LooseEvents1798400002603 } from './1798400002603-loose-events';

export const migrations = [
  Ingest1798150000002,
  RejectedInputs1798150000010,
  UsedRate1798400000201,
  KnownTopics1798400000300,
  UnmatchedEvents1798400000500,
  DiscardedInputs1798400000802,
  ChannelsAndTags1798400000912,
  Erasures1798400001100,
  EventsByErasure1798400001101,
  EventsByTag1798400001110,
  EventsByTime1798400002600,
  CompressedEvents1798400002601,
  Periods1798400002602,
  LooseEvents1798400002603,
];
