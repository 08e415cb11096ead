// The language server of `skua lsp`. A worker cannot be interrupted, so the checks that ground a task or validate a plan
// run in a second one, which an edit ends. Marks and completion never wait for them.

import { languageServerExtensions, LSPClient, type Transport } from "@codemirror/lsp-client";
import { effect } from "@preact/signals";
import DOMPurify from "dompurify";
import { describe, Engine, isFailure } from "../engine/engine.ts";
import type { Editing } from "../engine/protocol.ts";
import { notify } from "../ui/Notice.tsx";
import { optionsOf } from "../work/data.ts";
import { data, options, rules } from "../work/store.ts";
import { pddlLanguage } from "./language.ts";

const PAUSE_BEFORE_SLOW_CHECKS_MS = 250;
const PAUSE_AFTER_SETTINGS_MS = 400;
const PAUSE_BEFORE_RESTART_MS = 5000;
const MOST_RESTARTS = 3;
const HINT = 4;

/** The server reads these when it starts. */
const settings = {};

export const client = new LSPClient({
  initializationOptions: settings,
  extensions: languageServerExtensions(),
  timeout: 60_000,
  highlightLanguage: () => pddlLanguage,
  // A hover quotes the model's comments, which must not become links, pictures or scripts.
  sanitizeHTML: (html) =>
    DOMPurify.sanitize(html, {
      ALLOWED_TAGS: ["p", "pre", "code", "span", "em", "strong", "ul", "ol", "li", "br", "hr"],
      ALLOWED_ATTR: ["class"],
    }),
});

const quick = new Engine<Editing>("planner");
const slow = new Engine<Editing>("planner");
const handlers = new Set<(message: string) => void>();
let slowTimer: ReturnType<typeof setTimeout> | undefined;
let isSlowCheckDue = false;
let isDown = false;
let restarts = 0;

/** The page says in its own way that a plan is valid, which is the only hint, and that another file has an error. */
function deliver(text: string) {
  const message = JSON.parse(text) as {
    params?: { diagnostics?: { severity: number; relatedInformation?: unknown }[] };
  };
  const { params } = message;
  if (params?.diagnostics)
    params.diagnostics = params.diagnostics.filter((each) => each.severity !== HINT && !each.relatedInformation);
  for (const handler of handlers) handler(JSON.stringify(message));
}

async function checkSlowly() {
  const tell = (message: object) =>
    void slow.ask({ type: "message", message: JSON.stringify(message) }, () => undefined);
  tell({ id: 0, method: "initialize", params: { initializationOptions: settings } });
  for (const { uri, languageId, version, doc } of client.workspace.files)
    tell({
      method: "textDocument/didOpen",
      params: { textDocument: { uri, languageId, version, text: doc.toString() } },
    });
  if (await slow.ask({ type: "idle" }, (event) => isFailure(event) || deliver(event.message))) slow.stop();
}

function cancelSlowCheck() {
  clearTimeout(slowTimer);
  slow.stop();
}

async function send(message: string) {
  if (isDown) return;
  if ((JSON.parse(message) as { method?: string }).method?.startsWith("textDocument/did")) {
    cancelSlowCheck();
    isSlowCheckDue = true;
  }
  const isComplete = await quick.ask({ type: "message", message }, (event) =>
    isFailure(event) ? recover(describe(event)) : deliver(event.message),
  );
  if (!isComplete || !isSlowCheckDue || quick.isBusy) return;
  isSlowCheckDue = false;
  slowTimer = setTimeout(() => void checkSlowly(), PAUSE_BEFORE_SLOW_CHECKS_MS);
}

const transport: Transport = {
  send: (message) => void send(message),
  subscribe: (handler) => void handlers.add(handler),
  unsubscribe: (handler) => void handlers.delete(handler),
};

function connect() {
  const { delta, epsilon, discrete, lenient } = options.peek();
  Object.assign(settings, { delta, epsilon, discrete, lenient }, optionsOf(data.peek()));
  cancelSlowCheck();
  if (client.connected) client.disconnect();
  quick.stop();
  isDown = false;
  client.connect(transport);
}

function recover(cause: string) {
  isDown = true;
  quick.stop();
  if (++restarts > MOST_RESTARTS) notify(`Errors are no longer marked as you type. ${cause}`, { isError: true });
  else setTimeout(connect, PAUSE_BEFORE_RESTART_MS);
}

/** It starts afresh whenever the data, or the rules for reading and validating, change. */
export function startServer() {
  effect(() => {
    const timer = setTimeout(connect, client.connected ? PAUSE_AFTER_SETTINGS_MS : 0, rules.value, data.value);
    return () => clearTimeout(timer);
  });
}
