import { computed } from "@preact/signals";
import { useEffect, useState } from "preact/hooks";
import { Icon, IconButton } from "../ui/Icon.tsx";
import { Select } from "../ui/Select.tsx";
import { Split } from "../ui/Split.tsx";
import { counted } from "../ui/text.ts";
import { openModel } from "../work/actions.ts";
import { saveFile } from "../work/files.ts";
import { work } from "../work/store.ts";
import * as game from "./birds.ts";
import { BirdsStage } from "./BirdsStage.tsx";
import { useFrames } from "./frames.ts";
import { Viewer } from "./Viewer.tsx";

const SIZES = { 0: "Small", 1: "Medium", 2: "Large" };
const DIFFICULTIES = { 0: "Easy", 1: "Fair", 2: "Hard" };
const AGENTS = { skua: "skua's agent", hydra: "In Hydra's style" };

const wanted = computed(() => work.value.birds);

function Toolbar() {
  const [size, setSize] = useState("1");
  const [difficulty, setDifficulty] = useState("1");
  const text = game.levelText.value;
  const levels = new Map(Object.entries(game.LEVELS));
  const name = [...levels.keys()].find((each) => levels.get(each) === text) ?? "Your level";
  const phase = game.phase.value;
  const isAgent = phase === "thinking" || phase === "watching";
  return (
    <div class="toolbar">
      <Select
        label="Level"
        value={name}
        choices={Object.fromEntries([...levels.keys(), name].map((each) => [each, each]))}
        onChange={(chosen) => game.choose(levels.get(chosen) ?? text)}
      />
      <IconButton icon="save" label="Save the level" onClick={() => saveFile("level.xml", text)} />
      <Select<string> label="Size of a new level" value={size} choices={SIZES} onChange={setSize} />
      <Select<string>
        label="Difficulty of a new level"
        value={difficulty}
        choices={DIFFICULTIES}
        onChange={setDifficulty}
      />
      <button onClick={() => game.generate(Number(size), Number(difficulty))}>
        <Icon name="dice" /> Generate
      </button>
      <span class="gap" />
      <button onClick={() => game.choose(wanted.peek().level)}>
        <Icon name="again" /> Restart
      </button>
      <button
        class="primary"
        disabled={!isAgent && (phase === "flying" || game.failure.value !== undefined)}
        onClick={() => (isAgent ? game.takeBack() : game.handOver())}
      >
        <Icon name={isAgent ? "stop" : "play"} /> {isAgent ? "Stop the agent" : "Watch the agent"}
      </button>
    </div>
  );
}

function Scoreboard() {
  const { pigs = 0, birds = 0, score = 0 } = game.frame.value ?? {};
  const phase = game.phase.value;
  const [tone, title] = game.failure.value
    ? ["bad", "The level cannot be played"]
    : {
        loading: ["busy", "Setting up the level"],
        aiming: ["", "Your shot"],
        flying: ["", "In flight"],
        thinking: ["busy", "The agent is planning"],
        watching: ["", "The agent shoots"],
        over: pigs === 0 ? ["good", "Level won"] : ["bad", `Level lost, with ${counted(pigs, "pig")} left`],
      }[phase];
  return (
    <div class={`outcome ${tone ?? ""}`}>
      <div class="headline">
        <div class="title">
          <h2 aria-live="polite">{title}</h2>
          <span class="muted">
            {game.level.value && `In skua's simulator, under the rule set ${game.level.value.rules}`}
          </span>
        </div>
        <dl>
          <div>
            <dt>Pigs</dt>
            <dd>{pigs}</dd>
          </div>
          <div>
            <dt>Birds</dt>
            <dd>{birds}</dd>
          </div>
          <div>
            <dt>Score</dt>
            <dd>{score.toLocaleString("en")}</dd>
          </div>
        </dl>
      </div>
      <div class="details">{game.failure.value && <p>{game.failure.value}</p>}</div>
    </div>
  );
}

function Controls() {
  const { angle, power } = game.aim.value;
  const phase = game.phase.value;
  return (
    <div class="controls">
      <label>
        Angle
        <input
          type="range"
          min={-90}
          max={90}
          step={0.1}
          value={angle}
          onInput={(event) => game.setAim({ angle: event.currentTarget.valueAsNumber })}
        />
        <b>{angle.toFixed(1)}°</b>
      </label>
      <label>
        Power
        <input
          type="range"
          min={0.1}
          max={1}
          step={0.01}
          value={power}
          onInput={(event) => game.setAim({ power: event.currentTarget.valueAsNumber })}
        />
        <b>{Math.round(100 * power)}%</b>
      </label>
      <button class="run" aria-disabled={phase !== "aiming" && phase !== "flying"} onClick={game.act}>
        {phase === "flying" ? "Tap" : "Shoot"}
      </button>
      <span class="muted">
        Or pull back on the picture and let go, or use the arrows and <kbd>Space</kbd> on it. A tap in flight uses the
        bird's power.
      </span>
    </div>
  );
}

function Reasoning() {
  const decision = game.decisions.value.at(-1);
  const { angle = 0, power = 1, tap = null } = decision?.shot ?? {};
  const remarks = decision && [
    `Shot at ${angle.toFixed(1)}°${power < 1 ? `, with ${Math.round(100 * power)}% power` : ""}${tap === null ? "" : `, tap after ${tap.toFixed(2)} s`}.`,
    ...(decision.reason ? [decision.reason] : []),
    ...(decision.plan ? [] : ["This shot comes from no plan."]),
  ];
  return (
    <Split label="Between the plan and the problem" direction="down" percent={34}>
      <Viewer
        title="The agent's plan"
        text={remarks ? remarks.map((line) => `; ${line}\n`).join("") + decision.plan : ""}
        hint="The dashed line will be the flight that it predicts, and the thin ones other shots that it rehearsed."
      >
        <Select
          label="Agent"
          value={game.agent.value}
          choices={AGENTS}
          onChange={(chosen) => (game.agent.value = chosen)}
        />
      </Viewer>
      <Viewer
        title="Its PDDL+ problem"
        text={decision?.problem ?? ""}
        hint="Before each shot, the agent writes what it sees as a problem for the planner."
      >
        {decision?.problem && (
          <button
            class="link"
            onClick={() => openModel({ domain: decision.domain, problem: decision.problem, plan: decision.plan })}
          >
            Open in the planner
          </button>
        )}
      </Viewer>
    </Split>
  );
}

export function BirdsTab() {
  useEffect(() => wanted.subscribe(game.open), []);
  useFrames(game.letPass);
  return (
    <>
      <Toolbar />
      <div class="desk game">
        <Split label="Between the game and the plan" direction="across" percent={66}>
          <section class="pane" aria-label="The game">
            <Scoreboard />
            <div class="arena sky">{game.level.value && <BirdsStage level={game.level.value} />}</div>
            <Controls />
          </section>
          <Reasoning />
        </Split>
      </div>
    </>
  );
}
