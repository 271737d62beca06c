import { OperatorError } from '#surehook/runtime';
import type { components } from '#surehook/sdk';

type Change = components['schemas']['EndpointChange'];

export interface DestinationFlags {
  destination?: Change['destination'];
  exchange?: string;
  stream?: string;
  /** The text of a file. False removes it. */
  auth?: string | false;
}

/** Only what the flags give. An empty `--exchange` removes it. */
export function destinationOf({ destination, exchange, stream, auth }: DestinationFlags): Change {
  const options = exchange || stream ? { exchange: exchange || undefined, stream } : null;
  return {
    destination,
    ...((exchange ?? stream) !== undefined && { options }),
    ...(auth !== undefined && { auth: auth === false ? null : readAuth(auth) }),
  };
}

function readAuth(text: string): Change['auth'] {
  try {
    return JSON.parse(text);
  } catch {
    // The parser's own message quotes the text, which holds a secret.
    throw new OperatorError('The file of --auth is not JSON');
  }
}
