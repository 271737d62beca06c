import { Control1798150000001 } from './1798150000001-control';
import { TenantLimits1798400000200 } from './1798400000200-tenant-limits';
import { NamedKeys1798400000901 } from './1798400000901-named-keys';
import { Sessions1798400000903 } from './1798400000903-sessions';
import { EndpointOptions1798400000911 } from './1798400000911-endpoint-options';
import { Transformations1798400001300 } from './1798400001300-transformations';
import { Activity1798400001500 } from './1798400001500-activity';
import { TagPaths1798400001111 } from './1798400001111-tag-paths';
import { Receivers1798400002000 } from './1798400002000-receivers';
import { AuthType1798400002300 } from './1798400002300-auth-type';
import { SecondNames1798400002100 } from './1798400002100-second-names';
import { TenantsByAlias1798400002101 } from './1798400002101-tenants-by-alias';
import { TenantsByUid1798400002102 } from './1798400002102-tenants-by-uid';
import { EndpointLabels1798400002200 } from './1798400002200-endpoint-labels';
import { EndpointsByUid1798400002201 } from './1798400002201-endpoints-by-uid';
import { DraftsAndEndedLinks1798400002120 } from './1798400002120-drafts-and-ended-links';
import { Identity1798400002400 } from './1798400002400-identity';
import { EndpointsWithTls1798400002401 } from './1798400002401-endpoints-with-tls';
import { EndpointKeys1798400002500 } from './1798400002500-endpoint-keys';

export const migrations = [
  Control1798150000001,
  TenantLimits1798400000200,
  NamedKeys1798400000901,
  Sessions1798400000903,
  EndpointOptions1798400000911,
  Transformations1798400001300,
  Activity1798400001500,
  TagPaths1798400001111,
  Receivers1798400002000,
  AuthType1798400002300,
  SecondNames1798400002100,
  TenantsByAlias1798400002101,
  TenantsByUid1798400002102,
  EndpointLabels1798400002200,
  EndpointsByUid1798400002201,
  DraftsAndEndedLinks1798400002120,
  Identity1798400002400,
  EndpointsWithTls1798400002401,
  EndpointKeys1798400002500,
];
