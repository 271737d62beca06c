export { IngestModule } from './ingest.module';
export { RegistryClient } from './registry/registry-client';
