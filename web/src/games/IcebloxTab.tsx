import { computed } from "@preact/signals";
import { useEffect } from "preact/hooks";
import openCoin from "../../../levels/iceblox/1-open-coin.txt";
import oneWeapon from "../../../levels/iceblox/2-one-weapon.txt";
import twoWeapons from "../../../levels/iceblox/3-two-weapons.txt";
import guarded from "../../../levels/iceblox/5-guarded.txt";
import twoRooms from "../../../levels/iceblox/7-two-rooms.txt";
import type { Key } from "../engine/protocol.ts";
import { Icon } from "../ui/Icon.tsx";
import { Select } from "../ui/Select.tsx";
import { Split } from "../ui/Split.tsx";
import { openModel } from "../work/actions.ts";
import type { IcebloxSetup } from "../work/schema.ts";
import { change, work } from "../work/store.ts";
import { useFrames } from "./frames.ts";
import * as game from "./iceblox.ts";
import { IcebloxBoard } from "./IcebloxBoard.tsx";
import { Viewer } from "./Viewer.tsx";

const LEVELS = new Map<string, string | null>([
  ["Random levels", null],
  ["Open coin", openCoin],
  ["One weapon", oneWeapon],
  ["Two weapons", twoWeapons],
  ["Guarded", guarded],
  ["Two rooms", twoRooms],
]);
const RULES = { paper: "The paper's rules", applet: "The applet's rules" };
const KEYS: Partial<Record<string, Key>> = {
  ArrowUp: "up",
  ArrowDown: "down",
  ArrowLeft: "left",
  ArrowRight: "right",
  " ": "push",
};
const PAD = [
  ["left", "←"],
  ["up", "↑"],
  ["down", "↓"],
  ["right", "→"],
  ["push", "Push"],
] as const;

const setup = computed(() => work.value.iceblox);
const set = (part: Partial<IcebloxSetup>) => change({ iceblox: { ...setup.peek(), ...part } });
const isPlanner = computed(() => game.picture.value?.isPlanner ?? false);
const plan = computed(
  () =>
    game.picture.value?.plan.map(({ text, isDone }) => (isDone ? text.replace(/^(?=.)/gm, "; ") : text)).join("") ?? "",
);

/** The keys work anywhere on the page, except where they have another meaning. */
function onKey(event: KeyboardEvent) {
  const key = KEYS[event.key];
  if (event.type === "keyup") {
    if (key) game.release(key);
    return;
  }
  const hasOtherMeaning = `select, input, dialog, .cm-editor, .border${key === "push" || event.key === "Enter" ? ", button" : ""}`;
  if (event.ctrlKey || event.metaKey || event.altKey || (event.target as Element).closest(hasOtherMeaning)) return;
  if (event.key.toLowerCase() === "p") game.press("planner");
  else if (event.key === "Escape") game.isPaused.value = !game.isPaused.value;
  else if (event.key === "Enter") game.press("again");
  else if (!key) return;
  else if (!event.repeat) game.hold(key);
  // Space must push from now on, and not press the button that had the focus.
  document.querySelector<HTMLElement>(".stage")?.focus();
  event.preventDefault();
}

function Toolbar() {
  const { level, rules } = setup.value;
  const name = [...LEVELS.keys()].find((each) => LEVELS.get(each) === level) ?? "Your level";
  return (
    <div class="toolbar">
      <Select
        label="Level"
        value={name}
        choices={Object.fromEntries([...LEVELS.keys(), name].map((each) => [each, each]))}
        onChange={(chosen) => set({ level: LEVELS.get(chosen) ?? null })}
      />
      <Select label="Rules" value={rules} choices={RULES} onChange={(chosen) => set({ rules: chosen })} />
      <button onClick={() => set({ seed: Math.floor(Math.random() * 2 ** 32) })}>
        <Icon name="dice" /> New game
      </button>
      <span class="gap" />
      <button class="run" title="Escape" onClick={() => (game.isPaused.value = !game.isPaused.value)}>
        {game.isPaused.value ? "Play" : "Pause"}
      </button>
      <button
        class="primary"
        title="P"
        disabled={isPlanner.value && !game.isPaused.value}
        onClick={() => game.press("planner")}
      >
        <Icon name="play" /> Let the planner play
      </button>
    </div>
  );
}

function Screen() {
  const picture = game.picture.value;
  const failure = game.failure.value;
  const [tone, title] = failure
    ? ["bad", "The level cannot be played"]
    : !picture
      ? ["busy", "Setting up the level"]
      : picture.isOver
        ? picture.lives > 0
          ? ["good", "Level cleared"]
          : ["bad", "Game over"]
        : game.isPaused.value
          ? ["", "Press an arrow to play, or P for the planner"]
          : picture.isPlanner
            ? ["busy", "The planner is playing"]
            : ["", "You are playing"];
  return (
    <>
      <div class={`outcome ${tone}`}>
        <div class="headline">
          <div class="title">
            <h2 aria-live="polite">{title}</h2>
            <span class="muted">
              {picture?.message || "Free every coin from its ice, and keep away from the flames."}
            </span>
          </div>
          {picture && (
            <dl>
              <div>
                <dt>Level</dt>
                <dd>{picture.stage}</dd>
              </div>
              <div>
                <dt>Coins left</dt>
                <dd>{picture.coinsLeft}</dd>
              </div>
              <div>
                <dt>Lives</dt>
                <dd>{picture.lives}</dd>
              </div>
              <div>
                <dt>Score</dt>
                <dd>{picture.score}</dd>
              </div>
            </dl>
          )}
        </div>
        <div class="details">{failure && <p>{failure}</p>}</div>
      </div>
      <div class="arena">
        {picture && (
          <div
            class="stage"
            role="application"
            tabIndex={0}
            aria-label="The board"
            style={{ "--ratio": picture.size[0] / picture.size[1] }}
          >
            <IcebloxBoard picture={picture} />
          </div>
        )}
      </div>
    </>
  );
}

export function IcebloxTab() {
  useFrames(game.letPass);
  useEffect(() => setup.subscribe(game.open), []);
  useEffect(() => {
    const leaving = new AbortController();
    for (const type of ["keydown", "keyup"] as const) addEventListener(type, onKey, leaving);
    addEventListener("blur", () => game.release(), leaving);
    return () => {
      leaving.abort();
      game.release();
      game.isPaused.value = true;
    };
  }, []);
  const task = game.task.value;
  return (
    <>
      <Toolbar />
      <div class="desk game">
        <Split label="Between the game and the plan" direction="across" percent={60}>
          <section class="pane" aria-label="The game">
            <Screen />
            <div class="controls">
              {PAD.map(([key, sign]) => (
                <button
                  key={key}
                  class="pad"
                  tabIndex={-1}
                  aria-label={key}
                  onPointerDown={() => game.hold(key)}
                  onPointerUp={() => game.release(key)}
                  onPointerLeave={() => game.release(key)}
                >
                  {sign}
                </button>
              ))}
              <span class="muted">
                Arrows move. <kbd>Space</kbd> pushes or cracks ice. <kbd>P</kbd> hands over to the planner, and any
                arrow takes back.
              </span>
            </div>
          </section>
          <Split label="Between the plan and the problem" direction="down" percent={34}>
            <Viewer
              title="The planner's plan"
              text={plan.value}
              hint="Press P. The planner goes for one coin at a time, and plans again as the flames move."
            />
            <Viewer title="The board as a problem" text={task?.problem ?? ""} hint="">
              {task && (
                <button class="link" onClick={() => openModel(task)}>
                  Open in the planner
                </button>
              )}
            </Viewer>
          </Split>
        </Split>
      </div>
    </>
  );
}
