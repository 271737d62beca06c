import * as activity from './client/commands/activity';
import * as body from './client/commands/body';
import * as endpoints from './client/commands/endpoints';
import * as erase from './client/commands/erase';
import * as events from './client/commands/events';
import * as find from './client/commands/find';
import * as importing from './client/commands/import';
import * as keys from './client/commands/keys';
import * as listen from './client/commands/listen';
import * as replay from './client/commands/replay';
import * as send from './client/commands/send';
import * as sources from './client/commands/sources';
import * as tenants from './client/commands/tenants';
import * as verify from './client/commands/verify';
import * as audit from './operate/commands/audit';
import * as doctor from './operate/commands/doctor';
import * as migrate from './operate/commands/migrate';
import * as outbox from './operate/commands/outbox';
import * as rebuild from './operate/commands/rebuild';
import * as rotateKeys from './operate/commands/rotate-keys';
import * as serve from './operate/commands/serve';
import * as topics from './operate/commands/topics';
import * as demo from './dev/commands/demo';
import * as dev from './dev/commands/dev';

/** In the order of `--help`. Each loads the code that does its work only when it is run. */
export const COMMANDS = [
  activity,
  audit,
  body,
  demo,
  dev,
  doctor,
  endpoints,
  erase,
  events,
  find,
  importing,
  keys,
  listen,
  migrate,
  outbox,
  rebuild,
  replay,
  rotateKeys,
  send,
  serve,
  sources,
  tenants,
  topics,
  verify,
];
