const PATHS = {
  play: "M5 3.2v9.6L13 8Z",
  stop: "M4 4h8v8H4Z",
  check: "m3 8.5 3.2 3.2L13 4.5",
  close: "m4 4 8 8m0-8-8 8",
  grid: "M2.5 2.5h4.5V7H2.5Zm6.5 0h4.5V7H9ZM2.5 9H7v4.5H2.5ZM9 9h4.5v4.5H9Z",
  table: "M2.5 3h11v10h-11Zm0 3.3h11m-11 3.4h11M6.5 3v10",
  open: "M2 12.5v-9h4l1.5 2H14v7Z",
  save: "M8 2.5V10M5 7.2 8 10l3-2.8M3 13h10",
  link: "m6.5 9.5 3-3M7 4.5l1-1a3.2 3.2 0 0 1 4.5 4.5l-1 1M9 11.5l-1 1A3.2 3.2 0 0 1 3.5 8l1-1",
  sliders: "M2.5 5h11m-11 6h11M6 3v4m4 2v4",
  theme: "M8 2.5a5.5 5.5 0 1 0 0 11 5.5 5.5 0 0 0 0-11Zm0 0v11m0-8.5h4.5M8 8h5.5M8 11h4.5",
  help: "M5.8 6a2.2 2.2 0 1 1 3.4 1.9C8.4 8.4 8 8.8 8 9.8M8 12.4v.2",
  format: "M2.5 3.5h11M6 6.5h7.5M6 9.5h7.5m-11 3h11",
  before: "M10 3.5 5.5 8l4.5 4.5",
  after: "M6 3.5 10.5 8 6 12.5",
  again: "M3.2 6.5A5 5 0 1 1 3.5 10M3 3v3.7h3.7",
  dice: "M3 3h10v10H3Zm3 3h.1M10 10h.1M8 8h.1",
};

export function Icon({ name }: { name: keyof typeof PATHS }) {
  return (
    <svg class={`icon ${name}`} viewBox="0 0 16 16" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}

export function IconButton({ icon, label, onClick }: { icon: keyof typeof PATHS; label: string; onClick: () => void }) {
  return (
    <button type="button" class="plain square" aria-label={label} title={label} onClick={onClick}>
      <Icon name={icon} />
    </button>
  );
}
