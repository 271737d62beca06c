/** Whether a snapshot, as `xmin:xmax:running,...`, sees a committed transaction, of whose id the log has 32 bits. */
export function sees(snapshot: string, xid: number): boolean {
  const [, xmax, running] = snapshot.split(':');
  const distance = (full: string): bigint => BigInt.asIntN(32, BigInt(xid) - BigInt(full));
  return distance(xmax!) < 0n && !running!.split(',').some((each) => each && distance(each) === 0n);
}
