import { writeFileSync } from 'node:fs';
import { join } from 'node:path';

export const jaas = (module: string, users = ''): string =>
  `org.apache.kafka.common.security.${module} required ${users};`;

/** Writes the certificate into a broker's `dir`, and gives the properties of an SSL listener that demands it, and of SCRAM on SASL_SSL. */
export function securedListeners(dir: string, { cert, key }: { cert: string; key: string }): Record<string, string> {
  writeFileSync(join(dir, 'cert.pem'), cert);
  writeFileSync(join(dir, 'both.pem'), key + cert);
  return {
    'ssl.keystore.type': 'PEM',
    'ssl.keystore.location': '../both.pem',
    'ssl.truststore.type': 'PEM',
    'ssl.truststore.location': '../cert.pem',
    'listener.name.ssl.ssl.client.auth': 'required',
    'listener.name.sasl_ssl.scram-sha-256.sasl.jaas.config': jaas('scram.ScramLoginModule'),
    'listener.name.sasl_ssl.scram-sha-512.sasl.jaas.config': jaas('scram.ScramLoginModule'),
  };
}
