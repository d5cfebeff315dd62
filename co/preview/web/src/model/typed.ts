// Reads what an artist types into a box.

/** Returns the value of a number or a sum such as `600*1.5` or `(90 + 10) / 2`, or null if the text is neither. */
export function evaluate(text: string): number | null {
  const tokens: string[] = text.replaceAll("−", "-").match(/(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?|\S/gi) ?? [];
  const take = (...symbols: string[]): string | undefined => (symbols.includes(tokens[0]) ? tokens.shift() : undefined);

  function factor(): number {
    const sign = take("-", "+");
    if (sign) return sign === "-" ? -factor() : factor();
    if (!take("(")) return Number(tokens.shift());
    const inner = sum();
    return take(")") ? inner : NaN;
  }
  function product(): number {
    let value = factor();
    for (let op = take("*", "×", "/"); op; op = take("*", "×", "/")) value = op === "/" ? value / factor() : value * factor();
    return value;
  }
  function sum(): number {
    let value = product();
    for (let op = take("+", "-"); op; op = take("+", "-")) value = op === "+" ? value + product() : value - product();
    return value;
  }

  const isPlain = Number.isFinite(Number(text));
  const value = sum();
  if (tokens.length > 0 || !Number.isFinite(value)) return null;
  return isPlain ? value : Number(value.toPrecision(15)); // so that 0.1*3 is 0.3
}

/** Evaluates a text that may end in its unit. Milliseconds may also be given as seconds, such as `0.5s`. */
export function readQuantity(text: string, unit: string): number | null {
  if (unit !== "" && text.endsWith(unit)) return evaluate(text.slice(0, -unit.length));
  return evaluate(unit === "ms" && text.endsWith("s") ? `(${text.slice(0, -1)})*1000` : text);
}

/** Returns `rrggbbaa` for three, four, six or eight hex digits, as CSS reads them, or else null. */
export function readColor(text: string): string | null {
  const digits = text.trim().replace(/^#/, "").toLowerCase();
  if (!/^([0-9a-f]{3,4}|[0-9a-f]{6}|[0-9a-f]{8})$/.test(digits)) return null;
  return (digits.length <= 4 ? digits.replace(/./g, "$&$&") : digits).padEnd(8, "f");
}

/** Returns the ease in a text that may be a whole CSS declaration, such as `transition-timing-function: ease-in !important;`. */
export function readPastedEase(text: string): string {
  const property = text.match(/^\s*([\w-]+)\s*:/);
  const [declared] = text.slice(property?.[0].length).split(";", 1);
  const value = declared.replace(/!important/i, "").trim();
  if (!/^(-\w+-)?(transition|animation)$/i.test(property?.[1] ?? "")) return value;
  // These shorthands also have a name and times. Where they name no ease, CSS uses `ease`.
  const eases = value.match(/(?<![\w-])(?:[\w-]+\([^)]*\)|(?:linear|ease(?:-in)?(?:-out)?|step-start|step-end)(?![\w-]))/gi);
  return eases ? [...new Set(eases)].join(", ") : "ease";
}
