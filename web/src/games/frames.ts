import { useEffect } from "preact/hooks";

/** A page that was hidden must not catch up all at once. */
const LONGEST_FRAME_S = 0.25;

/** Calls back before each picture, with the time since the last, for as long as the component is shown. */
export function useFrames(onFrame: (seconds: number) => void) {
  useEffect(() => {
    let last: number | undefined;
    let request = requestAnimationFrame(function next(now) {
      request = requestAnimationFrame(next);
      onFrame(Math.min(LONGEST_FRAME_S, (now - (last ?? now)) / 1000));
      last = now;
    });
    return () => cancelAnimationFrame(request);
  }, [onFrame]);
}
