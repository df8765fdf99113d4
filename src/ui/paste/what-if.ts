export async function openWhatIf(): Promise<void> {}
