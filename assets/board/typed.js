// Reads one typed number on every keystroke. The tests hold it to board/typed.py.
import { notation, say } from "./language.js";
import { typeable } from "./text.js";

const [SPACE, GAP, SIGN, MONEY] = ["[ \u00a0\u2009\u202f]", "[ \u00a0\u2009\u202f'’]", "[-+−–]", "[$€£¥₹]"];

/** @type {(decimal: string, thousands: string) => (text: string) => number[]} */
function reader(decimal, thousands) {
  const grouped = `[1-9]\\d{0,2}(?:(?:[${thousands}]\\d{3})+|(?:${GAP}\\d{3})+)`;
  const lakhs = thousands === "," ? "|[1-9]\\d?(?:,\\d{2})+,\\d{3}" : "";
  const digits = `(?:(?:\\d+|${grouped}${lakhs})(?:[${decimal}]\\d+|[.])?|[${decimal}]\\d+)(?:[eE][-+]?\\d+)?`;
  const before = `${SIGN}?(?:${MONEY}${SPACE}*)?|${MONEY}${SPACE}*${SIGN}`;
  const pattern = new RegExp(`^(${before})(${digits})(?:${SPACE}?(?:%|${MONEY}))?$`);
  return (text) => {
    const [, sign, number] = pattern.exec(text) ?? [];
    if (!number) return [];
    const size = Number(number.replace(new RegExp(`[${thousands}]|${GAP}`, "g"), "").replace(",", "."));
    return [/[-−–]/.test(sign) ? -size : size];
  };
}

const READERS = [reader(".", ","), reader(",", ".")];

/** What a Chinese keyboard types, in ASCII. NFKC on all of the text would turn 5² into 52. @type {(text: string) => string} */
export const narrowed = (text) => text.replaceAll("。", ".").replace(/[\u3000\uff01-\uff5e\uffe0-\uffe6]/g, (c) => c.normalize("NFKC"));

/** The number, or why there is none. @type {(text: string) => number | string} */
export function readNumber(text) {
  text = narrowed(text).trim();
  const [first, second = first] = READERS.flatMap((read) => read(text));
  const quoted = { text: text.slice(0, 30) };
  if (first === undefined) return say(text ? "notNumber" : "empty", quoted);
  if (first !== second && (text + notation.decimal).includes(",")) {
    const [small, large] = [first, second].sort((a, b) => Math.abs(a) - Math.abs(b)).map((number) => typeable(number) + (text.includes("%") ? "%" : ""));
    return say("ambiguous", { ...quoted, small, large });
  }
  return Number.isFinite(first) ? first : say("tooLarge", quoted);
}
