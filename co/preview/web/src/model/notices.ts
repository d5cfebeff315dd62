// What the page has to say. Each notice follows from the state, so it goes when its cause does.

import { counted, groupBy } from "./basics.ts";
import { splitTrackKey } from "./canonical.ts";
import { describe } from "./describe.ts";
import { fileName } from "./file.ts";
import { splitName, titleOf } from "./names.ts";
import type { State } from "./state.ts";
import { clashingNames, type Offer, openOffers, savedValue, tunedValue, type Value } from "./work.ts";

/** What the viewer can do about a notice. */
export type Remedy =
  | { kind: "keep mine" | "take theirs"; names: string[] }
  | { kind: "accept" | "decline"; offers: Offer[] }
  | { kind: "save anyway" | "take in" | "leave" | "restore file" | "empty file" | "adopt scene" | "dismiss" };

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

function ofProgram({ program, lostScene }: State): Notice[] {
  if (program.run === "") return []; // the program has only just served the page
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

function ofFile({ work: { file }, storageIsFull, visit }: State): Notice[] {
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
    const choices: Choice[] = [
      { label: "Write it again", remedy: { kind: "restore file" } },
      { label: "Start an empty one", remedy: { kind: "empty file" } },
    ];
    notices.push(plain(text, ...(visit === null ? choices : []))); // a visit writes nothing
  }
  return notices;
}

const OFFER_WORDS: Record<Offer["from"], [why: string, accept: string]> = {
  undo: ["Undo has left the %s alone, since someone else has changed it after you.", "Undo anyway"],
  redo: ["Redo has left the %s alone, since someone else has changed it after you.", "Redo anyway"],
  link: ["The link and your draft have both changed the %s.", "Use the link's"],
  earlier: ["Another tab had its own change to the %s.", "Use that one"],
};

/** Returns what a question about a value is about. All the tracks of a clip are one question. */
function subjectOf(name: string): string {
  const { scene, key } = splitName(name);
  return key.startsWith("track.") ? `clip ${splitTrackKey(key).clip}${scene === null ? "" : ` of ${scene}`}` : name;
}

/** Two values of one name, of which the viewer must choose one. */
interface Rivals {
  name: string;
  current: Value;
  other: Value;
}

/** `choices` are that which keeps the current values, and that which takes the others. */
function question(id: string, text: string, rivals: Rivals[], choices: [Choice, Choice]): Notice {
  const isOne = rivals.length === 1;
  const show = (side: "current" | "other"): string =>
    rivals
      .map((one) => {
        const words = describe(one.name, one[side], one[side === "current" ? "other" : "current"]);
        return isOne ? words : `${splitTrackKey(splitName(one.name).key).name}: ${words}`;
      })
      .join("\n");
  return {
    id,
    tone: "clash",
    text: text.replace("%s", () => (isOne ? titleOf(rivals[0].name) : subjectOf(rivals[0].name))),
    choices: [
      { ...choices[0], shows: show("current") },
      { ...choices[1], shows: show("other") },
    ],
  };
}

function ofClashes({ work, visit }: State): Notice[] {
  return [...groupBy(visit === null ? clashingNames(work) : [], subjectOf)].map(([subject, names]) =>
    question(
      `clash ${subject}`,
      "Someone else has changed the %s in the file, while you changed it here.",
      names.map((name) => ({ name, current: tunedValue(work, name), other: savedValue(work, name) })),
      [
        { label: "Keep mine", remedy: { kind: "keep mine", names } },
        { label: "Take theirs", remedy: { kind: "take theirs", names } },
      ],
    ),
  );
}

function ofOffers({ work }: State): Notice[] {
  // Two offers for one value cannot both be taken, so they are separate questions.
  const byName = groupBy(openOffers(work), ({ name }) => name);
  const idOf = (offer: Offer): string => `offer ${offer.from} ${byName.get(offer.name)?.indexOf(offer)} ${subjectOf(offer.name)}`;
  return [...groupBy([...byName.values()].flat(), idOf)].map(([id, offers]) => {
    const [text, accept] = OFFER_WORDS[offers[0].from];
    return question(
      id,
      text,
      offers.map(({ name, value }) => ({ name, current: tunedValue(work, name), other: value })),
      [
        { label: "Leave it as it is", remedy: { kind: "decline", offers } },
        { label: accept, remedy: { kind: "accept", offers } },
      ],
    );
  });
}

function ofSave({ saveDoubt, work }: State): Notice[] {
  if (saveDoubt === null) return [];
  const giveUp: Choice[] = work.sending ? [] : [{ label: "Go on editing", remedy: { kind: "dismiss" } }];
  return [plain(saveDoubt, ...giveUp, { label: "Save anyway", remedy: { kind: "save anyway" } })];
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
  return [
    ...ofProgram(state),
    ...ofVisit(state),
    ...said,
    ...ofSave(state),
    ...ofFile(state),
    ...ofClashes(state),
    ...ofOffers(state),
    ...ofScene(state),
  ];
}
