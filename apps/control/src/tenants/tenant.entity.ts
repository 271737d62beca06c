import { Column, Entity, PrimaryColumn } from 'typeorm';

@Entity({ schema: 'surehook_control', name: 'tenants' })
export class TenantRow {
  @PrimaryColumn('text') id!: string;
  @Column('text', { nullable: true }) name!: string | null;
  @Column('jsonb', { nullable: true }) metadata!: Record<string, string> | null;
  @Column('integer', { default: 0 }) generation!: number;
  @Column('boolean', { default: false }) deleted!: boolean;
  @Column('integer', { default: 0 }) routing_version!: number;
  @Column('double precision', { nullable: true }) events_per_second!: number | null;
  @Column('integer', { nullable: true }) max_endpoints!: number | null;
  @Column('integer', { default: 0 }) link_epoch!: number;
  @Column('timestamptz', { default: () => 'now()' }) created_at!: Date;
}
