import { once } from 'node:events';
import { AddressInfo, Server } from 'node:net';

/** Listens on loopback, and gives the port. */
export async function listen(server: Server, port = 0, host = '127.0.0.1'): Promise<number> {
  await once(server.listen({ port, host, backlog: 4096 }), 'listening');
  return (server.address() as AddressInfo).port;
}
