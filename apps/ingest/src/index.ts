export { IngestModule } from './ingest.module';
export { RegistryClient } from './registry/registry-client';
export { LocalPublisher } from './publish/local-publisher';
