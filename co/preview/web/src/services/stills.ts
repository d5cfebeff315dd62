// Reads the program's answer to get=frames, which still.go writes, as it arrives.

/** A frame's picture, or the text of its failure. */
export type Still = ImageData | string;

const HEADER_BYTES = 16;

/** Returns a function that gives the stream's next so many bytes, or null at its end. */
function byteTaker(stream: ReadableStream<Uint8Array>): (count: number) => Promise<ArrayBuffer | null> {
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

export async function readStills({ body }: Response, each: (frame: number, still: Still) => void): Promise<void> {
  if (!body) return;
  const take = byteTaker(body);
  for (let header = await take(HEADER_BYTES); header; header = await take(HEADER_BYTES)) {
    const numbers = new DataView(header);
    const [frame, width, height, length] = [0, 4, 8, 12].map((offset) => numbers.getUint32(offset, true));
    const bytes = await take(length);
    if (bytes) each(frame, width > 0 ? new ImageData(new Uint8ClampedArray(bytes), width, height) : new TextDecoder().decode(bytes));
  }
}
