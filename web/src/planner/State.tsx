import type { ComponentChildren } from "preact";
import type { Verdict } from "../engine/protocol.ts";
import { number } from "../ui/text.ts";
import { chooseStep, cursor } from "./choice.ts";
import { holdsAt, valueAt } from "./course.ts";

const MOST_LISTED = 200;

function Group({ title, items }: { title: string; items: ComponentChildren[] }) {
  if (items.length === 0) return null;
  return (
    <>
      <h4>{title}</h4>
      <ul aria-label={title}>
        {items.slice(0, MOST_LISTED).map((item, i) => (
          <li key={i}>{item}</li>
        ))}
        {items.length > MOST_LISTED && <li class="muted">and {items.length - MOST_LISTED} more</li>}
      </ul>
    </>
  );
}

const bare = (call: string) => call.replace(/^\((.*)\)$/, "$1");

/** All that can change, as it is at the cursor. */
export function State({
  verdict,
  filter,
  children,
}: {
  verdict: Verdict;
  filter: string;
  children: ComponentChildren;
}) {
  const time = Math.min(cursor.value, verdict.time);
  const fits = ({ name }: { name: string }) => name.includes(filter);
  const running = verdict.steps.flatMap((step, place) =>
    step.time === time || (step.time < time && time < step.time + step.duration - 1e-9)
      ? [
          <button key={place} class="link" onClick={() => chooseStep(place)}>
            {bare(step.text)}
          </button>,
        ]
      : [],
  );
  const values = verdict.course.fluents.filter(fits).flatMap((fluent) => {
    const value = valueAt(fluent, time);
    // A control parameter has a value only while its action runs.
    return value === null && fluent.name.startsWith("?")
      ? []
      : [
          <>
            <span>{bare(fluent.name)}</span> <b>{number(value, 5)}</b>
          </>,
        ];
  });
  const facts = verdict.course.facts.filter((fact) => fits(fact) && holdsAt(fact, time)).map(({ name }) => bare(name));
  return (
    <aside class="state" aria-label="State" tabIndex={0}>
      <h3>
        {verdict.hasTime ? "State at" : "After step"} <b>{number(time, 5)}</b>
        {!verdict.valid && time === verdict.time && <span class="badge error">fails</span>}
      </h3>
      {children}
      <Group title="Doing" items={running} />
      <Group title="Values" items={values} />
      <Group title="True" items={facts} />
    </aside>
  );
}
