const MIB = 2 ** 20;
const MAX_HELD_BYTES = 64 * MIB;
const MAX_TENANT_BYTES = MAX_HELD_BYTES / 2;
/** A body up to this size is not counted, so large ones cannot crowd it out. */
const SMALL_BYTES = 64 * 1024;
/** An upload has stalled if this long passes without another `SMALL_BYTES` of it. */
const STALL_MS = 1000;

export interface Upload {
  /** That of the caller's key, if it has one. */
  tenantId?: string;
  /** Its `Content-Length`, or 0. */
  declaredBytes: number;
  /** Refuses it, because another needs its room. */
  evict(): void;
}

interface Holding {
  bytes: number;
  progressedAt: number;
  complete: boolean;
}

/** The memory that large bodies share. When it runs out, stalled and larger uploads give way. */
export class BodyBudget {
  private readonly holdings = new Map<Upload, Holding>();
  private heldBytes = 0;
  private readonly tenantBytes = new Map<string, number>();

  /** Counts an upload at its new size. If there is no room for it, gives false and counts it no longer. */
  grow(upload: Upload, bytes: number, now: number): boolean {
    if (bytes <= SMALL_BYTES) return true;
    const holding = this.holdings.get(upload) ?? { bytes: 0, progressedAt: now, complete: false };
    if (Math.floor(bytes / SMALL_BYTES) > Math.floor(holding.bytes / SMALL_BYTES)) holding.progressedAt = now;
    this.holdings.set(upload, holding);
    this.count(upload, bytes - holding.bytes);
    holding.bytes = bytes;

    const { tenantId } = upload;
    const isOverShare = (): boolean => tenantId !== undefined && this.tenantBytes.get(tenantId)! > MAX_TENANT_BYTES;
    while (isOverShare() || this.heldBytes > MAX_HELD_BYTES) {
      const loser = this.whoGivesWay(upload, now, isOverShare() ? tenantId : undefined);
      this.release(loser ?? upload);
      if (!loser) return false;
      loser.evict();
    }
    return true;
  }

  /** Its body is whole and being worked on, so refusing it would free nothing. */
  complete(upload: Upload): void {
    const holding = this.holdings.get(upload);
    if (holding) holding.complete = true;
  }

  release(upload: Upload): void {
    const holding = this.holdings.get(upload);
    if (holding) this.count(upload, -holding.bytes);
    this.holdings.delete(upload);
  }

  /** The largest unfinished upload that has stalled, or that holds more than `asking` will in the end. */
  private whoGivesWay(asking: Upload, now: number, ofTenant?: string): Upload | undefined {
    const wanted = Math.max(asking.declaredBytes, this.holdings.get(asking)!.bytes);
    let largest: { upload: Upload; bytes: number } | undefined;
    for (const [upload, { bytes, progressedAt, complete }] of this.holdings) {
      if (upload === asking || complete || (ofTenant !== undefined && upload.tenantId !== ofTenant)) continue;
      if (bytes <= wanted && now - progressedAt < STALL_MS) continue;
      if (bytes > (largest?.bytes ?? 0)) largest = { upload, bytes };
    }
    return largest?.upload;
  }

  private count({ tenantId }: Upload, bytes: number): void {
    this.heldBytes += bytes;
    if (tenantId === undefined) return;
    const held = (this.tenantBytes.get(tenantId) ?? 0) + bytes;
    if (held === 0) this.tenantBytes.delete(tenantId);
    else this.tenantBytes.set(tenantId, held);
  }
}
