// Arranges the bars of tasks, branches and named steps in rows. activity.go says what a bar holds.

import { groupBy } from "./basics.ts";
import type { Activity, Bar, Span, TimelineReply } from "./replies.ts";

const SHORT_LIVED = 1 / 5; // of the window

export interface BarGroup {
  id: string;
  bars: Bar[];
  waits: readonly string[];
  children: BarGroup[];
}

export const isInWindow = ({ from, to }: Activity, frame: number): boolean => frame >= from && (to < 0 || frame < to);

export function groupBars({ activity, last }: TimelineReply): BarGroup[] {
  const length = (activity.to < 0 ? last : activity.to) - activity.from;
  const all = activity.bars ?? [];
  const byParent = groupBy(all, ({ parent }) => String(parent));
  const childrenOf = new Map(all.map((bar, i) => [bar, byParent.get(String(i)) ?? []]));

  // Bars that do not overlap share a row if they have the same name, or are both short-lived tasks, within one of the game's groups.
  function pack(bars: Bar[], path: string): BarGroup[] {
    const groups: BarGroup[] = [];
    const byKind = new Map<string, BarGroup[]>();
    for (const bar of bars) {
      const name = bar.parent < 0 && bar.to - bar.from < SHORT_LIVED * length ? "" : `:${bar.name}`;
      const kind = (bar.groups?.join("/") ?? "") + name;
      const sameKind = byKind.get(kind) ?? [];
      let group = sameKind.find((other) => isBefore(other.bars[other.bars.length - 1], bar));
      if (!group) {
        group = { id: `${path}/${kind}#${sameKind.length}`, bars: [], waits: activity.waits ?? [], children: [] };
        sameKind.push(group);
        byKind.set(kind, sameKind);
        groups.push(group);
      }
      group.bars.push(bar);
    }
    for (const group of groups)
      group.children = pack(
        group.bars.flatMap((bar) => childrenOf.get(bar) ?? []),
        group.id,
      );
    return groups;
  }
  return pack(byParent.get("-1") ?? [], "task");
}

const isBefore = (a: Bar, b: Bar): boolean => a.to <= b.from && a.from < b.from;

export const waitOf = (group: BarGroup, span: Span): string => group.waits[span[2]];

/** Returns the last bar of the group to have begun. */
export const barAt = (group: BarGroup, frame: number): Bar | undefined => group.bars.findLast((bar) => bar.from <= frame);

export function doingAt(group: BarGroup, frame: number): string {
  const bar = barAt(group, frame);
  if (!bar) return "";
  if (frame >= bar.to) return bar.end;
  const span = bar.spans?.find(([from, to]) => from <= frame && frame < to);
  return span ? waitOf(group, span) : "running";
}

/** Returns the texts by which a filter finds the group. */
export const wordsOf = (group: BarGroup): string[] =>
  group.bars.flatMap((bar) => [bar.name, ...(bar.spans ?? []).map((span) => waitOf(group, span))]);
