import { execFileSync } from 'node:child_process';

/** A key and a self-signed certificate, as PEM. The certificate is its own CA. */
export function selfSigned(names = 'IP:127.0.0.1,DNS:localhost'): { key: string; cert: string } {
  const request = 'req -x509 -nodes -days 2 -subj /CN=test -newkey ec -pkeyopt ec_paramgen_curve:P-256 -keyout -';
  const args = [...request.split(' '), '-addext', `subjectAltName=${names}`];
  const pem = execFileSync('openssl', args, { encoding: 'utf8', stdio: 'pipe' });
  const [key, cert] = pem.split(/(?=-----BEGIN CERTIFICATE)/);
  return { key: key!, cert: cert! };
}
