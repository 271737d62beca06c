import axe from 'axe-core';
import { execFileSync } from 'node:child_process';
import { type Browser, type BrowserContextOptions, chromium, type Page } from 'playwright-core';

export function launchChromium(): Promise<Browser> {
  return chromium.launch({
    executablePath: execFileSync('sh', ['-c', 'command -v chromium']).toString().trim(),
    args: [
      ...['--disable-gpu', '--disable-quic', '--no-first-run', '--disable-background-networking'],
      ...['--disable-component-update', '--disable-sync'],
      '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE 127.0.0.2',
    ],
  });
}

/** Runs a journey in a fresh profile, and fails it on a script error, a policy violation or a request elsewhere. */
export async function visit(
  browser: Browser,
  url: string,
  journey: (page: Page) => Promise<void>,
  { origins = [new URL(url).origin], ...options }: BrowserContextOptions & { origins?: string[] } = {},
): Promise<void> {
  const context = await browser.newContext({ permissions: ['clipboard-read', 'clipboard-write'], ...options });
  context.setDefaultTimeout(45_000);
  const faults: string[] = [];
  await context.exposeFunction('reportFault', (fault) => faults.push(fault));
  await context.addInitScript(
    `addEventListener('securitypolicyviolation', (e) => reportFault(e.violatedDirective + ' blocked ' + e.blockedURI))`,
  );
  context.on('weberror', (error) => faults.push(String(error.error())));
  context.on('request', (request) => origins.includes(new URL(request.url()).origin) || faults.push(request.url()));
  try {
    const page = await context.newPage();
    await page.goto(url);
    await journey(page);
    expect(faults).toEqual([]);
  } finally {
    await context.close();
  }
}

/** Once the page has loaded, axe finds nothing wrong with it and it does not scroll sideways. */
export async function expectAccessible(page: Page): Promise<void> {
  await page.locator('h1').waitFor();
  await page.locator('body:not(:has(.skeleton))').waitFor();
  await page.evaluate(`window.axe ? null : void function () { ${axe.source} }()`);
  const { violations } = await page.evaluate<axe.AxeResults>(
    `axe.run({ preload: false, resultTypes: ['violations'] })`,
  );
  const found = violations.flatMap(({ id, nodes }) =>
    nodes.map((node) => `${page.url()} ${id}: ${node.html} ${node.failureSummary}`),
  );
  expect(found).toEqual([]);
  expect(await page.evaluate('document.documentElement.scrollWidth - innerWidth')).toBeLessThanOrEqual(0);
}
