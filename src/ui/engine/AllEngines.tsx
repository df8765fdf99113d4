export function AllEngines() {
  return null;
}
