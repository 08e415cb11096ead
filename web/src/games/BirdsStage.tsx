import { useRef } from "preact/hooks";
import type { Level, Point } from "../engine/protocol.ts";
import { act, aim, aimPath, blasts, decisions, frame, phase, setAim, shapes, trail } from "./birds.ts";

/** Of the stage's width. */
const FULL_PULL = 0.12;
const LEAST_PULL = 0.1;

const line = (points: Point[]) => points.join(" ");

// The SVG is the simulator's own drawing, made of numbers. No text of a level gets into it.
function Things() {
  return (
    <g>
      {frame.value?.things.map(([id, x, y, degrees, health]) => (
        <g
          key={id}
          transform={`translate(${x} ${y}) rotate(${degrees})`}
          fill-opacity={0.5 + 0.5 * health}
          dangerouslySetInnerHTML={{ __html: shapes.get(id) ?? "" }}
        />
      ))}
      {blasts.value.map(({ x, y, radius, age }, i) => (
        <circle
          key={`blast ${i}`}
          cx={x}
          cy={y}
          r={radius * Math.min(1, 0.25 + 3 * age)}
          fill="#ffb238"
          opacity={0.55 * (1 - age)}
        />
      ))}
    </g>
  );
}

function Paths() {
  const decision = ["watching", "thinking", "over"].includes(phase.value) ? decisions.value.at(-1) : undefined;
  return (
    <g fill="none">
      {phase.value === "watching" &&
        decision?.others.map((path, i) => <polyline key={i} class="rehearsed" points={line(path)} />)}
      <polyline class="flown" points={line(trail.value)} />
      {decision && <polyline class="predicted" points={line(decision.predicted)} />}
      {phase.value === "aiming" &&
        aimPath.value.map(([x, y], i) => <circle key={i} class="aim" cx={x} cy={y} r={0.1 - 0.003 * i} />)}
    </g>
  );
}

function onKey(event: KeyboardEvent) {
  const { angle, power } = aim.peek();
  const step = event.shiftKey ? 0.1 : 1;
  const turn = {
    ArrowUp: { angle: angle + step },
    ArrowDown: { angle: angle - step },
    ArrowRight: { power: power + step / 50 },
    ArrowLeft: { power: power - step / 50 },
  }[event.key];
  if (turn) setAim(turn);
  else if (event.key !== " ") return;
  else if (!event.repeat) act();
  event.preventDefault();
}

export function BirdsStage({ level }: { level: Level }) {
  // The pull may start anywhere, since a slingshot near the edge leaves no room for it.
  const grip = useRef<{ x: number; y: number; pull: number }>(undefined);

  function press(event: PointerEvent & { currentTarget: Element }) {
    if (phase.peek() !== "aiming") {
      act();
      return;
    }
    event.currentTarget.setPointerCapture(event.pointerId);
    grip.current = { x: event.clientX, y: event.clientY, pull: 0 };
  }

  function drag(event: PointerEvent & { currentTarget: Element }) {
    if (!grip.current) return;
    const [across, up] = [grip.current.x - event.clientX, event.clientY - grip.current.y];
    grip.current.pull = Math.hypot(across, up) / (FULL_PULL * event.currentTarget.clientWidth);
    if (grip.current.pull >= LEAST_PULL)
      setAim({ angle: (Math.atan2(up, across) * 180) / Math.PI, power: grip.current.pull });
  }

  function release() {
    if (grip.current && grip.current.pull >= LEAST_PULL) act();
    grip.current = undefined;
  }

  return (
    <div
      class="stage birds"
      role="application"
      tabIndex={0}
      aria-label="The level. Arrows aim, and Space shoots or taps."
      style={{ "--ratio": level.view[2] / level.view[3] }}
      onKeyDown={onKey}
      onPointerDown={press}
      onPointerMove={drag}
      onPointerUp={release}
      onPointerCancel={() => (grip.current = undefined)}
    >
      <div dangerouslySetInnerHTML={{ __html: level.stage }} />
      <svg viewBox={level.view.join(" ")} aria-hidden="true">
        <g transform="scale(1 -1)" stroke-width=".03" stroke-linejoin="round" stroke-linecap="round">
          <Things />
          <Paths />
        </g>
      </svg>
    </div>
  );
}
