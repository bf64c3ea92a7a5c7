// What app/browser.py sends.

/** A new text for an entry, to be stored only if the entry still holds `before`. */
interface Change { id: string; key: string; before: string | null; after: string }
interface Command {
  id: string; query?: string; path?: string; replaces?: string | null; download?: string; text?: string;
  clear?: boolean;
}
interface PageRequest {
  kinds: string[]; changes: Change[]; commands: Command[]; heard: string; path: string; paths: string[];
  language: string;
  patience?: number; // ms that Python can wait to hear "done"
}
