import { Column, Entity, PrimaryColumn } from 'typeorm';

@Entity({ schema: 'surehook_control', name: 'event_types' })
export class EventTypeRow {
  @PrimaryColumn('text') type!: string;
  @Column('text', { nullable: true }) description!: string | null;
  /** JSON text, as are the schema and the metadata. */
  @Column('text', { nullable: true }) example!: string | null;
  @Column('text', { nullable: true }) schema!: string | null;
  @Column('boolean', { default: false }) enforce!: boolean;
  @Column('text', { array: true, default: [] }) tag_paths!: string[];
  @Column('boolean', { default: false }) archived!: boolean;
  @Column('boolean', { default: false }) deprecated!: boolean;
  @Column('text', { nullable: true }) metadata!: string | null;
  @Column('timestamptz', { default: () => 'now()' }) created_at!: Date;
  @Column('timestamptz', { default: () => 'now()' }) updated_at!: Date;
}
