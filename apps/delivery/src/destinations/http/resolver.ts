import { LRUCache } from 'lru-cache';
import { Resolver } from 'node:dns/promises';
import { readFile } from 'node:fs/promises';
import { isIP } from 'node:net';
import { asOwnFailure } from './outcome';

const MAX_TTL_SECONDS = 30;

/**
 * Finds the addresses of endpoints' hosts. Not `dns.lookup`: it runs on a few shared threads, so two names that hang
 * would stop every lookup in the process, Kafka's included.
 */
export class HostResolver {
  private readonly dns = new Resolver({ timeout: 2000, tries: 2 });
  private readonly cache = new LRUCache<string, string[]>({
    max: 10_000,
    ttl: 5000,
    ignoreFetchAbort: true,
    fetchMethod: async (host, _stale, { options }) => {
      const listed = await this.readHostsFile(host);
      if (listed.length > 0) return listed;
      const records = await this.dns.resolve4(host, { ttl: true }).catch((error: NodeJS.ErrnoException) => {
        if (error.code !== 'ENODATA') throw error;
        return this.dns.resolve6(host, { ttl: true });
      });
      options.ttl = Math.max(1, Math.min(MAX_TTL_SECONDS, ...records.map(({ ttl }) => ttl))) * 1000;
      return records.map(({ address }) => address);
    },
  });

  constructor(
    nameServers: string[],
    private readonly hostsFile = '/etc/hosts',
  ) {
    if (nameServers.length > 0) this.dns.setServers(nameServers);
  }

  async resolve(host: string): Promise<string[]> {
    return isIP(host) ? [host] : this.cache.forceFetch(host);
  }

  private async readHostsFile(host: string): Promise<string[]> {
    const text = await readFile(this.hostsFile, 'utf8').catch((error: Error) => {
      // With no file descriptor left, the lookup would fail too, and seem to be the name server's fault.
      if (asOwnFailure(error)) throw error;
      return '';
    });
    return text
      .split('\n')
      .map((line) => line.replace(/#.*/, '').trim().toLowerCase().split(/\s+/))
      .filter(([address, ...names]) => isIP(address!) && names.includes(host))
      .map(([address]) => address!);
  }
}
