import { Injectable } from '@nestjs/common';
import { Unavailable } from '#surehook/domain';
import { Settings } from '#surehook/runtime';
import escapeHtml from 'escape-html';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';

/** Where Vite writes the portal, seen from this file's place in `dist`. */
export const PORTAL_ROOT = join(__dirname, '../../../../portal');

/** The one HTML page behind every path of the portal, with the operator's settings in its head. */
@Injectable()
export class PortalPage {
  readonly headers: Record<string, string>;
  private readonly head: string;

  constructor({ env }: Settings) {
    const policy = [
      "default-src 'none'",
      ...['script-src', 'style-src', 'img-src', 'connect-src', 'base-uri'].map((directive) => `${directive} 'self'`),
      "form-action 'none'",
      "require-trusted-types-for 'script'",
      `frame-ancestors ${env.SUREHOOK_PORTAL_ORIGINS.join(' ') || "'none'"}`,
    ];
    this.headers = {
      'content-type': 'text/html; charset=utf-8',
      'content-security-policy': policy.join('; '),
      'cache-control': 'no-cache',
      'referrer-policy': 'no-referrer',
      'x-content-type-options': 'nosniff',
    };
    const settings = {
      name: env.SUREHOOK_PORTAL_NAME,
      color: env.SUREHOOK_PORTAL_COLOR,
      hasSignOn: env.SUREHOOK_OIDC_ISSUER !== undefined,
      traceUrl: env.SUREHOOK_TRACE_URL,
      signatureHeader: env.SUREHOOK_SIGNATURE_HEADER,
      apiVersion: env.SUREHOOK_API_VERSION,
    };
    this.head = `<meta name="portal-settings" content="${escapeHtml(JSON.stringify(settings))}">`;
  }

  /** `depth` is how many folders below `/portal/` the path is. A relative base lets a proxy add any prefix. */
  async render(depth: number): Promise<string> {
    const html = await readFile(join(PORTAL_ROOT, 'index.html'), 'utf8').catch((error: NodeJS.ErrnoException) => {
      if (error.code !== 'ENOENT') throw error;
      throw new Unavailable('portal_not_built', 'The portal is not built; run "npm run build"');
    });
    // A function, so that `$&` in the operator's name is not read as a pattern.
    return html.replace('<head>', () => `<head><base href="./${'../'.repeat(depth)}">${this.head}`);
  }
}
