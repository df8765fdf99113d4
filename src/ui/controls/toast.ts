import { create } from "zustand";

export interface Toast {
  message: string;
  /** A problem stays until it is dismissed. */
  problem?: boolean;
  action?: { label: string; run(): void };
}

const SHOWN_MILLISECONDS = 7000;

export const useToasts = create<{ toasts: Toast[] }>(() => ({ toasts: [] }));

/** Takes the place of any passing message, and of the same problem. */
export function toast(message: string, options: Omit<Toast, "message"> = {}): void {
  const added = { message, ...options };
  useToasts.setState(({ toasts }) => ({
    toasts: [...toasts.filter((other) => other.problem && other.message !== message).slice(-2), added],
  }));
  if (!added.problem) setTimeout(() => dismiss(added), SHOWN_MILLISECONDS);
}

export function dismiss(gone: Toast): void {
  useToasts.setState(({ toasts }) => ({ toasts: toasts.filter((other) => other !== gone) }));
}

export function toastError(error: unknown): void {
  toast(error instanceof Error ? error.message : String(error), { problem: true });
}
