export const BUCKET_MS = 5 * 60_000;

/** Where each class of durations ends, in milliseconds. The stored classes go by this list, so it cannot change. */
const CLASS_ENDS = [
  10, 20, 35, 50, 75, 100, 150, 200, 300, 500, 750, 1000, 1500, 2000, 3000, 5000, 7500, 10_000, 15_000, 30_000,
];

/** The rows of `stats` that a set of attempts comes to. Test events count for nothing. */
export const histogramOf = (attempts: string): string => `
  SELECT endpoint, date_bin('${BUCKET_MS} ms', started_at, 'epoch') AS start,
         width_bucket(duration_ms, ARRAY[${CLASS_ENDS}]) AS duration_class,
         count(*) FILTER (WHERE error IS NULL) AS succeeded, count(error) AS failed, sum(duration_ms) AS total_ms
  FROM ${attempts} WHERE NOT test GROUP BY 1, 2, 3`;

export const addToStats = (histogram: string): string => `
  INSERT INTO surehook_history.stats AS s (endpoint, start, duration_class, succeeded, failed, total_ms)
  ${histogram} ORDER BY 1, 2, 3
  ON CONFLICT (endpoint, start, duration_class) DO UPDATE
  SET succeeded = s.succeeded + excluded.succeeded, failed = s.failed + excluded.failed,
      total_ms = s.total_ms + excluded.total_ms`;
