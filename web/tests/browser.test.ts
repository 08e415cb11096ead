// The built site in Chromium, used as a person would use it.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { deflateSync } from "node:zlib";
import type { BrowserContextOptions, Page } from "playwright-core";
import { launch } from "../scripts/browser.ts";
import { ROOT, serve } from "../scripts/site.ts";

const PATIENCE_MS = 90_000;

const { server, url } = await serve(0);
const browser = await launch();
after(async () => {
  await browser.close();
  server.close();
});

const bundled = (path: string) => readFileSync(`${ROOT}/${path}`, "utf8");
const editor = (page: Page, role: string) => page.getByRole("textbox", { name: role, exact: true });
const press = (page: Page, name: string | RegExp) => page.getByRole("button", { name, exact: true }).click();
const headline = (page: Page, name: string | RegExp) => page.getByRole("heading", { name }).waitFor();
const PLANNED = /plan found/i;

/** A new user's visit, which must raise no error and ask nothing of any other site. */
async function visit(use: (page: Page) => Promise<void>, settings: BrowserContextOptions = {}, address = url) {
  const context = await browser.newContext({ viewport: { width: 1400, height: 900 }, ...settings });
  context.setDefaultTimeout(PATIENCE_MS);
  const faults: string[] = [];
  context.on("weberror", (error) => faults.push(error.error().message));
  context.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  context.on("request", (request) => request.url().includes(url.slice(0, -1)) || faults.push(request.url()));
  try {
    const page = await context.newPage();
    await page.goto(address);
    await use(page);
    assert.deepEqual(faults, []);
  } finally {
    await context.close();
  }
}

async function open(page: Page, files: Record<string, string | Buffer>) {
  const chooser = page.waitForEvent("filechooser");
  await press(page, "Open");
  await (
    await chooser
  ).setFiles(
    Object.entries(files).map(([name, text]) => ({ name, mimeType: "text/plain", buffer: Buffer.from(text) })),
  );
}

async function saved(page: Page, role: string) {
  const download = page.waitForEvent("download");
  await press(page, `Save the ${role}`);
  return readFileSync(await (await download).path(), "utf8");
}

async function append(page: Page, role: string, text: string) {
  await editor(page, role).press("Control+End");
  await page.keyboard.insertText(text);
}

/** Lamps that are switched in pairs never leave just one lit, which only a search of all their states can show. */
const lamps = Array.from({ length: 40 }, (_, i) => `l${i}`);
const ENDLESS = {
  "both.pddl": `(define (domain lamps) (:requirements :adl) (:predicates (lit ?l) (wired ?a ?b))
    (:action flip :parameters (?a ?b) :precondition (wired ?a ?b)
      :effect (and (when (lit ?a) (not (lit ?a))) (when (not (lit ?a)) (lit ?a)) (when (lit ?b) (not (lit ?b))) (when (not (lit ?b)) (lit ?b)))))
    (define (problem odd) (:domain lamps) (:objects ${lamps.join(" ")})
      (:init ${lamps
        .slice(1)
        .map((lamp, i) => `(wired l${i} ${lamp})`)
        .join(" ")})
      (:goal (and (lit l0) ${lamps
        .slice(1)
        .map((lamp) => `(not (lit ${lamp}))`)
        .join(" ")})))`,
};

test("edit, see the error, mend it, plan and scrub", () =>
  visit(async (page) => {
    await headline(page, PLANNED);
    await editor(page, "problem").getByText("tea-made").click();
    await page.keyboard.press("End");
    for (let i = 0; i < "made))".length; ++i) await page.keyboard.press(i < 2 ? "ArrowLeft" : "Backspace");
    await page.keyboard.insertText("mode");
    await page.getByRole("region", { name: "The problem" }).locator(".cm-lintRange-error").waitFor();
    await page.getByRole("button", { name: /Line 8: .*tea-mode/ }).waitFor();

    for (let i = 0; i < "mode".length; ++i) await page.keyboard.press("Backspace");
    await page.keyboard.press("Control+Space");
    await page.getByRole("option", { name: /tea-made/ }).click();
    await page.locator(".cm-lintRange-error").waitFor({ state: "detached" });
    await page.keyboard.press("Control+Enter");
    await headline(page, PLANNED);
    assert.match(await saved(page, "plan"), /\(fill\)[^]*\(switch-on\)[^]*\(pour\)/);

    const state = page.getByRole("complementary", { name: "State" });
    await state.getByText("tea-made").waitFor();
    const chart = await page.locator(".fluent svg").boundingBox();
    assert.ok(chart);
    await page.mouse.move(chart.x + chart.width / 2, chart.y + 20);
    await page.mouse.down();
    await page.mouse.move(chart.x + chart.width / 4, chart.y + 20);
    await page.mouse.up();
    await state.getByText("switched-on").waitFor();
    const [time = NaN, temperature = NaN] = (await state.locator("b").allTextContents()).map(Number);
    // The heating law, solved by hand: it tends to 20 + 0.9 / 0.002 degrees.
    assert.ok(
      time > 40 && time < 80 && Math.abs(temperature - (470 - 458 * Math.exp(-0.002 * time))) < 0.1,
      `${temperature} at ${time}`,
    );

    await page.locator(".bar", { hasText: "(pour)" }).click();
    assert.match((await editor(page, "plan").locator(".chosen-line").textContent()) ?? "", /\(pour\)/);
    assert.match((await editor(page, "domain").locator(".chosen-line").textContent()) ?? "", /:action pour/);
  }));

test("the planner's download is under 3 MB", () =>
  visit(async (page) => {
    await headline(page, PLANNED);
    const sizes = await page.evaluate(() =>
      performance.getEntriesByType("resource").map((entry) => (entry as PerformanceResourceTiming).encodedBodySize),
    );
    const bytes = sizes.reduce((sum, size) => sum + size);
    assert.ok(bytes > 1e6 && bytes < 3e6, `${bytes} bytes`);
  }));

test("hover, rename and format come from the language server", () =>
  visit(async (page) => {
    await headline(page, PLANNED);
    const use = editor(page, "problem").getByText("heating-rate");
    await use.hover();
    await page.locator(".cm-lsp-hover-tooltip", { hasText: "heating-rate" }).waitFor();
    await use.click();
    await page.keyboard.press("F2");
    await page.getByLabel("New name").fill("power");
    await page.keyboard.press("Enter");
    await editor(page, "domain").getByText("power").first().waitFor();
    assert.doesNotMatch(await saved(page, "domain"), /heating-rate/);

    await editor(page, "problem").fill("(define (problem p) (:domain kettle)\n(:init)\n            (:goal (filled)))");
    await press(page, "Format the problem");
    await page.waitForFunction(() =>
      /\n {2}\(:goal/.test(document.querySelector<HTMLElement>('[aria-label="problem"]')?.innerText ?? ""),
    );
  }));

test("a failed plan shows its cause under its step", () =>
  visit(async (page) => {
    await headline(page, PLANNED);
    await editor(page, "plan").fill("; Out of order, and too late.\n400: (pour)\n0: (fill)\n1: (switch-on)\n");
    await headline(page, "The plan fails");
    assert.equal(await page.locator(".failed-line").textContent(), "400: (pour)");
    assert.match((await page.locator(".cause").textContent()) ?? "", /At 400: .*temperature.*lose-heat/);
  }));

test("a long search can be stopped, and the page works meanwhile", () =>
  visit(async (page) => {
    await open(page, ENDLESS);
    await editor(page, "domain").getByText("wired").first().waitFor();
    await headline(page, "Searching");
    await page.getByText(/\d states/).waitFor();
    await press(page, "Help");
    await press(page, "Close");
    await headline(page, "Searching");
    await press(page, "Stop");
    await headline(page, "Stopped");
    await press(page, "Examples");
    await press(page, /^Kettle/);
    await headline(page, PLANNED);
  }));

test("better plans and the bound come during the search, and stopping keeps the best", () =>
  visit(async (page) => {
    await press(page, "Examples");
    await press(page, /^Fleet of vans/);
    await page.getByRole("img", { name: /The metric and the bound/ }).waitFor();
    await headline(page, "Improving");
    await press(page, "Stop");
    await headline(page, "Stopped, with a plan");
    await page.reload();
    await headline(page, "The plan is valid");
  }));

test("running out of memory gives a message and loses no work", () =>
  visit(async (page) => {
    await press(page, "Options");
    await page.getByLabel("Memory limit").fill("32");
    await page.getByLabel("Time limit").fill("600");
    await press(page, "Done");
    await open(page, ENDLESS);
    await headline(page, "Out of memory");
    assert.equal((await saved(page, "domain")) + (await saved(page, "problem")), ENDLESS["both.pddl"]);
  }));

test("work survives a reload, and an example does not destroy it", () =>
  visit(async (page) => {
    await headline(page, PLANNED);
    await append(page, "problem", "; mine");
    await page.reload();
    await headline(page, "The plan is valid");
    assert.match(await saved(page, "problem"), /; mine$/);
    await press(page, "Examples");
    await press(page, /^Lift/);
    await page.reload();
    await press(page, "Examples");
    await press(page, /^kettle green-tea/);
    assert.match(await saved(page, "problem"), /; mine$/);
  }));

test("a link holds the work, and its text stays text", async () => {
  const markup = `<img src="/taken.png"> ![](/taken.png)`;
  let link = "";
  await visit(async (page) => {
    await headline(page, PLANNED);
    await append(page, "problem", `; ${markup} é`);
    await append(page, "plan", `300: (${markup})`);
    await press(page, "Share");
    link = await page.getByRole("textbox", { name: "Link" }).inputValue();
  });
  await visit(
    async (page) => {
      await headline(page, "A mistake in the plan");
      assert.equal(await saved(page, "problem"), `${bundled("domains/kettle/problem.pddl")}; ${markup} é`);
      assert.equal(await page.locator('img[src*="taken"]').count(), 0);
    },
    {},
    link,
  );
});

test("links of each format open, and one that is too large or damaged is refused", () =>
  visit(async (page) => {
    for (const [letters, message] of [
      ["A".repeat(100_001), /longer than 100,000 characters/],
      [deflateSync(" ".repeat(20_000_000)).toString("base64url"), /unpacks to more than 4 MB/],
      [deflateSync('{"format": 1, "domain": 5}').toString("base64url"), /damaged/],
    ] as const) {
      await page.goto(`${url}#work=${letters}`);
      await page.getByRole("alert").getByText(message).waitFor();
    }
    assert.equal(await saved(page, "domain"), bundled("domains/kettle/domain.pddl"));
    await page.goto(`${url}#work=${deflateSync(bundled("web/tests/work-format-1.json")).toString("base64url")}`);
    await editor(page, "plan").getByText("ring").waitFor();
    await headline(page, "The plan is valid");
    await page.goto(`${url}#work=${deflateSync(bundled("web/tests/work-format-2.json")).toString("base64url")}`);
    await editor(page, "plan").getByText("tenor").waitFor();
    await page.locator("main:visible div", { hasText: /^Metric7$/ }).waitFor();
  }));

test("files open as people save them, and can be dropped", () =>
  visit(async (page) => {
    const domain = `; Schleuse für Boote\n${bundled("domains/lock/domain.pddl")}`;
    const windows = domain.replaceAll("\n", "\r\n");
    for (const bytes of [
      Buffer.from(`\ufeff${windows}`, "utf16le"),
      Buffer.from(`\ufeff${windows}`),
      Buffer.from(windows, "latin1"),
    ]) {
      await editor(page, "domain").fill("");
      await open(page, { "a.txt": bytes });
      await editor(page, "domain").getByText("Schleuse").waitFor();
      assert.equal(await saved(page, "domain"), domain);
    }
    for (const [name, text, message] of [
      ["big.pddl", " ".repeat(2_000_001), "is larger than 2 MB"],
      ["domain.pddl", "\n", "is empty"],
      ["notes.txt", "Ask about the lock", "is not a domain"],
      ["page.html", "<!doctype html><p>(define)</p>", "is not a domain"],
    ] as const) {
      await open(page, { [name]: text });
      await page.getByRole("alert").getByText(`${name} ${message}`).waitFor();
    }
    assert.equal(await saved(page, "domain"), domain);

    const dataTransfer = await page.evaluateHandle((text) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([text], "p.pddl"));
      return transfer;
    }, bundled("domains/lock/problem.pddl"));
    await editor(page, "domain").dispatchEvent("drop", { dataTransfer });
    await editor(page, "plan").getByText("barge").first().waitFor();
  }));

test("CSV files are opened with their model, and a mistake in one is shown", () =>
  visit(async (page) => {
    const files = (...names: string[]) =>
      Object.fromEntries(names.map((name) => [name, bundled(`domains/laundry/${name}`)]));
    await open(page, files("domain.pddl", "problem.pddl"));
    await press(page, /^Give the CSV files/);
    await press(page, "Done");
    await open(page, {
      ...files("loads.csv", "machines.csv", "hours.csv"),
      "tariff.csv": Buffer.from(
        `\ufeffWinter tariff;\r\n;\r\n${bundled("domains/laundry/prices.csv").replaceAll(",", ";").replaceAll("\n", "\r\n")}`,
        "utf16le",
      ),
    });
    await page.getByLabel("Defaults").fill("due = 24");
    await press(page, "Done");
    await editor(page, "plan").fill(
      "3: (wash sheets large) [2]\n3: (wash towels small) [2]\n12: (wash curtains large) [2.5]\n12: (wash aprons small) [1]",
    );
    // 20 kWh at 14 cents, and 19 at 9.
    const metric = page.locator("main:visible div", { hasText: /^Metric451$/ });
    await metric.waitFor();
    await page.reload();
    await metric.waitFor();

    await press(page, "Data");
    await page
      .getByRole("region", { name: "machines.csv" })
      .getByLabel("Its text")
      .fill("machine,free,power\nlarge,yes,much\n");
    await press(page, "Done");
    await headline(page, "A mistake in machines.csv");
    await page.getByRole("button", { name: /machines.csv, line 2/ }).waitFor();
  }));

test("every example gets a plan or a verdict", () =>
  visit(async (page) => {
    await headline(page, PLANNED);
    await press(page, "Examples");
    const titles = await page.locator(".cards b").allTextContents();
    assert.ok(titles.length >= 15);
    await press(page, "Close");
    for (const title of titles.toReversed()) {
      await press(page, "Examples");
      await press(page, new RegExp(`^${title}`));
      await page.locator(".timeline:not(.stale) .bar").first().waitFor();
      assert.match(
        (await page.locator(".outcome h2").textContent()) ?? "",
        /fails/.test(title) ? /fails/ : /Improving|plan found/i,
        title,
      );
    }
  }));

test("opening files does not push edited work off the shelf, and a search does not destroy one's own plan", () =>
  visit(async (page) => {
    await headline(page, PLANNED);
    await editor(page, "plan").fill("0: (fill)");
    await press(page, "Plan");
    await headline(page, PLANNED);
    await press(page, "Undo");
    assert.equal(await saved(page, "plan"), "0: (fill)");
    for (const name of ["cistern", "lift", "lander", "lock"]) {
      await open(page, { "d.pddl": bundled(`domains/${name}/domain.pddl`) });
      await page.getByText("Now open a problem for this domain").waitFor();
      await press(page, "Dismiss");
      await open(page, { "p.pddl": bundled(`domains/${name}/problem.pddl`) });
      await page.locator(".bar").first().waitFor();
    }
    await press(page, "Examples");
    await press(page, /^kettle green-tea/);
    assert.equal(await saved(page, "plan"), "0: (fill)");
  }));

test("a flag that a message names is one click, and checks that need a planner are marked", () =>
  visit(async (page) => {
    await open(page, {
      "both.pddl": `(define (domain bell) (:predicates (rung) (cracked))
        (:action ring :parameters () :effect (and (rung) (heard)))
        (:action mend :parameters () :precondition (cracked) :effect (not (cracked))))
        (define (problem once) (:domain bell) (:init) (:goal (rung)))`,
    });
    await press(page, "Read it leniently");
    await headline(page, PLANNED);
    await editor(page, "domain").locator(".cm-lintRange-warning", { hasText: "mend" }).waitFor();
    assert.equal(await editor(page, "plan").locator(".cm-lintRange, .cm-lintPoint").count(), 0);
  }));

test("it works by keyboard, in the dark, at a tablet's width", () =>
  visit(
    async (page) => {
      await headline(page, PLANNED);
      await page.getByRole("slider", { name: "Time" }).waitFor();
      const tabTo = async (label: string) => {
        for (let presses = 0; (await page.evaluate(() => document.activeElement?.ariaLabel)) !== label; ++presses) {
          assert.ok(presses < 40, `Tab never reaches ${label}`);
          await page.keyboard.press("Tab");
        }
      };
      await tabTo("Previous step");
      await page.keyboard.press("Enter");
      await editor(page, "plan").locator(".chosen-line", { hasText: "(pour)" }).waitFor();
      await tabTo("Time");
      await page.keyboard.press("Home");
      await headline(page, "State at 0");
      await page.getByRole("button", { name: "Examples" }).press("Enter");
      await page.getByRole("button", { name: /^Cistern/ }).press("Enter");
      await page.locator("button:focus", { hasText: "Examples" }).waitFor();
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 768);
      assert.equal(await page.evaluate(() => getComputedStyle(document.body).backgroundColor), "rgb(13, 19, 25)");
    },
    { viewport: { width: 768, height: 1024 }, colorScheme: "dark" },
  ));

test("the agent wins a level of Angry Birds, and its task opens in the planner", () =>
  visit(async (page) => {
    await press(page, "Angry Birds");
    await press(page, "Watch the agent");
    await page.getByRole("textbox", { name: "The agent's plan" }).getByText("release").first().waitFor();
    await headline(page, "Level won");
    const score = await page.locator("main:visible dd").last().textContent();
    await page.reload();
    await headline(page, "Level won");
    assert.equal(await page.locator("main:visible dd").last().textContent(), score);
    await press(page, "Watch the agent");
    await press(page, "Open in the planner");
    await editor(page, "plan").getByText("release").first().waitFor();
    await page.locator(".bar", { hasText: "release" }).first().waitFor();
  }));

test("a generated level takes a shot by hand, and a broken one gets a message", () =>
  visit(async (page) => {
    await press(page, "Angry Birds");
    await headline(page, "Your shot");
    await press(page, "Generate");
    await page.getByRole("option", { name: "Your level" }).waitFor({ state: "attached" });
    await headline(page, "Your shot");
    const birds = page.locator("main:visible dd").nth(1);
    const before = Number(await birds.textContent());
    await page.getByRole("application").press("ArrowUp");
    await page.getByText("31.0°").waitFor();
    await page.keyboard.press("Space");
    await birds.getByText(String(before - 1)).waitFor();
    await page.keyboard.press("Space");
    await headline(page, /Your shot|Level (won|lost)/);
    await open(page, { "broken.xml": "<Level>\n<Birds><Bird type='BirdPink'/></Birds></Level>" });
    await page.getByText(/Line \d of the level/).waitFor();
  }));

test("P hands Iceblox over to the planner, which clears a level", () =>
  visit(async (page) => {
    await press(page, "Iceblox");
    await open(page, { "level.txt": "iceblox 1\nP.C\n...\n" });
    await page.locator("main:visible div", { hasText: /^Coins left1$/ }).waitFor();
    await page.keyboard.press("ArrowDown");
    await headline(page, "You are playing");
    await page.keyboard.press("p");
    await page.getByRole("textbox", { name: "The planner's plan" }).getByText("extract").first().waitFor();
    await headline(page, "Level cleared");
    await press(page, "Open in the planner");
    await editor(page, "plan").getByText("extract").first().waitFor();
  }));
