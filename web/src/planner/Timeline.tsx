// The Gantt chart and the fluents over one axis of time, with the state at the cursor.

import { type ScaleLinear, scaleLinear } from "d3-scale";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import type { Fluent, Verdict } from "../engine/protocol.ts";
import { IconButton } from "../ui/Icon.tsx";
import { number } from "../ui/text.ts";
import { options } from "../work/store.ts";
import { chooseHappening, chooseNeighbour, chooseStep, chosenStep, cursor, moveCursor } from "./choice.ts";
import {
  type Bar,
  coloursOf,
  endOf,
  type Lane,
  lanesOf,
  MOST_BARS,
  MOST_STEPS_WITH_OWN_LANES,
  rangeOf,
  valueAt,
  varies,
} from "./course.ts";
import { checked, checkFailure, isOutdated, isSearching, search } from "./session.ts";
import { State } from "./State.tsx";

type Scale = ScaleLinear<number, number>;

const MARGIN_PX = 12;
const ROW_PX = 24;
const LANE_EDGES_PX = 5;
const AXIS_AND_LEGEND_PX = 72;
const LETTER_PX = 6.4;
const MOST_CHARTS = 24;

function BarMark({ bar, x, verdict }: { bar: Bar; x: Scale; verdict: Verdict }) {
  const left = x(bar.time);
  const width = Math.max(2, x(bar.time + bar.duration) - left - 1);
  const classes =
    bar.kind === "happening"
      ? [bar.happening.kind]
      : [
          `colour-${bar.colour}`,
          bar.place === chosenStep.value && "chosen",
          bar.place === verdict.failedStep ? "failed" : !verdict.valid && bar.time > verdict.time && "unreached",
        ];
  const caption = [bar.text.slice(1, -1), bar.kind === "step" ? bar.step.action : ""].find(
    (text) => text.length * LETTER_PX < width - 8,
  );
  function choose(event: Event) {
    event.stopPropagation();
    if (bar.kind === "step") chooseStep(bar.place);
    else chooseHappening(bar.happening);
  }
  return (
    <g
      class={["bar", ...classes].filter(Boolean).join(" ")}
      transform={`translate(${left} ${(bar.row + 0.5) * ROW_PX})`}
      onPointerDown={choose}
    >
      <title>{`${number(bar.time)}: ${bar.text}${bar.duration ? ` [${number(bar.duration)}]` : ""}`}</title>
      {bar.duration > 0 ? (
        <rect y={-9} width={width} height={18} rx={3} />
      ) : bar.kind === "step" ? (
        <circle r={6} />
      ) : (
        <path d="M0-7 7 0 0 7-7 0Z" />
      )}
      {caption && (
        <text x={5} y={4}>
          {caption}
        </text>
      )}
    </g>
  );
}

function LaneRow({ lane, x, verdict }: { lane: Lane; x: Scale; verdict: Verdict }) {
  return (
    <div class="lane">
      <span class="name" title={lane.name}>
        {lane.name}
      </span>
      <svg height={lane.rows * ROW_PX} aria-hidden="true">
        {lane.bars.map((bar, i) => (
          <BarMark key={i} bar={bar} x={x} verdict={verdict} />
        ))}
      </svg>
    </div>
  );
}

function FluentRow({ fluent, x, height, end }: { fluent: Fluent; x: Scale; height: number; end: number }) {
  const { y, low, high, line, area } = useMemo(() => {
    const [low, high] = rangeOf(fluent);
    const y = scaleLinear([low, high], [height - 8, 10]);
    const runs: [number, number][][] = [[]];
    fluent.values.forEach((value, i) =>
      value === null ? runs.push([]) : runs.at(-1)?.push([x(fluent.times[i] ?? 0), y(value)]),
    );
    const drawn = runs
      .filter((run) => run.length > 0)
      .map((run) => ({ run, path: `M${run.map(([a, b]) => `${a.toFixed(1)} ${b.toFixed(1)}`).join("L")}` }));
    const area = drawn.map(({ run, path }) => `${path}V${height}H${run[0]?.[0] ?? 0}Z`).join("");
    return { y, low, high, area, line: drawn.map(({ path }) => path).join("") };
  }, [fluent, x, height]);
  const time = Math.min(cursor.value, end);
  const value = valueAt(fluent, time);
  return (
    <div class="lane fluent">
      <span class="name" title={fluent.name}>
        {fluent.name.replace(/^\((.*)\)$/, "$1")}
        <b>{number(value, 5)}</b>
        <small>
          {number(low, 4)} to {number(high, 4)}
        </small>
      </span>
      <svg height={height} aria-hidden="true">
        <path class="area" d={area} />
        <path class="line" d={line} />
        {value !== null && <circle cx={x(time)} cy={y(value)} r={3.5} />}
      </svg>
    </div>
  );
}

function Cursor({ x }: { x: Scale }) {
  return <div class="rule cursor" style={{ left: `${x(cursor.value)}px` }} />;
}

function Slider({ end, hasTime }: { end: number; hasTime: boolean }) {
  return (
    <input
      type="range"
      aria-label="Time"
      aria-valuetext={number(cursor.value)}
      min={0}
      max={end}
      step={hasTime ? "any" : 1}
      value={cursor.value}
      onInput={(event) => moveCursor(event.currentTarget.valueAsNumber)}
    />
  );
}

function Legend({ steps }: Pick<Verdict, "steps">) {
  return (
    <div class="legend">
      {[...coloursOf(steps)].map(([action, colour]) => (
        <span key={action}>
          <svg viewBox="0 0 9 9" class={`colour-${colour}`} aria-hidden="true">
            <rect width={9} height={9} rx={2} />
          </svg>
          {action}
        </span>
      ))}
    </div>
  );
}

function Charts({ verdict, filter }: { verdict: Verdict; filter: string }) {
  const plot = useRef<HTMLDivElement>(null);
  const whole = useRef<HTMLDivElement>(null);
  const [[width, room], setSize] = useState<[number, number]>([500, 500]);
  useLayoutEffect(() => {
    const observer = new ResizeObserver(
      () => plot.current?.clientWidth && setSize([plot.current.clientWidth, whole.current?.clientHeight ?? 0]),
    );
    if (whole.current) observer.observe(whole.current);
    return () => observer.disconnect();
  }, []);
  const end = endOf(verdict);
  const x = useMemo(() => scaleLinear([0, end], [MARGIN_PX, width - MARGIN_PX]).clamp(true), [end, width]);
  const lanes = useMemo(() => lanesOf(verdict), [verdict]);
  const varying = useMemo(() => verdict.course.fluents.filter(varies), [verdict]);
  const fluents = varying.filter(({ name }) => name.includes(filter));
  const ticks = x.ticks(Math.max(2, width / 70)).filter((time) => verdict.hasTime || Number.isInteger(time));
  const roomForFluents = lanes.reduce(
    (left, { rows }) => left - rows * ROW_PX - LANE_EDGES_PX,
    room - AXIS_AND_LEGEND_PX,
  );
  const height = Math.max(58, Math.min(280, Math.floor(roomForFluents / fluents.length) - LANE_EDGES_PX));

  function scrub(event: PointerEvent) {
    const time = x.invert(event.clientX - (plot.current?.getBoundingClientRect().left ?? 0));
    moveCursor(verdict.hasTime ? time : Math.round(time));
  }

  return (
    <div class="charts" ref={whole}>
      <div class="axis">
        <span class="name">
          <IconButton icon="before" label="Previous step" onClick={() => chooseNeighbour(-1)} />
          <IconButton icon="after" label="Next step" onClick={() => chooseNeighbour(1)} />
        </span>
        <div class="ticks">
          {ticks.map((time) => (
            <span key={time} style={{ left: `${x(time)}px` }}>
              {number(time)}
            </span>
          ))}
          <Slider end={end} hasTime={verdict.hasTime} />
        </div>
      </div>
      <div
        class="lanes"
        onPointerDown={(event) => {
          event.currentTarget.setPointerCapture(event.pointerId);
          scrub(event);
        }}
        onPointerMove={(event) => event.currentTarget.hasPointerCapture(event.pointerId) && scrub(event)}
      >
        <div class="rules" ref={plot}>
          {ticks.map((time) => (
            <div key={time} class="rule" style={{ left: `${x(time)}px` }} />
          ))}
          {!verdict.valid && verdict.causeTime !== null && (
            <div class="rule of-cause" style={{ left: `${x(verdict.causeTime)}px` }} />
          )}
          {!verdict.valid && <div class="after-failure" style={{ left: `${x(verdict.time)}px` }} />}
          <Cursor x={x} />
        </div>
        {lanes.map((lane, i) => (
          <LaneRow key={i} lane={lane} x={x} verdict={verdict} />
        ))}
        {fluents.slice(0, MOST_CHARTS).map((fluent) => (
          <FluentRow key={fluent.name} fluent={fluent} x={x} height={height} end={verdict.time} />
        ))}
      </div>
      {fluents.length > MOST_CHARTS && (
        <p class="muted">{fluents.length - MOST_CHARTS} more fluents change. Use the filter to see them.</p>
      )}
      {Math.max(verdict.steps.length, verdict.course.happenings.length) > MOST_BARS && (
        <p class="muted">Only the first {MOST_BARS} steps and events are drawn.</p>
      )}
      {verdict.steps.length > MOST_STEPS_WITH_OWN_LANES && <Legend steps={verdict.steps} />}
    </div>
  );
}

function Empty() {
  const isIdle = !search.value && !checkFailure.value && !isOutdated.value;
  return (
    <div class="empty">
      {isSearching.value && (
        <p>The first plan is drawn as soon as it is found. The time limit is {options.value.timeout} s.</p>
      )}
      {isIdle && (
        <p>
          Press <b>Plan</b> to search. The steps and the values over time appear here.
        </p>
      )}
    </div>
  );
}

export function Timeline() {
  const [filter, setFilter] = useState("");
  const verdict = checked.value;
  if (!verdict) return <Empty />;
  const word = filter.trim().toLowerCase();
  return (
    <div class={checkFailure.value || isOutdated.value ? "timeline stale" : "timeline"}>
      <Charts verdict={verdict} filter={word} />
      <State verdict={verdict} filter={word}>
        <input
          type="search"
          aria-label="Filter the fluents and facts"
          placeholder="Filter"
          value={filter}
          onInput={(event) => setFilter(event.currentTarget.value)}
        />
      </State>
    </div>
  );
}
