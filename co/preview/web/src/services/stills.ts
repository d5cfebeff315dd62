// Reads the program's answer to get=frames, which still.go writes, as it arrives.

import type { DrawnAnimator, FrameNotes } from "../model/replies.ts";

export interface Picture {
  pixels: ImageData;
  animators: DrawnAnimator[];
  /** Where the tasks of a tape wait, by their ids. */
  lines: FrameNotes["lines"];
}

/** A frame's picture, or the text of its failure. */
export type Still = Picture | string;

const HEADER_BYTES = 20;

/** Returns a function that gives the stream's next so many bytes, or null at its end. */
function byteReader(stream: ReadableStream<Uint8Array>): (count: number) => Promise<ArrayBuffer | null> {
  const reader = stream.getReader();
  let unread: Uint8Array = new Uint8Array();
  return async (count) => {
    const bytes = new Uint8Array(count);
    for (let filled = 0; filled < count; ) {
      const chunk = unread.length > 0 ? unread : (await reader.read()).value;
      if (!chunk) return null;
      const part = chunk.subarray(0, count - filled);
      bytes.set(part, filled);
      filled += part.length;
      unread = chunk.subarray(part.length);
    }
    return bytes.buffer;
  };
}

const textOf = (bytes: ArrayBuffer): string => new TextDecoder().decode(bytes);

export async function readStills({ body }: Response, each: (frame: number, still: Still) => void): Promise<void> {
  if (!body) return;
  const read = byteReader(body);
  for (let header = await read(HEADER_BYTES); header; header = await read(HEADER_BYTES)) {
    const numbers = new DataView(header);
    const [frame, width, height, length, jsonLength] = [0, 4, 8, 12, 16].map((offset) => numbers.getUint32(offset, true));
    const [bytes, json] = [await read(length), await read(jsonLength)];
    if (!bytes || !json) return;
    const { animators, lines }: FrameNotes = JSON.parse(textOf(json) || "{}");
    each(
      frame,
      width > 0 ? { pixels: new ImageData(new Uint8ClampedArray(bytes), width, height), animators: animators ?? [], lines } : textOf(bytes),
    );
  }
}
