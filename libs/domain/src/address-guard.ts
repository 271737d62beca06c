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

/** Why a webhook may not go to this IP address, or nothing if it may. */
export function addressRefusal(ip: string, protocol: string, allow: Cidr[]): string | undefined {
  const address = ipaddr.process(ip);
  if (allow.some((range) => within(address, range))) return undefined;
  if (!isPublic(address)) return `${ip} is not a public address, and is not in SUREHOOK_EGRESS_ALLOW`;
  return protocol === 'https:' ? undefined : `${ip} is not in SUREHOOK_EGRESS_ALLOW, so the URL must use https`;
}

/** What can be refused before DNS. `URL` has already turned decimal, octal and hex hosts into dotted ones. */
export function urlRefusal(url: URL, allow: Cidr[]): string | undefined {
  if (url.protocol !== 'https:' && url.protocol !== 'http:') return 'the URL must use https';
  const host = url.hostname.replace(/^\[|\]$/g, '');
  if (ipaddr.isValid(host)) return addressRefusal(host, url.protocol, allow);
  return url.protocol === 'http:' && allow.length === 0 ? 'the URL must use https' : undefined;
}
