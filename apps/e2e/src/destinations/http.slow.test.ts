import { startReceiver, TcpProxy } from '#surehook/testing';
import { destinationContract } from './contract';

const AUTHORIZATION = `Basic ${btoa('acme:right')}`;
const withPassword = (fields, password) => ({
  ...fields,
  url: Object.assign(new URL(fields.url), { username: 'acme', password }).href,
});

destinationContract(async () => {
  const receiver = await startReceiver();
  const proxy = await TcpProxy.start(receiver.port);
  return {
    proxy,
    withPassword,
    says: { refusal: /^Answered 400/, slowDown: /^Answered 429/, wrongCredentials: /^Answered 401/ },
    stop: () => Promise.all([proxy.close(), receiver.close()]),
    async inbox() {
      const taken = [];
      let status = 204;
      const hook = receiver.at().answerWith(({ headers, body }, response) => {
        response.writeHead(headers.authorization === AUTHORIZATION ? status : 401).end();
        if (response.statusCode === 204) taken.push({ headers, body: String(body) });
      });
      const answer = (given) => async () => ((status = given), () => (status = 204));
      return {
        fields: withPassword({ url: proxy.reroute(hook.url) }, 'right'),
        read: async () => taken,
        refuse: answer(400),
        slowDown: answer(429),
      };
    },
  };
});
