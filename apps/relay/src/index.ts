export { checkOutbox, type OutboxCheck } from './outbox/check-outbox';
export { dropOutboxSlot } from './outbox/drop-outbox';
export { type OutboxPlan, type OutboxRoles, setupSql } from './outbox/setup-sql';
export { RelayModule } from './relay.module';
