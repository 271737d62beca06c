const NETWORK = /^(ECONN|EPIPE|ETIMEDOUT|ENOTFOUND|EAI_AGAIN|EHOSTUNREACH|ENETUNREACH)/;
/** Connection faults, exhausted resources, a server that is starting or stopping, a standby, and deadlocks. */
const SQL_STATE = /^(08|53|57|25006|25P03|40)/;
/** node-postgres gives its own errors no code. */
const DRIVER = /^(Connection terminated|timeout exceeded|Query read timeout|Client (has encountered|was closed))/;

/** Whether the same statement may well work later. */
export function isOutage(error: unknown): boolean {
  const { code = '', message = '', syscall } = (error ?? {}) as Partial<NodeJS.ErrnoException>;
  // A server that has stopped leaves no socket file.
  return syscall === 'connect' || NETWORK.test(code) || SQL_STATE.test(code) || DRIVER.test(message);
}
