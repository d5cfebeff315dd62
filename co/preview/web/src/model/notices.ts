// What the page has to say. Each notice follows from the state, so it goes when its cause does.

import { counted, rounded, toSeconds } from "./basics.ts";
import { spelled } from "./eases.ts";
import { fileName } from "./file.ts";
import { ACTIONS, readActions, splitName, titleOf } from "./names.ts";
import type { State } from "./state.ts";
import { type Key, readKeys } from "./track.ts";
import { clashingNames, type Offer, openOffers, savedValue, tunedValue, type Value } from "./work.ts";

/** What the viewer can do about a notice. */
export type Remedy =
  | { kind: "keep mine" | "take theirs"; name: string }
  | { kind: "accept" | "decline"; offer: Offer }
  | { kind: "take in" | "leave" | "restore file" | "empty file" | "adopt scene" | "dismiss" };

export interface Choice {
  label: string;
  remedy: Remedy;
  /** The value that this choice leads to. */
  shows?: string;
}

export interface Notice {
  id: string;
  text: string;
  tone?: "visit" | "clash";
  choices?: Choice[];
}

const plain = (text: string, ...choices: Choice[]): Notice => ({ id: text, text, choices });

/** Returns a value as a sentence has it. Of a track, it leaves out the keys that its rival has too. */
function describe(name: string, value: Value, rival: Value): string {
  const { key } = splitName(name);
  if (key === ACTIONS)
    return (
      readActions(value)
        .map(({ frame, action }) => `${action} at ${toSeconds(frame)} s`)
        .join(", ") || "none"
    );
  if (value === null) return "as the code has it";
  if (key.startsWith("duration.")) return `${value} ms`;
  if (key.startsWith("color.")) return `#${value}`;
  if (key.startsWith("ease.")) return spelled(value);
  if (!key.startsWith("track.")) return value;
  const common = new Set(readKeys(rival ?? "").map(describeKey));
  const keys = readKeys(value).map(describeKey);
  const own = keys.filter((one) => !common.has(one));
  const rest = own.length < keys.length ? [`${counted(keys.length - own.length, "key")} that both have`] : [];
  return [...own, ...rest].join(" · ") || "no keys";
}

function describeKey({ at, value, ease }: Key): string {
  return `${rounded(at)} ms${value && `: ${value}`}${ease === "Linear" ? "" : ` ${spelled(ease)}`}`;
}

function ofProgram({ program, lostScene }: State): Notice[] {
  if (program.run === "") return []; // it has only just served the page
  if (!program.running) return [plain("The program is not running. Your work is kept, and this page will go on when it is back.")];
  if (program.stuck)
    return [
      plain(`The scene "${program.stuck}" is not answering. Its code blocks, or loops without waiting. Mend it, and restart the program.`),
    ];
  if (program.scenes.length === 0) return [plain("There are no scenes. Pass some to preview.Editor or preview.Handler.")];
  if (lostScene === null) return [];
  return [
    plain(`There is no scene "${lostScene}". Its settings are kept.`, {
      label: "Use them in the open scene",
      remedy: { kind: "adopt scene" },
    }),
  ];
}

function ofVisit({ visit, work }: State): Notice[] {
  if (visit === null) return [];
  const edits = work.undo.length;
  const text = `This is a visit: you see the link's changes on the saved file, as its sender did. Your draft is untouched.${edits ? ` You have made ${counted(edits, "edit")} here, which only this tab has.` : ""}`;
  const choices: Choice[] = [
    { label: "Take it into my draft", remedy: { kind: "take in" } },
    { label: edits ? "Drop my edits and leave" : "Back to my draft", remedy: { kind: "leave" } },
  ];
  return [{ id: "visit", text, tone: "visit", choices }];
}

function ofFile({ work: { file }, storageIsFull }: State): Notice[] {
  const notices: Notice[] = [];
  if (storageIsFull) {
    notices.push(
      plain(
        `The browser's storage is full or forbidden, so your latest changes are only in this tab. ${file.path ? "Save" : "Copy a link"} before you close it.`,
      ),
    );
  }
  if (file.trouble === "broken")
    notices.push(plain(`${fileName(file)} cannot be read, so nothing of it is taken up until it is mended: ${file.error}.`));
  if (file.trouble === "gone") {
    const text = `${fileName(file)} has gone. The page shows its last values, and Save waits until it is back.`;
    notices.push(
      plain(
        text,
        { label: "Write it again", remedy: { kind: "restore file" } },
        { label: "Start an empty one", remedy: { kind: "empty file" } },
      ),
    );
  }
  return notices;
}

const OFFER_WORDS: Record<Offer["from"], [why: string, accept: string]> = {
  undo: ["Undo has left the %s alone, since someone else has changed it after you.", "Undo anyway"],
  redo: ["Redo has left the %s alone, since someone else has changed it after you.", "Redo anyway"],
  link: ["The link and your draft have both changed the %s.", "Use the link's"],
  earlier: ["Another tab had its own change to the %s.", "Use that one"],
};

function ofClashes({ work, visit }: State): Notice[] {
  const withFile = (visit === null ? clashingNames(work) : []).map(
    (name): Notice => ({
      id: `clash ${name}`,
      tone: "clash",
      text: `Someone else has changed the ${titleOf(name)} in the file, while you changed it here.`,
      choices: [
        { label: "Keep mine", remedy: { kind: "keep mine", name }, shows: describe(name, tunedValue(work, name), savedValue(work, name)) },
        {
          label: "Take theirs",
          remedy: { kind: "take theirs", name },
          shows: describe(name, savedValue(work, name), tunedValue(work, name)),
        },
      ],
    }),
  );
  const withOffers = openOffers(work).map(
    (offer): Notice => ({
      id: `offer ${offer.name} ${offer.value}`,
      tone: "clash",
      text: OFFER_WORDS[offer.from][0].replace("%s", () => titleOf(offer.name)),
      choices: [
        {
          label: "Leave it as it is",
          remedy: { kind: "decline", offer },
          shows: describe(offer.name, tunedValue(work, offer.name), offer.value),
        },
        {
          label: OFFER_WORDS[offer.from][1],
          remedy: { kind: "accept", offer },
          shows: describe(offer.name, offer.value, tunedValue(work, offer.name)),
        },
      ],
    }),
  );
  return [...withFile, ...withOffers];
}

function ofScene({ timeline, waveforms, isUnsteady }: State): Notice[] {
  const silent = (timeline?.sounds ?? []).filter(({ version }) => waveforms.get(version) === null);
  return [
    ...(timeline?.notices ?? []),
    ...silent.map(({ name }) => `The sound "${name}" cannot be decoded, so it is silent here. Use a WAV, Ogg or MP3 file.`),
    ...(isUnsteady
      ? [
          "This scene gave other pictures when it was played again, so it will flicker. It uses unseeded chance, the wall clock, a goroutine or state from outside its Setup.",
        ]
      : []),
  ].map((text) => plain(text));
}

export function listNotices(state: State): Notice[] {
  const { message } = state;
  const said = message ? [plain(message, { label: "Dismiss", remedy: { kind: "dismiss" } })] : [];
  return [...ofProgram(state), ...ofVisit(state), ...said, ...ofFile(state), ...ofClashes(state), ...ofScene(state)];
}
