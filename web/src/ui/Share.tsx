import { useState } from "preact/hooks";
import { makeLink } from "../work/actions.ts";
import { Dialog } from "./Dialog.tsx";
import { Icon } from "./Icon.tsx";

const isLocal = ["127.0.0.1", "localhost"].includes(location.hostname);

export function Share() {
  const [link, setLink] = useState<string>();
  const [copying, setCopying] = useState("Copy");

  async function copy() {
    try {
      await navigator.clipboard.writeText(link ?? "");
      setCopying("Copied");
    } catch {
      setCopying("Select and copy it");
    }
  }

  return (
    <>
      <button class="plain" onClick={() => (setCopying("Copy"), void makeLink().then(setLink))}>
        <Icon name="link" /> Share
      </button>
      {link && (
        <Dialog title="A link to this work" onClose={() => setLink(undefined)}>
          <p>
            The link itself holds the domain, the problem, the plan, the data, the options and the levels. Nothing is
            stored on a server.
          </p>
          <div class="row">
            <input aria-label="Link" readOnly value={link} onFocus={(event) => event.currentTarget.select()} />
            <button class="primary" autofocus onClick={() => void copy()}>
              {copying}
            </button>
          </div>
          {isLocal && (
            <p class="muted">
              This address is your own machine's. The link opens on another only while that, too, serves the playground
              at {location.host}.
            </p>
          )}
        </Dialog>
      )}
    </>
  );
}
