// The sheet's file, as the page knows it.

import type { SheetReply } from "./replies.ts";

export type SheetValues = Readonly<Record<string, string>>;

export interface SheetFile {
  /** "" in a Handler, which has no file. */
  path: string;
  version: string;
  /** While there is trouble, these are the last values that could be read. */
  values: SheetValues;
  /** A file that has never held anything is simply made by the first Save, which is no trouble. */
  trouble: "broken" | "gone" | null;
  exists: boolean;
  error: string;
}

export const NO_FILE: SheetFile = { path: "", version: "", values: {}, trouble: null, exists: false, error: "" };

/** `remembered` stands in for a file that cannot be read, if the program has been restarted since it last could. */
export function readFile(reply: SheetReply, remembered: SheetValues): SheetFile {
  const values = reply.values ?? remembered;
  const isGone = reply.missing && Object.keys(values).length > 0;
  return {
    path: reply.path,
    version: reply.version,
    values,
    trouble: reply.error ? "broken" : isGone ? "gone" : null,
    exists: !reply.missing,
    error: reply.error,
  };
}

export const fileName = (file: SheetFile): string => file.path.replace(/^.*[/\\]/, "");
