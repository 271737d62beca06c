/** A feed's events above one sequence, up to and including another. */
export interface Stretch {
  stream: number;
  above: number;
  through: number;
}

/** Regroups stretches into chunks of `size` events, so that one statement covers many small feeds or part of a big one. */
export function* inChunks<S extends Stretch>(stretches: S[], size: number): Generator<S[]> {
  let [chunk, room]: [S[], number] = [[], size];
  for (const stretch of stretches) {
    for (let { above } = stretch; above < stretch.through;) {
      const through = Math.min(stretch.through, above + room);
      chunk.push({ ...stretch, above, through });
      [above, room] = [through, room - (through - above)];
      if (room > 0) continue;
      yield chunk;
      [chunk, room] = [[], size];
    }
  }
  if (chunk.length > 0) yield chunk;
}
