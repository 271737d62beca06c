import type { DestinationDescription } from './description';

export const http: DestinationDescription = {
  url: { protocols: ['https:', 'http:'], credentials: true },
  options: {},
  auth: { types: ['oauth2'] },
  refuses: [],
};
