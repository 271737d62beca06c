import { Control1798150000001 } from './1798150000001-control';
import { EndpointOptions1798400000911 } from './1798400000911-endpoint-options';

export const migrations = [Control1798150000001, EndpointOptions1798400000911];
