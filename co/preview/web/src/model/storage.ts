// Texts by name in a browser's storage, under one prefix.

/** What is used of `localStorage` and `sessionStorage`. */
export interface Storage {
  readonly length: number;
  key(index: number): string | null;
  getItem(key: string): string | null;
  setItem(key: string, text: string): void;
  removeItem(key: string): void;
}

export const keysIn = (storage: Storage): string[] => Array.from({ length: storage.length }, (_, i) => storage.key(i) ?? "");

/** Reads a stored item's JSON, or returns null if it is damaged. Its shape is not checked, since only this page writes it. */
export function parseStored<T>(text: string | null): T | null {
  try {
    return JSON.parse(text ?? "null");
  } catch {
    return null;
  }
}

/** The items of a browser's storage whose keys have one prefix. An item that the storage has no room for is held in memory. */
export class PrefixedStorage {
  /** The items in memory. `over` is what the storage had then, which tells whether another tab has written since. */
  private readonly held = new Map<string, { text: string; over: string | null }>();

  constructor(
    private readonly storage: Storage,
    private readonly prefix: string,
  ) {}

  get isFull(): boolean {
    return this.held.size > 0;
  }

  names(): string[] {
    const stored = keysIn(this.storage).filter((key) => key.startsWith(this.prefix));
    return [...new Set([...stored.map((key) => key.slice(this.prefix.length)), ...this.held.keys()])].sort();
  }

  get(name: string): string | null {
    return this.held.get(name)?.text ?? this.stored(name);
  }

  set(name: string, text: string | null): void {
    this.held.delete(name);
    if (text === null) this.storage.removeItem(this.prefix + name);
    else if (!this.tryToSet(name, text)) this.held.set(name, { text, over: this.stored(name) });
  }

  /** Stores an item that the page can do without. It reports whether there was room, and holds nothing in memory. */
  tryToSet(name: string, text: string): boolean {
    try {
      this.storage.setItem(this.prefix + name, text);
      return true;
    } catch {
      return false;
    }
  }

  /** Tries again to store the items that are held in memory. It gives up and returns those that another tab has written meanwhile. */
  retry(): [name: string, text: string][] {
    const overtaken: [string, string][] = [];
    for (const [name, { text, over }] of [...this.held]) {
      const stored = this.stored(name);
      if (stored === over || stored === null) {
        this.set(name, text);
      } else {
        this.held.delete(name);
        overtaken.push([name, text]);
      }
    }
    return overtaken;
  }

  private stored(name: string): string | null {
    return this.storage.getItem(this.prefix + name);
  }
}
