export { hashKey } from './authenticator';
export * from './caller';
export * from './credentials';
export * from './http.module';
export * from './openapi';
export * from './operation';
export * from './paging';
export * from './portal-links';
export * from './routes';
