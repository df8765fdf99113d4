export function BoundsView() {
  return null;
}
