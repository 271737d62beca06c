import { Module } from '@nestjs/common';
import { Keyring } from '#surehook/runtime';
import { TransformModule } from '#surehook/transform';
import { ActivityModule } from './activity/activity.module';
import { EndpointStore } from './endpoints/endpoint-store';
import { Endpoints } from './endpoints/endpoints';
import { EndpointsController } from './endpoints/endpoints.controller';
import { SigningSecrets } from './endpoints/signing-secrets';
import { SigningSecretsController } from './endpoints/signing-secrets.controller';
import { Catalog } from './event-types/catalog';
import { EventTypesController } from './event-types/event-types.controller';
import { Keys } from './keys/keys';
import { KeysController } from './keys/keys.controller';
import { PortalModule } from './portal/portal.module';
import { SignOnModule } from './sign-on/sign-on.module';
import { Tenants } from './tenants/tenants';
import { TenantLookupController, TenantsController } from './tenants/tenants.controller';

@Module({
  imports: [ActivityModule, PortalModule, SignOnModule, TransformModule],
  controllers: [
    EndpointsController,
    SigningSecretsController,
    TenantLookupController,
    TenantsController,
    KeysController,
    EventTypesController,
  ],
  providers: [Keyring, EndpointStore, Endpoints, SigningSecrets, Tenants, Keys, Catalog],
})
export class ControlModule {}
