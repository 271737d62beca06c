import { Column, Entity, Index, PrimaryColumn } from 'typeorm';

@Entity({ schema: 'surehook_control', name: 'tenants' })
@Index('tenants_by_alias', { synchronize: false })
@Index('tenants_by_uid', { synchronize: false })
export class TenantRow {
  @PrimaryColumn('text') id!: string;
  @Column('text', { nullable: true }) name!: string | null;
  @Column('text', { nullable: true }) alias!: string | null;
  @Column('text', { nullable: true }) uid!: string | null;
  @Column('jsonb', { nullable: true }) metadata!: Record<string, string> | null;
  @Column('integer', { default: 0 }) generation!: number;
  @Column('boolean', { default: false }) deleted!: boolean;
  @Column('integer', { default: 0 }) routing_version!: number;
  @Column('double precision', { nullable: true }) events_per_second!: number | null;
  @Column('integer', { nullable: true }) max_endpoints!: number | null;
  @Column('integer', { default: 0 }) link_epoch!: number;
  @Column('timestamptz', { default: () => 'now()' }) created_at!: Date;
  @Column('timestamptz', { nullable: true }) updated_at!: Date | null;
}
