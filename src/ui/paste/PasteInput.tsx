export function PasteInput() {
  return null;
}
