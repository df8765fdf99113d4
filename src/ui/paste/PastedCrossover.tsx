export function PastedCrossover() {
  return null;
}
