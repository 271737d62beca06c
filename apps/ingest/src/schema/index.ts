import { Ingest1798150000002 } from './1798150000002-ingest';
import { RejectedInputs1798150000010 } from './1798150000010-rejected-inputs';
import { KnownTopics1798400000300 } from './1798400000300-known-topics';

export const migrations = [Ingest1798150000002, RejectedInputs1798150000010, KnownTopics1798400000300];
