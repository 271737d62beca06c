import type { KeyRole } from '#surehook/http';
import { Column, Entity, PrimaryColumn, Unique } from 'typeorm';

@Entity({ schema: 'surehook_control', name: 'keys' })
@Unique('keys_hash_key', ['hash'])
export class KeyRow {
  @PrimaryColumn('text') id!: string;
  @Column('text') hash!: string;
  @Column('text') role!: KeyRole;
  @Column('text', { nullable: true }) tenant_id!: string | null;
  @Column('text', { nullable: true }) endpoint_id!: string | null;
  @Column('text', { nullable: true }) description!: string | null;
  @Column('text', { nullable: true }) name!: string | null;
  @Column('timestamptz', { nullable: true }) expires_at!: Date | null;
  @Column('timestamptz', { nullable: true }) last_used_at!: Date | null;
  @Column('boolean', { default: false }) session!: boolean;
  @Column('timestamptz', { default: () => 'now()' }) created_at!: Date;
}
