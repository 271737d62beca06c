import { listen } from '#surehook/testing';
import escapeHtml from 'escape-html';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';

export interface Host {
  origin: string;
  /** The address of a new page that has a frame for each link. */
  pageWith: (...links: string[]) => string;
  close: () => void;
}

/** An app that embeds the portal. At any address but 127.0.0.1, it is another site than Surehook. */
export async function startHost(address: string): Promise<Host> {
  const pages: string[] = [];
  const server = createServer(({ url }, response) => {
    // With no cache, Back loads the page anew, and the browser puts each frame where it last was.
    response.writeHead(200, { 'content-type': 'text/html', 'cache-control': 'no-store' });
    response.end(pages[Number(url!.slice(1))]);
  });
  await listen(server, 0, address);
  const origin = `http://${address}:${(server.address() as AddressInfo).port}`;
  const frame = (link: string): string => `<iframe src="${escapeHtml(link)}" width="1000" height="700"></iframe>`;
  return {
    origin,
    pageWith: (...links) => `${origin}/${pages.push(links.map(frame).join('')) - 1}`,
    close: () => void server.close(),
  };
}
