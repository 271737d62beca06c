export * from './payload-schema';
