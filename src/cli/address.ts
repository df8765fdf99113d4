export const LOOPBACK = "127.0.0.1";

/** Browsers keep saved work by address, so the port stays the same from one run to the next. */
export const DEFAULT_PORT = 7483;

export function localAddress(port: number): string {
  return `http://${LOOPBACK}:${port}/`;
}
