import { Dialog } from "./Dialog.tsx";

const KEYS = [
  ["Ctrl Enter", "Plan, or stop"],
  ["Ctrl Shift Enter", "Validate the plan"],
  ["Ctrl O", "Open files"],
  ["Ctrl S", "Save the file that you are editing"],
  ["Ctrl Space", "Complete"],
  ["F8", "Go to the next error"],
  ["F12", "Go to the definition"],
  ["Shift F12", "List the uses"],
  ["F2", "Rename"],
  ["Shift Alt F", "Format"],
  ["Ctrl F", "Find and replace"],
  ["Ctrl /", "Comment out"],
] as const;

export function Help({ onClose }: { onClose: () => void }) {
  return (
    <Dialog title="About the playground" onClose={onClose}>
      <p>
        skua is a PDDL+ planner. A <b>domain</b> says what can be done and what changes by itself, and a <b>problem</b>{" "}
        gives the start and the goal. skua finds what to do and when.
      </p>
      <p>
        It all runs in this browser: your models never leave your machine. Your work is kept over a reload, and a link
        holds all of it.
      </p>
      <p>
        In the charts, a dot or a bar is a step of the plan, and a diamond is something that happens by itself. Drag
        across them to see the state at any time, and click a step to find its line. Edit the plan to see whether it
        still works.
      </p>
      <dl class="keys">
        {KEYS.map(([keys, effect]) => (
          <div key={keys}>
            <dt>
              {keys.split(" ").map((key) => (
                <kbd key={key}>{key}</kbd>
              ))}
            </dt>
            <dd>{effect}</dd>
          </div>
        ))}
      </dl>
      <p class="muted">On a Mac, ⌘ stands for Ctrl, except in Ctrl Space.</p>
      <p class="muted">
        skua is under the MIT licence. This page includes Clp and CoinUtils (EPL), Eigen (MPL), Boost, Box2D, muparser,
        fmt, nlohmann-json, CodeMirror, Preact, DOMPurify, Zod and D3, and the fonts Inter and JetBrains Mono (OFL).
      </p>
    </Dialog>
  );
}
