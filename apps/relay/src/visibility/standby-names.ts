const NAME = /"((?:[^"]|"")*)"|[^\s,()"]+/g;

/** Whether `synchronous_standby_names` lets a connection of this `application_name` count as a synchronous standby. */
export function namesAsStandby(setting: string, application: string): boolean {
  return [...setting.matchAll(NAME)]
    .map(([plain, quoted]) => quoted?.replaceAll('""', '"') ?? plain)
    .some((name) => name === '*' || name.toLowerCase() === application.toLowerCase());
}
