import type {
  AuthType,
  BatchSetting,
  DestinationName,
  DestinationOptions,
  EndpointStatus,
  HeaderPrefix,
  HoldReason,
  LegacySignature,
  Ordering,
  PayloadForm,
  Signing,
} from '#surehook/domain';
import { Column, Entity, Index, PrimaryGeneratedColumn, Unique, ViewColumn, ViewEntity } from 'typeorm';
import type { TlsSummary } from './tls-setting';

@Entity({ schema: 'surehook_control', name: 'endpoints' })
@Unique('endpoints_id_key', ['id'])
@Unique('endpoints_tenant_id_idempotency_key_key', ['tenant_id', 'idempotency_key'])
@Index('endpoints_by_uid', ['uid', 'tenant_id'], { unique: true, where: 'uid IS NOT NULL AND deleted_at IS NULL' })
@Index('endpoints_with_tls', { synchronize: false })
export class EndpointRow {
  @PrimaryGeneratedColumn('identity', { generatedIdentity: 'ALWAYS' }) endpoint!: number;
  @Column('text') id!: string;
  @Column('text') tenant_id!: string;
  @Column('text', { nullable: true }) uid!: string | null;
  @Column('text', { nullable: true }) metadata!: string | null;
  @Column('text') url!: string;
  @Column('text', { nullable: true }) description!: string | null;
  @Column('text', { array: true, nullable: true }) event_types!: string[] | null;
  @Column('text', { array: true, nullable: true }) api_versions!: string[] | null;
  @Column('text', { default: 'full' }) payload!: PayloadForm;
  @Column('jsonb', { nullable: true }) legacy_signature!: LegacySignature | null;
  @Column('integer', { nullable: true }) timeout_ms!: number | null;
  @Column('integer', { default: 16 }) max_concurrency!: number;
  @Column('double precision', { nullable: true }) rate_limit!: number | null;
  @Column('text', { array: true, default: [] }) notify_emails!: string[];
  @Column('text', { array: true, nullable: true }) channels!: string[] | null;
  @Column('text', { nullable: true }) filter!: string | null;

  @Column('text', { nullable: true }) transformation!: string | null;
  @Column('integer', { nullable: true }) transformation_version!: number | null;
  @Column('text', { nullable: true }) transformation_draft!: string | null;

  @Column('text', { default: 'none' }) ordering!: Ordering;

  @Column('jsonb', { nullable: true }) batch!: BatchSetting | null;

  @Column('text', { nullable: true }) header_prefix!: HeaderPrefix | null;

  @Column('text', { default: 'hmac' }) signing!: Signing;
  @Column('text', { nullable: true }) public_key!: string | null;
  @Column('jsonb', { nullable: true }) tls!: TlsSummary | null;

  @Column('text', { default: 'http' }) destination!: DestinationName;
  @Column('jsonb', { nullable: true }) options!: DestinationOptions | null;
  @Column('text', { nullable: true }) auth_type!: AuthType | null;

  @Column('text', { nullable: true }) sealed!: string | null;
  @Column('text', { array: true, default: [] }) header_names!: string[];
  @Column('boolean', { default: false }) has_credentials!: boolean;
  @Column('text', { nullable: true }) idempotency_key!: string | null;
  @Column('integer', { default: 1 }) version!: number;
  @Column('timestamptz', { default: () => 'now()' }) created_at!: Date;
  @Column('timestamptz', { default: () => 'now()' }) updated_at!: Date;
  @Column('timestamptz', { nullable: true }) deleted_at!: Date | null;
}

/** What the recovery and delivery services know of an endpoint. */
@ViewEntity({ schema: 'surehook', name: 'endpoint_health', synchronize: false })
export class EndpointHealth {
  @ViewColumn() endpoint!: number;
  @ViewColumn() status!: EndpointStatus;
  @ViewColumn() disabled_reason!: string | null;
  @ViewColumn() failure_streak!: number;
  @ViewColumn() failing_since!: Date | null;
  @ViewColumn() last_error!: string | null;
  @ViewColumn() last_status_code!: number | null;
  @ViewColumn() backlog!: number;
  @ViewColumn() waiting_on!: HoldReason | null;
}
