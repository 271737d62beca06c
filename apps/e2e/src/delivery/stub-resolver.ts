import { createSocket } from 'node:dgram';
import { once } from 'node:events';

/** A name server on loopback. Each name maps to an IPv4 address or to `hang`; any other does not exist. */
export async function startStubResolver(names) {
  const socket = createSocket('udp4').on('message', (query, client) => {
    const labels = [];
    let at = 12;
    for (; query[at] > 0; at += query[at] + 1) labels.push(query.toString('latin1', at + 1, at + 1 + query[at]));
    const address = names[labels.join('.').toLowerCase()];
    if (address === 'hang') return;
    const isA = address && query.readUInt16BE(at + 1) === 1;
    const header = [query[0], query[1], 0x81, address ? 0x80 : 0x83, 0, 1, 0, isA ? 1 : 0, 0, 0, 0, 0];
    const answer = isA ? [0xc0, 12, 0, 1, 0, 1, 0, 0, 0, 1, 0, 4, ...address.split('.').map(Number)] : [];
    socket.send(Buffer.from([...header, ...query.subarray(12, at + 5), ...answer]), client.port, client.address);
  });
  await once(socket.bind(0, '127.0.0.1'), 'listening');
  return { address: `127.0.0.1:${socket.address().port}`, close: () => socket.close() };
}
