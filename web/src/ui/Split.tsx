import type { ComponentChild } from "preact";
import { useRef, useState } from "preact/hooks";

interface Props {
  label: string;
  direction: "across" | "down";
  /** The first part's share to begin with. */
  percent: number;
  children: [ComponentChild, ComponentChild];
}

/** Two parts, with a border that the pointer or the arrow keys move. */
export function Split({ label, direction, percent: initial, children: [first, second] }: Props) {
  const [percent, setPercent] = useState(initial);
  const whole = useRef<HTMLDivElement>(null);
  const resize = (wanted: number) => setPercent(Math.round(Math.max(15, Math.min(85, wanted)) * 10) / 10);

  function drag({ clientX, clientY, buttons }: PointerEvent) {
    const box = whole.current?.getBoundingClientRect();
    if (box && buttons === 1)
      resize(100 * (direction === "across" ? (clientX - box.left) / box.width : (clientY - box.top) / box.height));
  }

  function nudge(event: KeyboardEvent) {
    const step = { ArrowLeft: -3, ArrowUp: -3, ArrowRight: 3, ArrowDown: 3 }[event.key];
    if (step) resize(percent + step);
  }

  return (
    <div ref={whole} class={`split ${direction}`} style={`--first: ${percent}fr; --second: ${100 - percent}fr`}>
      {first}
      <div
        class="border"
        role="separator"
        tabIndex={0}
        aria-label={label}
        aria-orientation={direction === "across" ? "vertical" : "horizontal"}
        aria-valuenow={percent}
        onPointerDown={(event) => event.currentTarget.setPointerCapture(event.pointerId)}
        onPointerMove={(event) => event.currentTarget.hasPointerCapture(event.pointerId) && drag(event)}
        onKeyDown={nudge}
      />
      {second}
    </div>
  );
}
