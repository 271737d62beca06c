import { Delivery1798150000003 } from './1798150000003-delivery';
import { RetryAfters1798300000100 } from './1798300000100-retry-afters';
import { ParkedTests1798300000103, ParkedTestsIndex1798300000104 } from './1798300000103-parked-tests';
import { Order1798400001200 } from './1798400001200-order';
import { ParkedBatches1798400001400, ParkedBatchesIndex1798400001401 } from './1798400001400-parked-batches';

export const migrations = [
  Delivery1798150000003,
  RetryAfters1798300000100,
  ParkedTests1798300000103,
  ParkedTestsIndex1798300000104,
  Order1798400001200,
  ParkedBatches1798400001400,
  ParkedBatchesIndex1798400001401,
];
