/** To six digits, without the residue of rounding. */
export function number(value: number | null, digits = 6): string {
  if (value === null) return "no value";
  return String(
    Math.abs(value) < 1e-9
      ? 0
      : Math.abs(value) >= 10 ** digits
        ? Math.round(value)
        : Number(value.toPrecision(digits)),
  );
}

export const counted = (count: number, noun: string) =>
  `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
export const capitalised = (text: string) => text.charAt(0).toUpperCase() + text.slice(1);
