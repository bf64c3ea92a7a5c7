// Reads one typed number on every keystroke. The tests hold it to metrics/reading/grammar.py.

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

/** The number, or why there is none. @type {(text: string) => number | string} */
export function readNumber(text) {
  text = text.trim();
  const [first, second = first] = READERS.flatMap((read) => read(text));
  const quoted = `“${text.slice(0, 30)}”`;
  if (first === undefined) return text ? `${quoted} is not a number.` : "The cell was empty.";
  if (first !== second && text.includes(",")) return `${quoted} could be ${first} or ${second}. Type one of those.`;
  return Number.isFinite(first) ? first : `${quoted} is too large.`;
}
