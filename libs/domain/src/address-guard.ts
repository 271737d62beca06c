import ipaddr from 'ipaddr.js';

type Address = ipaddr.IPv4 | ipaddr.IPv6;
export type Cidr = [Address, number];

const GLOBAL_UNICAST = ipaddr.parseCIDR('2000::/3');
const NAT64 = ipaddr.parseCIDR('64:ff9b::/96');
/** Azure's host agent: a metadata service on an address from the public range. */
const AZURE_HOST = ipaddr.parseCIDR('168.63.129.16/32');

/** A lone address counts as a range of one. */
export function parseCidr(text: string): Cidr | undefined {
  const cidr = text.includes('/') ? text : `${text}/${text.includes(':') ? 128 : 32}`;
  const valid = ipaddr.IPv4.isValidCIDRFourPartDecimal(cidr) || ipaddr.IPv6.isValidCIDR(cidr);
  return valid ? ipaddr.parseCIDR(cidr) : undefined;
}

const within = (address: Address, range: Cidr): boolean => address.kind() === range[0].kind() && address.match(range);

function isPublic(address: Address): boolean {
  if (address.kind() === 'ipv4') return address.range() === 'unicast' && !within(address, AZURE_HOST);
  // A NAT64 gateway forwards to the IPv4 address in the last four bytes.
  if (within(address, NAT64)) return isPublic(ipaddr.fromByteArray(address.toByteArray().slice(12)));
  return address.range() === 'unicast' && within(address, GLOBAL_UNICAST);
}

/** Each protocol with no TLS, and the name of the one that has it. */
const WITH_TLS: Record<string, string> = { 'http:': 'https', 'kafka:': 'kafkas', 'amqp:': 'amqps' };

export const usesTls = (protocol: string): boolean => Object.values(WITH_TLS).includes(protocol.slice(0, -1));

/** The host to look up or connect to. Only in a web URL does `URL` lower its case, and turn decimal and hex into dots. */
export function hostOf({ hostname }: URL): string | undefined {
  const web = `http://${hostname}`;
  return URL.canParse(web) ? new URL(web).hostname.replace(/^\[|\]$/g, '') : undefined;
}

/** Why a webhook may not go to this IP address, or nothing if it may. */
export function addressRefusal(ip: string, protocol: string, allow: Cidr[]): string | undefined {
  const address = ipaddr.process(ip);
  if (allow.some((range) => within(address, range))) return undefined;
  if (!isPublic(address)) return `${ip} is not a public address, and is not in SUREHOOK_EGRESS_ALLOW`;
  if (usesTls(protocol)) return undefined;
  return `${ip} is not in SUREHOOK_EGRESS_ALLOW, so the URL must use ${WITH_TLS[protocol]}`;
}

/** What can be refused before DNS. */
export function urlRefusal(url: URL, allow: Cidr[], [secure, plain] = ['https:', 'http:']): string | undefined {
  const needsTls = `the URL must use ${secure.slice(0, -1)}`;
  if (url.protocol !== secure && url.protocol !== plain) return needsTls;
  const host = hostOf(url);
  if (!host) return 'the URL must name a host';
  if (ipaddr.isValid(host)) return addressRefusal(host, url.protocol, allow);
  return url.protocol === plain && allow.length === 0 ? needsTls : undefined;
}
