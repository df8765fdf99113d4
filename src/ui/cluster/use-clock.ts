import { useEffect, useState } from "react";
import { END } from "../../simulate/cluster/timeline.ts";

const PHASE_MILLISECONDS = 2200;

const prefersStillness = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

export interface Clock {
  time: number;
  playing: boolean;
  toggle(): void;
  /** Plays the next phase, or jumps back over the last. */
  step(direction: 1 | -1): void;
  seek(time: number): void;
}

/** Plays once by itself. With reduced motion it opens at the end, and plays in jumps of a phase. */
export function useClock(): Clock {
  const [span, setSpan] = useState({ from: prefersStillness() ? END : 0, until: END });
  const [time, setTime] = useState(span.from);

  useEffect(() => {
    const { from, until } = span;
    if (from >= until) return;
    const [started, isStill] = [performance.now(), prefersStillness()];
    let frame = requestAnimationFrame(function tick() {
      const exact = from + (performance.now() - started) / PHASE_MILLISECONDS;
      const now = Math.min(until, isStill ? Math.ceil(exact) : exact);
      setTime(now);
      if (now < until) frame = requestAnimationFrame(tick);
    });
    return () => cancelAnimationFrame(frame);
  }, [span]);

  function run(start: number, end: number) {
    setTime(start);
    setSpan({ from: start, until: end });
  }
  const seek = (to: number) => run(to, to);
  const playing = time < span.until;
  return {
    time,
    playing,
    seek,
    toggle: () => (playing ? seek(time) : run(time < END ? time : 0, END)),
    step: (direction) =>
      direction > 0 ? run(time, Math.min(END, Math.floor(time) + 1)) : seek(Math.max(0, Math.ceil(time) - 1)),
  };
}
