// What the search and the validator have to say, in words and figures.

import { scaleLinear } from "d3-scale";
import type { ComponentChildren } from "preact";
import { editors, shownEditor } from "../editor/editors.ts";
import { goTo } from "../editor/marks.ts";
import { describe } from "../engine/engine.ts";
import type { Failure, Result } from "../engine/protocol.ts";
import { capitalised, counted, number } from "../ui/text.ts";
import { ROLES } from "../work/schema.ts";
import { change, data, options } from "../work/store.ts";
import { shownDialog } from "./dialogs.ts";
import { checked, checkFailure, isOutdated, offerPlan, type Search, search, startSearch } from "./session.ts";

type Figure = [name: string, value: string | false | undefined];

function Report(props: {
  tone: string;
  title: string;
  aside?: string;
  figures?: Figure[];
  chart?: ComponentChildren;
  children?: ComponentChildren;
}) {
  return (
    <div class={`outcome ${props.tone}`}>
      <div class="headline">
        <div class="title">
          <h2 aria-live="polite">{props.title}</h2>
          {props.aside && <span class="muted">{props.aside}</span>}
        </div>
        {props.chart}
        <dl>
          {props.figures
            ?.filter(([, value]) => value)
            .map(([name, value]) => (
              <div key={name}>
                <dt>{name}</dt>
                <dd>{value}</dd>
              </div>
            ))}
        </dl>
      </div>
      <div class="details">{props.children}</div>
    </div>
  );
}

/** The metric and the bound over the time of the search. */
function Gains({ gains, seconds }: Search) {
  if (gains.length < 2) return null;
  const values = gains.flatMap(({ metric, bound }) => [metric, bound ?? metric]).sort((a, b) => a - b);
  const x = scaleLinear([gains[0]?.seconds ?? 0, seconds], [1, 109]);
  const y = scaleLinear([values[0] ?? 0, values.at(-1) ?? 0], [32, 2]);
  const stairs = (key: "metric" | "bound") =>
    gains
      .flatMap((gain) => (gain[key] === null ? [] : [[x(gain.seconds), y(gain[key])] as const]))
      .map(([across, down], i) => (i ? `H${across}V${down}` : `M${across} ${down}`))
      .join("")
      .replace(/.$/, "$&H109");
  return (
    <svg
      class="gains"
      viewBox="0 0 110 34"
      preserveAspectRatio="none"
      role="img"
      aria-label="The metric and the bound during the search"
    >
      <title>The metric, and the bound (dashed), during the search</title>
      <path d={stairs("metric")} />
      <path d={stairs("bound")} class="bound" />
    </svg>
  );
}

function Remedy({ onClick, children }: { onClick: () => void; children: string }) {
  return (
    <p>
      <button class="link" onClick={onClick}>
        {children}
      </button>
    </p>
  );
}

const showOptions = () => (shownDialog.value = "options");
const showData = () => (shownDialog.value = "data");

const SWITCHES = [
  ["lenient", "Read it leniently"],
  ["discrete", "Use discrete time"],
] as const;

/** Messages name the command's flags. Here each is one click, which also takes up the search again. */
function Switches({ message = "" }: { message?: string }) {
  function turnOn(key: (typeof SWITCHES)[number][0]) {
    const wasPlanning = search.peek() !== undefined;
    change({ options: { ...options.peek(), [key]: true } });
    if (wasPlanning) void startSearch();
  }
  return SWITCHES.filter(([key]) => message.includes(`--${key}`) && !options.value[key]).map(([key, title]) => (
    <Remedy key={key} onClick={() => turnOn(key)}>
      {title}
    </Remedy>
  ));
}

function Failed({ failure }: { failure: Failure }) {
  if (failure.type !== "mistake") {
    return (
      <Report tone="bad" title={failure.type === "limit" ? `Out of ${failure.limit}` : "Stopped unexpectedly"}>
        <p>{failure.type === "limit" ? "Your work is unchanged." : describe(failure)}</p>
        {failure.type === "limit" && <Remedy onClick={showOptions}>Change the limits</Remedy>}
      </Report>
    );
  }
  const { file, line, column, message } = failure;
  const role = ROLES.find((each) => file === `the ${each}`);
  const show = () => {
    if (!role) return void showData();
    shownEditor.value = role;
    requestAnimationFrame(() => goTo(editors[role], line, column));
  };
  const needsData = /--(table|data)\b/.test(message) || (!file && data.value.files.length > 0);
  return (
    <Report tone="bad" title={file ? `A mistake in ${file}` : "A mistake"}>
      <p>
        {file && (
          <button class="link" onClick={show}>
            Line {line}:
          </button>
        )}{" "}
        {message}
      </p>
      {needsData && <Remedy onClick={showData}>Give the CSV files, and say what each holds</Remedy>}
      <Switches message={message} />
    </Report>
  );
}

const NO_PLAN: Record<Result["status"] | "stopped", [title: string, advice: string]> = {
  solved: ["", ""],
  unsolvable: ["No plan exists", "This is proved."],
  exhausted: ["No plan found", "The search ran out of states, which proves nothing. A smaller time step may help."],
  timeout: ["Out of time", "No plan was found within the time limit."],
  memory: ["Out of memory", "No plan was found within the memory limit. Your work is unchanged."],
  stopped: ["Stopped", "No plan had been found yet."],
};

const effortOf = ({ seconds, states }: Search) =>
  `${seconds.toFixed(seconds < 1 ? 2 : 1)} s${states ? `, ${counted(states, "state")}` : ""}`;
const listed = (items: string[]) =>
  items.slice(0, 5).join(", ") + (items.length > 5 ? ` and ${items.length - 5} more` : "");

function NoPlan({ run, result }: { run: Search; result?: Result }) {
  const [title, advice] = NO_PLAN[result?.status ?? "stopped"];
  const { closest } = run;
  const misses = closest?.misses ?? result?.unreached ?? [];
  return (
    <Report tone={result ? "bad" : ""} title={title} aside={effortOf(run)}>
      <p>
        {advice} {result?.reason && `${capitalised(result.reason)}.`}
      </p>
      {!!result?.valueless.length && <p>Never given a value: {listed(result.valueless)}</p>}
      {misses.length > 0 && <p>Not reached: {listed(misses)}</p>}
      {closest?.explanation && <p>Cause: {closest.explanation}</p>}
      <Switches message={`${result?.reason ?? ""} ${closest?.explanation ?? ""}`} />
      {closest?.text.includes("(") && (
        <Remedy onClick={() => offerPlan(closest.text)}>Show the plan that came closest</Remedy>
      )}
      {result && result.status !== "unsolvable" && <Remedy onClick={showOptions}>Change the options</Remedy>}
    </Report>
  );
}

function SearchReport({ run }: { run: Search }) {
  const { best, end } = run;
  if (!best) {
    if (!end) {
      return (
        <Report tone="busy" title="Searching" aside={effortOf(run)}>
          {!!run.closest?.misses.length && <p>Not reached so far: {listed(run.closest.misses)}</p>}
          <Switches message={run.closest?.explanation} />
        </Report>
      );
    }
    if (end.type === "result" || end.type === "stopped")
      return <NoPlan run={run} result={end.type === "result" ? end : undefined} />;
    return <Failed failure={end} />;
  }
  const verdict = isOutdated.value ? undefined : checked.value;
  const cutShort = end?.type === "result" && end.unproved.find((cause) => /memory/.test(cause));
  const figures: Figure[] = [
    ["Metric", best.metric !== null && number(best.metric)],
    ["Bound", best.bound !== null && number(best.bound)],
    ["Gap", best.gap !== null && `${number(100 * best.gap, 2)}%`],
    ["Steps", verdict && String(verdict.steps.length)],
    ["Ends at", verdict?.hasTime && number(verdict.time)],
  ];
  const title = !end
    ? "Improving"
    : best.optimality === "Optimal"
      ? "Optimal plan found"
      : end.type === "stopped"
        ? "Stopped, with a plan"
        : "Plan found";
  return (
    <Report
      tone={end ? "good" : "busy"}
      title={title}
      aside={effortOf(run)}
      figures={figures}
      chart={<Gains {...run} />}
    >
      {best.optimality.length > "Optimal".length && <p>{best.optimality}.</p>}
      {verdict?.violated && <p>Preferences not met: {verdict.violated}</p>}
      {cutShort && <p>The search ended early, since {cutShort}.</p>}
      {(end?.type === "crash" || end?.type === "limit") && <p>{describe(end)}</p>}
      {checkFailure.value && <p>The plan cannot be drawn. {describe(checkFailure.value)}</p>}
    </Report>
  );
}

export function Outcome() {
  const verdict = checked.value;
  if (search.value) return <SearchReport run={search.value} />;
  if (isOutdated.value) return <Report tone="busy" title="Validating" />;
  if (checkFailure.value) return <Failed failure={checkFailure.value} />;
  if (!verdict) return <Report tone="" title="No plan yet" />;
  const figures: Figure[] = [
    ["Metric", verdict.valid && verdict.metric !== null && number(verdict.metric)],
    ["Steps", String(verdict.steps.length)],
    [verdict.valid ? "Ends at" : "Fails at", (verdict.hasTime || !verdict.valid) && number(verdict.time)],
  ];
  return (
    <Report
      tone={verdict.valid ? "good" : "bad"}
      title={verdict.valid ? "The plan is valid" : "The plan fails"}
      figures={figures}
    >
      {verdict.reason && <p>{capitalised(verdict.reason)}</p>}
      <Switches message={verdict.reason} />
      {verdict.violated && <p>Preferences not met: {verdict.violated}</p>}
    </Report>
  );
}
