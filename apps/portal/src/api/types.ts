import type { components } from '#surehook/sdk';

type Schemas = components['schemas'];

export type ActivityEntry = Schemas['ActivityEntry'];
export type Attempt = Schemas['Attempt'];
export type Caller = Schemas['Caller'];
export type Delivery = Schemas['Delivery'];
export type Endpoint = Schemas['Endpoint'];
export type EndpointSecret = Schemas['EndpointSecret'];
export type EndpointStats = Schemas['EndpointStats'];
export type Key = Schemas['Key'];
export type Problem = Schemas['Problem'];
export type RejectedInput = Schemas['RejectedInput'];
export type Replay = Schemas['Replay'];
export type SecretOverlap = Schemas['SecretOverlap'];
export type Tenant = Schemas['Tenant'];
export type Audit = Schemas['Audit'];
export type Source = Schemas['Source'];
