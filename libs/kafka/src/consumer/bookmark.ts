/** Where a reader stands in a partition. An offset means nothing once its log is gone, so this also says which log. */
export interface Bookmark {
  offset: number;
  /** See `TopicLayout.id`. */
  topicId?: string;
  /** The epoch of the leader that wrote what lies before the offset. */
  epoch?: number;
}

const NOTE = /^topic=(\S*) epoch=(\d*)$/;

/** The text that is committed beside the offset. */
export function noteOf({ topicId, epoch }: Bookmark): string {
  return `topic=${topicId ?? ''} epoch=${epoch ?? ''}`;
}

/** An offset that an operator or an earlier release committed has no note, and is taken on trust. */
export function bookmarkOf(offset: number, note: string | null): Bookmark {
  const [, topicId, epoch] = NOTE.exec(note ?? '') ?? [];
  return { offset, topicId: topicId || undefined, epoch: epoch ? Number(epoch) : undefined };
}

/** Whether two ids are of a topic and its successor. On another cluster, the topic may well be a mirror. */
export function wasMadeAgain(before: string | undefined, now: string | undefined): boolean {
  return before !== undefined && now !== undefined && before !== now && before.split('/')[0] === now.split('/')[0];
}
