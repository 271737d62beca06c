import { Views1798150000050 } from './1798150000050-views';
import { Publication1798150000060 } from './1798150000060-publication';
import { ReplaysView1798300000010 } from './1798300000010-replays-view';
import { RetryAftersView1798300000102 } from './1798300000102-retry-afters-view';
import { LimitsView1798400000202 } from './1798400000202-limits-view';
import { AccessViews1798400000902 } from './1798400000902-access-views';
import { OptionViews1798400000913 } from './1798400000913-option-views';
import { OrderViews1798400001201 } from './1798400001201-order-views';
import { TransformationsView1798400001301 } from './1798400001301-transformations-view';
import { RecordActivity1798400001501 } from './1798400001501-record-activity';
import { ErasureViews1798400001104 } from './1798400001104-erasure-views';
import { ReceiverViews1798400002001 } from './1798400002001-receiver-views';
import { SecondNameViews1798400002103 } from './1798400002103-second-name-views';
import { FirstStatus1798400002202 } from './1798400002202-first-status';
import { AttemptsView1798400002203 } from './1798400002203-attempts-view';
import { EndedLinksView1798400002121 } from './1798400002121-ended-links-view';
import { NarrowerReplaysView1798400002122 } from './1798400002122-narrower-replays-view';
import { CertificatesView1798400002403 } from './1798400002403-certificates-view';
import { EndpointKeysView1798400002501 } from './1798400002501-endpoint-keys-view';
import { PartitionedEvents1798400002604 } from './1798400002604-partitioned-events';
import { ListViews1798400002611 } from './1798400002611-list-views';
import { FirstAttemptsView1798400002701 } from './1798400002701-first-attempts-view';

export const migrations = [
  Views1798150000050,
  Publication1798150000060,
  ReplaysView1798300000010,
  RetryAftersView1798300000102,
  LimitsView1798400000202,
  AccessViews1798400000902,
  OptionViews1798400000913,
  OrderViews1798400001201,
  TransformationsView1798400001301,
  RecordActivity1798400001501,
  ErasureViews1798400001104,
  ReceiverViews1798400002001,
  SecondNameViews1798400002103,
  FirstStatus1798400002202,
  AttemptsView1798400002203,
  EndedLinksView1798400002121,
  NarrowerReplaysView1798400002122,
  CertificatesView1798400002403,
  EndpointKeysView1798400002501,
  PartitionedEvents1798400002604,
  ListViews1798400002611,
  FirstAttemptsView1798400002701,
];
