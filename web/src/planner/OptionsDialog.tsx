import { Dialog } from "../ui/Dialog.tsx";
import { DEFAULT_OPTIONS, type Options, RANGES } from "../work/schema.ts";
import { change, options } from "../work/store.ts";

const NUMBERS = [
  ["timeout", "Time limit", "In seconds. The best plan so far is kept."],
  ["memory", "Memory limit", `In MB, up to ${RANGES.memory[1]}.`],
  ["delta", "Time step", "The grid of decisions to begin with. The search halves it if that finds nothing."],
  ["epsilon", "Epsilon", "The least time between actions that interfere."],
] as const;

const SWITCHES = [
  [
    "discrete",
    "Discrete time",
    "Change comes in whole steps, as in UPMurphi, DiNo and Nyx. Messages call this --discrete.",
  ],
  ["lenient", "Lenient reading", "Where a slip in the model needs a guess, make it. Messages call this --lenient."],
] as const;

const set = (part: Partial<Options>) => change({ options: { ...options.value, ...part } });

export function OptionsDialog({ onClose }: { onClose: () => void }) {
  return (
    <Dialog title="Options" onClose={onClose}>
      <form method="dialog" class="options">
        {NUMBERS.map(([key, title, about]) => (
          <label key={key}>
            <b>{title}</b>
            <input
              type="number"
              required
              step="any"
              min={RANGES[key][0]}
              max={RANGES[key][1]}
              defaultValue={options.peek()[key]}
              onChange={({ currentTarget }) =>
                currentTarget.reportValidity() && set({ [key]: currentTarget.valueAsNumber })
              }
            />
            <span class="muted">{about}</span>
          </label>
        ))}
        {SWITCHES.map(([key, title, about]) => (
          <label key={key}>
            <b>{title}</b>
            <input
              type="checkbox"
              checked={options.value[key]}
              onChange={({ currentTarget }) => set({ [key]: currentTarget.checked })}
            />
            <span class="muted">{about}</span>
          </label>
        ))}
        <div class="row">
          <button
            type="button"
            onClick={() => {
              set(DEFAULT_OPTIONS);
              onClose();
            }}
          >
            Use the defaults
          </button>
          <span class="gap" />
          <button class="primary">Done</button>
        </div>
      </form>
    </Dialog>
  );
}
