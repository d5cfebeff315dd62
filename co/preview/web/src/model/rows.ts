// Which rows the timeline lists, after folding and filtering.

import { type BarGroup, groupBars, wordsOf } from "./bars.ts";
import { groupBy, memo } from "./basics.ts";
import type { Curve, FrameEvent, Sound } from "./replies.ts";
import { clipRow, isFeatured, placements, type State, type Timeline, tracks } from "./state.ts";
import { LASTS, type Track } from "./track.ts";

const MOST_UNFOLDED_CLIPS = 3;
const MOST_UNFOLDED_TASKS = 12;
/** Parts start out unfolded only if they are selected, or in a state that is shown alone and has at most this many keyed tracks. */
const MOST_UNFOLDED_TRACKS = 5;

export type Content =
  | { kind: "actions" }
  | { kind: "sound"; sound: Sound }
  | { kind: "clip"; tracks: Track[] }
  | { kind: "part"; rig: string; part: string; tracks: Track[] }
  | { kind: "unkeyed" | "group" }
  | { kind: "inputs" | "failures"; events: FrameEvent[] }
  | { kind: "track"; track: Track }
  | { kind: "curve"; curve: Curve }
  | { kind: "task"; group: BarGroup };

interface Node {
  id: string;
  name: string;
  content: Content;
  children?: Node[];
  startsOpen?: boolean;
}

export interface Row extends Node {
  depth: number;
  open: boolean;
}

function taskNode(group: BarGroup, startsOpen: boolean): Node {
  return {
    id: group.id,
    name: group.bars[0].name,
    content: { kind: "task", group },
    startsOpen,
    children: group.children.map((child) => taskNode(child, false)),
  };
}

const hasFailed = ({ bars }: BarGroup): boolean => bars.some(({ end }) => end === "failed");

/** Puts the rows of tasks under the names of the game's groups, from a depth on. */
function nestInGroups(rows: BarGroup[], depth: number, path: string): Node[] {
  const byName = groupBy(rows, ({ bars }) => bars[0].groups?.[depth] ?? "");
  return [...byName].flatMap(([name, members]): Node[] => {
    if (name === "") return members.map((row) => taskNode(row, depth === 0 && rows.length <= 3));
    const id = `${path}/${name}`;
    return [
      {
        id,
        name,
        content: { kind: "group" },
        children: nestInGroups(members, depth + 1, id),
        startsOpen: members.length <= MOST_UNFOLDED_TASKS || members.some(hasFailed),
      },
    ];
  });
}

/** On a tape, the tasks that failed come first, since those are what it is opened for. */
const taskNodes = memo((timeline: Timeline | null): Node[] => {
  const rows = timeline ? groupBars(timeline) : [];
  return nestInGroups(timeline?.isTape ? rows.toSorted((a, b) => Number(hasFailed(b)) - Number(hasFailed(a))) : rows, 0, "group");
});

/** Returns a row for a tape's failures, and one for each of its inputs. */
const eventNodes = memo((timeline: Timeline | null): Node[] =>
  (["failures", "inputs"] as const).flatMap((kind) => {
    const all = (kind === "failures" ? timeline?.failures : timeline?.activity.inputs) ?? [];
    return [...groupBy(all, ({ name }) => name)].map(
      ([name, events]): Node => ({ id: `${kind} ${name}`, name, content: { kind, events } }),
    );
  }),
);

const trackNode = (track: Track, name = track.name): Node => ({ id: track.id, name, content: { kind: "track", track } });

/** Returns the rows of some tracks of a state: first those of the rig itself, and then one for each part, with its tracks under it. */
function nodesByPart(members: Track[], id: string, startsOpen: (part: string) => boolean): Node[] {
  return [...groupBy(members, ({ knob }) => knob.owner?.part ?? "")]
    .sort(([a], [b]) => Number(a !== "") - Number(b !== ""))
    .flatMap(([part, tracks]): Node[] => {
      if (part === "") return tracks.map((track) => trackNode(track));
      const children = tracks.map((track) => trackNode(track, track.name.slice(part.length + 1)));
      const content: Content = { kind: "part", rig: tracks[0].knob.owner?.rig ?? "", part, tracks };
      return [{ id: `${id} part ${part}`, name: part, content, children, startsOpen: startsOpen(part) }];
    });
}

/** A state has a track for everything that could be keyed. Those with no keys are all in one folded row, at the end. */
function stateNodes({ part: selected, solo }: State, clip: string, members: Track[]): Node[] {
  const [keyed, unkeyed] = [true, false].map((hasKeys) => members.filter(({ keys }) => keys.length > 0 === hasKeys));
  const id = `unkeyed ${clip}`;
  const rest: Node = { id, name: "not keyed", content: { kind: "unkeyed" }, children: nodesByPart(unkeyed, id, () => false) };
  const startsOpen = (part: string): boolean => (solo !== null && keyed.length <= MOST_UNFOLDED_TRACKS) || part === selected?.name;
  return [...nodesByPart(keyed, clipRow(clip), startsOpen), ...(unkeyed.length > 0 ? [rest] : [])];
}

/** A clip's length is the handle in its own row, so that track has none. The cues come first, near the sounds. */
function clipNode(state: State, name: string, members: Track[], startsOpen: boolean): Node {
  const listed = members.filter((track) => track.name !== LASTS).sort((a, b) => Number(b.holds === "cue") - Number(a.holds === "cue"));
  const children = members[0].knob.owner ? stateNodes(state, name, listed) : listed.map((track) => trackNode(track));
  return { id: clipRow(name), name, content: { kind: "clip", tracks: members }, startsOpen, children };
}

/** A game builds clips that a scene never plays. They come last, and only a few clips start out unfolded. */
function clipNodes(state: State): Node[] {
  const clips = [...groupBy(tracks(state), ({ clip }) => clip)];
  const featured = clips.filter(([, members]) => isFeatured(state, members[0]));
  return [
    ...featured.map(([name, members]) => clipNode(state, name, members, featured.length <= MOST_UNFOLDED_CLIPS)),
    ...clips.filter((clip) => !state.solo && !featured.includes(clip)).map(([name, members]) => clipNode(state, name, members, false)),
  ];
}

function tree(state: State): Node[] {
  const { timeline } = state;
  if (state.solo) return clipNodes(state);
  const actions = new Set([...(timeline?.actions ?? []), ...placements(state).map(({ action }) => action)]);
  return [
    ...[...actions].map((name): Node => ({ id: `action ${name}`, name, content: { kind: "actions" } })),
    ...eventNodes(timeline),
    ...clipNodes(state),
    ...(timeline?.curves ?? []).map((curve): Node => ({ id: `curve ${curve.name}`, name: curve.name, content: { kind: "curve", curve } })),
    ...taskNodes(timeline),
  ];
}

function wordsOfNode({ content, name }: Node): string[] {
  if (content.kind === "task") return wordsOf(content.group);
  return content.kind === "unkeyed" ? [] : [content.kind === "track" ? content.track.name : name];
}

/** A filter keeps the rows that match, the rows that lead to them, and what is under a match if nothing there matches. */
function flatten(nodes: Node[], filter: string, unfolded: ReadonlyMap<string, boolean>, depth: number): Row[] {
  return nodes.flatMap((node) => {
    const { content, children = [] } = node;
    const matches = filter === "" || wordsOfNode(node).some((word) => word.toLowerCase().includes(filter));
    const isOpen = unfolded.get(node.id) ?? (node.startsOpen || (filter !== "" && content.kind === "clip"));
    const showsAll = matches && isOpen && (filter === "" || content.kind === "clip");
    let under = filter === "" || showsAll ? [] : flatten(children, filter, unfolded, depth + 1);
    if (matches && isOpen && under.length === 0) under = flatten(children, "", unfolded, depth + 1);
    return matches || under.length > 0 ? [{ ...node, depth, open: under.length > 0 }, ...under] : [];
  });
}

export const listRows = (state: State): Row[] => flatten(tree(state), state.filter.trim().toLowerCase(), state.unfolded, 0);

/** Returns the rows that stay in view above the others, whatever the filter, since keys are lined up with them. */
export function soundRows({ timeline }: State): Row[] {
  const played = (timeline?.sounds ?? []).filter(({ frames }) => frames.length > 0);
  return played.map((sound) => ({ id: `sound ${sound.name}`, name: sound.name, content: { kind: "sound", sound }, depth: 0, open: false }));
}

/** Returns the tracks that have a row. Those of a folded part count, since its own row shows their keys. */
export const listedTracks = (state: State): Track[] =>
  listRows(state).flatMap(({ content, open }) => {
    if (content.kind === "part" && !open) return content.tracks.filter(({ keys }) => keys.length > 0);
    return content.kind === "track" ? [content.track] : [];
  });
