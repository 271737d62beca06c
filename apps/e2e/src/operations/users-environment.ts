/** This environment, less what npm, jest and the test run have added to it. */
export const env = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !/^(npm_|SUREHOOK_|OTEL_|NODE_ENV)/.test(name)),
);
