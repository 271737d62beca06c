import { addressRefusal, basicAuthorization, credentialsOf, hostOf, usesTls } from '#surehook/domain';
import type { EgressSettings } from '#surehook/runtime';
import { once } from 'node:events';
import { connect, isIP, isIPv6, type LookupFunction, type Socket } from 'node:net';
import { connect as connectTls } from 'node:tls';
import { promisify } from 'node:util';
import { type buildConnector, Client } from 'undici';
import { OwnFailure } from '../../attempt/own-failure';
import { asOwnFailure, failedAt, plainWords, Unreachable } from './outcome';
import { HostResolver } from './resolver';
import { TlsClients, type TlsIdentity } from './tls-identity';

export interface DialOptions {
  offerHttp2?: boolean;
  identity?: TlsIdentity;
}

/** Opens connections to endpoints, and only ever to an address that the guard has passed. */
export class Dialer {
  private readonly resolver: HostResolver;
  private readonly tlsClients: TlsClients;

  constructor(private readonly settings: EgressSettings) {
    this.resolver = new HostResolver(settings.nameServers);
    this.tlsClients = new TlsClients(settings.ca);
  }

  /** `signal` closes the socket, at whatever stage it is. */
  async dial(origin: URL, signal: AbortSignal, { offerHttp2, identity }: DialOptions = {}): Promise<Socket> {
    const { protocol, host } = origin;
    const hostname = hostOf(origin);
    if (!hostname) throw new Unreachable('dns', 'no such host');
    const port = Number(origin.port || (protocol === 'https:' ? 443 : 80));
    const addresses = await this.vet(hostname, protocol);
    signal.throwIfAborted();
    const { proxy } = this.settings;
    const opening = proxy
      ? this.tunnel(new URL(proxy), addresses[0]!, port, signal)
      : direct(hostname, addresses, port, signal);
    const httpSocket = await opening.catch(failedAt('connect'));
    if (!usesTls(protocol)) return httpSocket;
    const client = this.tlsClients.of(identity);
    if (protocol !== 'https:') {
      // Not through undici, which would offer a broker HTTP in the handshake.
      const { secureContext } = client;
      const servername = isIP(hostname) ? undefined : hostname;
      const socket = connectTls({ socket: httpSocket, host: hostname, servername, secureContext });
      // It may fail again as it is closed, when nobody listens any more.
      socket.on('error', () => socket.destroy());
      await once(socket, 'secureConnect', { signal }).catch(failedAt('tls'));
      return socket;
    }
    const connector = offerHttp2 ? client.connectorOfferingHttp2 : client.connector;
    const handshake = promisify(connector)({ hostname, host, protocol, port: String(port), httpSocket });
    return (await handshake.catch(failedAt('tls')))!;
  }

  private async vet(hostname: string, protocol: string): Promise<string[]> {
    const addresses = await this.resolver.resolve(hostname).catch(failedAt('dns'));
    const refusals = addresses.map((address) => addressRefusal(address, protocol, this.settings.allow));
    const vetted = addresses.filter((_, index) => refusals[index] === undefined);
    if (vetted.length === 0) throw new Unreachable('blocked', refusals[0] ?? 'the host has no address');
    return vetted;
  }

  /** The proxy is ours, so it is no endpoint's fault when it cannot be reached. */
  private readonly connectToProxy: buildConnector.connector = (options, connected) =>
    this.tlsClients.of().connector(options, (error, socket) => {
      if (!error) return connected(null, socket);
      connected(
        asOwnFailure(error) ?? new OwnFailure(`the egress proxy cannot be reached: ${plainWords(error)}`),
        null,
      );
    });

  /** The proxy is given the vetted address, not the name, which it might resolve to another. */
  private async tunnel(proxy: URL, address: string, port: number, signal: AbortSignal): Promise<Socket> {
    const client = new Client(proxy.origin, { connect: this.connectToProxy });
    const path = `${isIPv6(address) ? `[${address}]` : address}:${port}`;
    const credentials = credentialsOf(proxy);
    const headers = { host: path, ...(credentials && { 'proxy-authorization': basicAuthorization(credentials) }) };
    try {
      const { statusCode, socket } = await client.connect({ path, headers, signal });
      signal.addEventListener('abort', () => socket.destroy());
      if (statusCode === 200) return socket as Socket;
      socket.destroy();
      if (statusCode === 407) throw new OwnFailure('the egress proxy refuses the credentials in SUREHOOK_EGRESS_PROXY');
      throw new Error(`the egress proxy answered ${statusCode}`);
    } finally {
      void client.destroy();
    }
  }
}

async function direct(host: string, addresses: string[], port: number, signal: AbortSignal): Promise<Socket> {
  const found = addresses.map((address) => ({ address, family: isIP(address) }));
  // Node tries the addresses in turn. It must be answered on a later tick, or a failure escapes as an exception.
  const lookup: LookupFunction = (_host, _options, callback) => setImmediate(callback, null, found);
  const socket = connect({ host, port, lookup, autoSelectFamily: true, noDelay: true, signal });
  await once(socket, 'connect');
  return socket;
}
