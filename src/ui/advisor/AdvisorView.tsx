export function AdvisorView() {
  return null;
}
