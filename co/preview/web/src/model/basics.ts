export const RATE = 60; // frames a second
export const FRAME_MS = 1000 / RATE;
export const LAST_POSSIBLE_FRAME = 10 * 60 * RATE;

export const clamp = (value: number, low: number, high: number): number => Math.min(Math.max(value, low), high);
export const rounded = (value: number, digits = 3): number => Number(value.toFixed(digits));
export const counted = (n: number, noun: string): string => `${n} ${noun}${n === 1 ? "" : "s"}`;
export const toSeconds = (frame: number): string => String(rounded(frame / RATE));

// Math.min and Math.max take their arguments on the stack, which a long track would overflow.
export const least = (values: readonly number[]): number => values.reduce((a, b) => Math.min(a, b), Infinity);
export const most = (values: readonly number[]): number => values.reduce((a, b) => Math.max(a, b), -Infinity);

/** Returns how many items at the start of a list pass a test that no later item passes. */
export function countWhile<T>(list: readonly T[], passes: (item: T) => boolean): number {
  let [low, high] = [0, list.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (passes(list[middle])) low = middle + 1;
    else high = middle;
  }
  return low;
}

export function groupBy<T>(list: readonly T[], keyOf: (item: T) => string): Map<string, T[]> {
  const groups = new Map<string, T[]>();
  for (const item of list) {
    const group = groups.get(keyOf(item)) ?? [];
    group.push(item);
    groups.set(keyOf(item), group);
  }
  return groups;
}

/** Returns a function that calls `compute` only when an argument is not the one of the call before. */
export function memo<Args extends unknown[], Result>(compute: (...args: Args) => Result): (...args: Args) => Result {
  let last: { args: Args; result: Result } | undefined;
  return (...args) => {
    if (!last || last.args.some((arg, i) => arg !== args[i])) last = { args, result: compute(...args) };
    return last.result;
  };
}
