// A schema may import these files with no reference, because every registry has them built in. protobufjs has those
// of `google/protobuf/`. Only the names and numbers of their fields matter here.

const numbered = (names: string[]): string => names.map((name, number) => `${name} = ${number};`).join(' ');
const enumOf = (name: string, values: string): string => `enum ${name} { ${numbered(values.split(' '))} }`;
const fields = (type: string, names: string, first = 1): string =>
  names
    .split(' ')
    .map((name, index) => `${type} ${name} = ${first + index};`)
    .join(' ');

const GOOGLE = {
  calendar_period: enumOf('CalendarPeriod', 'CALENDAR_PERIOD_UNSPECIFIED DAY WEEK FORTNIGHT MONTH QUARTER HALF YEAR'),
  color: `import "google/protobuf/wrappers.proto";
    message Color { ${fields('float', 'red green blue')} google.protobuf.FloatValue alpha = 4; }`,
  date: `message Date { ${fields('int32', 'year month day')} }`,
  datetime: `import "google/protobuf/duration.proto";
    message DateTime {
      ${fields('int32', 'year month day hours minutes seconds nanos')}
      oneof time_offset { google.protobuf.Duration utc_offset = 8; TimeZone time_zone = 9; }
    }
    message TimeZone { ${fields('string', 'id version')} }`,
  dayofweek: enumOf('DayOfWeek', 'DAY_OF_WEEK_UNSPECIFIED MONDAY TUESDAY WEDNESDAY THURSDAY FRIDAY SATURDAY SUNDAY'),
  decimal: 'message Decimal { string value = 1; }',
  expr: `message Expr { ${fields('string', 'expression title description location')} }`,
  fraction: `message Fraction { ${fields('int64', 'numerator denominator')} }`,
  interval: `import "google/protobuf/timestamp.proto";
    message Interval { ${fields('google.protobuf.Timestamp', 'start_time end_time')} }`,
  latlng: `message LatLng { ${fields('double', 'latitude longitude')} }`,
  localized_text: `message LocalizedText { ${fields('string', 'text language_code')} }`,
  money: 'message Money { string currency_code = 1; int64 units = 2; int32 nanos = 3; }',
  month: enumOf(
    'Month',
    'MONTH_UNSPECIFIED JANUARY FEBRUARY MARCH APRIL MAY JUNE JULY AUGUST SEPTEMBER OCTOBER NOVEMBER DECEMBER',
  ),
  phone_number: `message PhoneNumber {
      message ShortCode { ${fields('string', 'region_code number')} }
      oneof kind { string e164_number = 1; ShortCode short_code = 2; }
      string extension = 3;
    }`,
  postal_address: `message PostalAddress {
      int32 revision = 1;
      ${fields('string', 'region_code language_code postal_code sorting_code administrative_area locality sublocality', 2)}
      ${fields('repeated string', 'address_lines recipients', 9)}
      string organization = 11;
    }`,
  quaternion: `message Quaternion { ${fields('double', 'x y z w')} }`,
  timeofday: `message TimeOfDay { ${fields('int32', 'hours minutes seconds nanos')} }`,
};

const CONFLUENT = {
  decimal: 'message Decimal { bytes value = 1; uint32 precision = 2; int32 scale = 3; }',
  variant: `message Variant { ${fields('bytes', 'metadata value')} }`,
};

const filesOf = (maker: string, bodies: Record<string, string>): [string, string][] =>
  Object.entries(bodies).map(([name, body]) => [
    `${maker}/type/${name}.proto`,
    `syntax = "proto3"; package ${maker}.type; ${body}`,
  ]);

export const BUILT_IN_FILES = new Map([...filesOf('google', GOOGLE), ...filesOf('confluent', CONFLUENT)]);
