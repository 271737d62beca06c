import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/** A key and a self-signed certificate, as PEM. The certificate is its own CA. */
export function selfSigned(names = 'IP:127.0.0.1,DNS:localhost'): { key: string; cert: string } {
  const request = 'req -x509 -nodes -days 2 -subj /CN=test -newkey ec -pkeyopt ec_paramgen_curve:P-256 -keyout -';
  const args = [...request.split(' '), '-addext', `subjectAltName=${names}`];
  const pem = execFileSync('openssl', args, { encoding: 'utf8', stdio: 'pipe' });
  const [key, cert] = pem.split(/(?=-----BEGIN CERTIFICATE)/);
  return { key: key!, cert: cert! };
}

export interface Certified {
  key: string;
  cert: string;
}

/** A key and a certificate for loopback with this common name. It is a root unless `by` signs it, and can sign others. */
export function certify(name: string, { by, days = 365 }: { by?: Certified; days?: number } = {}): Certified {
  const cwd = mkdtempSync(join(tmpdir(), 'surehook-ca-'));
  try {
    if (by) writeFileSync(join(cwd, 'ca'), by.cert + by.key);
    const request = `req -x509 -nodes -days ${days} -newkey ec -pkeyopt ec_paramgen_curve:P-256 -keyout -`.split(' ');
    const args = [...request, '-subj', `/CN=${name}`, '-addext', 'subjectAltName=IP:127.0.0.1,DNS:localhost'];
    const pem = execFileSync('openssl', by ? [...args, '-CA', 'ca'] : args, { cwd, encoding: 'utf8', stdio: 'pipe' });
    const [key, cert] = pem.split(/(?=-----BEGIN CERTIFICATE)/);
    return { key: key!, cert: cert! };
  } finally {
    rmSync(cwd, { recursive: true });
  }
}
