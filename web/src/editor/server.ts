// The language server of `skua lsp`, in a worker.

import { languageServerExtensions, LSPClient, type Transport } from "@codemirror/lsp-client";
import DOMPurify from "dompurify";
import { describe, Engine, isFailure } from "../engine/engine.ts";
import type { Editing } from "../engine/protocol.ts";
import { notify } from "../ui/Notice.tsx";
import { options, rules } from "../work/store.ts";
import { pddlLanguage } from "./language.ts";

const PAUSE_BEFORE_SLOW_CHECKS_MS = 250;
const PAUSE_BEFORE_RESTART_MS = 5000;
const MOST_RESTARTS = 3;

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

const engine = new Engine<Editing>("planner");
const handlers = new Set<(message: string) => void>();
let idleTimer: ReturnType<typeof setTimeout> | undefined;
let isDown = false;
let restarts = 0;

async function ask(request: Editing["request"]) {
  clearTimeout(idleTimer);
  if (isDown) return;
  const isComplete = await engine.ask(request, (event) => {
    if (isFailure(event)) recover(describe(event));
    else for (const handler of handlers) handler(event.message);
  });
  if (isComplete && request.type !== "idle" && !engine.isBusy)
    idleTimer = setTimeout(() => void ask({ type: "idle" }), PAUSE_BEFORE_SLOW_CHECKS_MS);
}

const transport: Transport = {
  send: (message) => void ask({ type: "message", message }),
  subscribe: (handler) => void handlers.add(handler),
  unsubscribe: (handler) => void handlers.delete(handler),
};

function connect() {
  const { delta, epsilon, discrete, lenient } = options.peek();
  Object.assign(settings, { delta, epsilon, discrete, lenient });
  clearTimeout(idleTimer);
  if (client.connected) client.disconnect();
  engine.stop();
  isDown = false;
  client.connect(transport);
}

function recover(cause: string) {
  isDown = true;
  engine.stop();
  if (++restarts > MOST_RESTARTS) notify(`Errors are no longer marked as you type. ${cause}`, { isError: true });
  else setTimeout(connect, PAUSE_BEFORE_RESTART_MS);
}

/** It starts afresh whenever the rules for reading and validating change. */
export function startServer() {
  rules.subscribe(connect);
}
