import { effect, signal } from "@preact/signals";
import type { FunctionComponent } from "preact";
import { useEffect, useState } from "preact/hooks";
import * as z from "zod/mini";
import { PlannerTab } from "../planner/PlannerTab.tsx";
import { chooseFiles } from "../work/actions.ts";
import { change, keep, recall, tab } from "../work/store.ts";
import { Help } from "./Help.tsx";
import { Icon, IconButton } from "./Icon.tsx";
import { Notice, notify } from "./Notice.tsx";
import { Share } from "./Share.tsx";

const TABS = [
  ["planner", "Planner"],
  ["birds", "Angry Birds"],
  ["iceblox", "Iceblox"],
] as const;

/** Unset, it is the system's. */
const theme = signal(recall("skua.theme", z.enum(["light", "dark"])));
effect(() => void (document.documentElement.style.colorScheme = theme.value ?? ""));

function switchTheme() {
  const isDark = theme.value ? theme.value === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  keep("skua.theme", (theme.value = isDark ? "light" : "dark"));
}

/** The games are downloaded when one is first opened. */
function Game({ name }: { name: "birds" | "iceblox" }) {
  const [games, setGames] = useState<Record<typeof name, FunctionComponent>>();
  useEffect(() => {
    import("../games/tabs.ts").then(setGames, () =>
      notify("The games could not be loaded. Reload the page.", { isError: true }),
    );
  }, []);
  const Tab = games?.[name];
  return Tab ? <Tab /> : null;
}

export function App() {
  const [showsHelp, setShowsHelp] = useState(false);
  return (
    <>
      <header class="top">
        <h1>
          <img src="icon.svg" alt="" />
          skua <span>playground</span>
        </h1>
        <nav aria-label="Sections">
          {TABS.map(([name, title]) => (
            <button key={name} aria-current={tab.value === name && "page"} onClick={() => change({ tab: name })}>
              {title}
            </button>
          ))}
        </nav>
        <button class="plain" title="Open a domain, a problem, a plan, CSV files or a level" onClick={chooseFiles}>
          <Icon name="open" /> Open
        </button>
        <Share />
        <IconButton icon="theme" label="Light or dark" onClick={switchTheme} />
        <IconButton icon="help" label="Help" onClick={() => setShowsHelp(true)} />
      </header>
      <main hidden={tab.value !== "planner"}>
        <PlannerTab />
      </main>
      {tab.value !== "planner" && (
        <main>
          <Game name={tab.value} />
        </main>
      )}
      {showsHelp && <Help onClose={() => setShowsHelp(false)} />}
      <Notice />
    </>
  );
}
