export const BUCKET_MS = 5 * 60_000;

/** Each class of durations is this much wider than the one before, so its mean is within 2.5% of all its members. */
const CLASS_RATIO = 1.025;
/** The class of 1 ms. Classes 0 to 20 are the coarser ones of release 0.1.0, whose rows are read beside the others. */
const FIRST_CLASS = 100;

/** Stored rows go by this, so it cannot change. 0 ms has a class to itself. */
const CLASS = `${FIRST_CLASS} + floor(ln(greatest(duration_ms::float8, 0.9)) / ${Math.log(CLASS_RATIO)})::int`;

/** The rows of `stats` that a set of attempts comes to. Test events count for nothing. */
export const histogramOf = (attempts: string): string => `
  SELECT endpoint, date_bin('${BUCKET_MS} ms', started_at, 'epoch') AS start,
         ${CLASS} AS duration_class,
         count(*) FILTER (WHERE error IS NULL) AS succeeded, count(error) AS failed, sum(duration_ms) AS total_ms
  FROM ${attempts} WHERE NOT test GROUP BY 1, 2, 3`;

export const addToStats = (histogram: string): string => `
  INSERT INTO surehook_history.stats AS s (endpoint, start, duration_class, succeeded, failed, total_ms)
  ${histogram} ORDER BY 1, 2, 3
  ON CONFLICT (endpoint, start, duration_class) DO UPDATE
  SET succeeded = s.succeeded + excluded.succeeded, failed = s.failed + excluded.failed,
      total_ms = s.total_ms + excluded.total_ms`;
