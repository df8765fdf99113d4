export function Fixes() {
  return null;
}
