import { once } from 'node:events';
import { createServer, request as forward } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { TcpProxy } from '#surehook/testing';

/** Passes requests unchanged to a loopback server, or gives an answer that neither moto nor SeaweedFS can be made to. */
export async function startFront(port: number) {
  const answers = new Map<string, { status: number; body: string; passesOn?: true }>();
  const server = createServer(async (request, response) => {
    const sent = await buffer(request).catch(() => undefined);
    if (!sent) return;
    const [, own] = [...answers].find(([name]) => request.url.includes(name) || sent.includes(name)) ?? [];
    const answerOwn = () => response.writeHead(own.status).end(own.body);
    if (own && !own.passesOn) return answerOwn();
    const { method, url: path, headers } = request;
    forward({ host: '127.0.0.1', port, method, path, headers, agent: false }, (answer) => {
      if (own) return answer.resume().on('end', answerOwn);
      // moto closes each connection, and AWS keeps them.
      answer.pipe(response.writeHead(answer.statusCode, { ...answer.headers, connection: 'keep-alive' }));
    })
      .on('error', () => response.destroy())
      .end(sent);
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const proxy = await TcpProxy.start(server.address().port);

  return {
    proxy,
    /** Answers the requests that hold `name`; with `passesOn`, after the server has acted on them. Gives the cure. */
    async answer(name, answer) {
      answers.set(name, answer);
      return () => answers.delete(name);
    },
    async stop() {
      await proxy.close();
      server.close().closeAllConnections();
    },
  };
}

export const withSecret = (fields, secret_access_key) => ({ ...fields, auth: { ...fields.auth, secret_access_key } });
