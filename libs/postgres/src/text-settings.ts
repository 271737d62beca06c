/** How Postgres prints values and reads literals. A database or a role may have other defaults, which we would misread. */
export const TEXT_SETTINGS = [
  'DateStyle=ISO',
  'IntervalStyle=postgres',
  'TimeZone=UTC',
  'bytea_output=hex',
  'extra_float_digits=1',
  'standard_conforming_strings=on',
  'array_nulls=on',
  'quote_all_identifiers=off',
];
