// How people and spreadsheets write a number.

export type DecimalMark = "." | ",";

/** No number is written longer, and the patterns below need not face a long text. */
const LONGEST_NUMBER = 400;
const MISSING_MARK = /^(?:na|#?n\/a|nan|null|\?)$/i;
/** Whole files are written so, and need none of the slower steps. */
const SCIENTIFIC = /^-?\d\.\d+e[-+]?\d\d?$/i;
const FULL_WIDTH = /[％-９]/g;
const FULL_WIDTH_OFFSET = 0xfee0;
/** How ledgers write a negative amount: `(12)` and `12-`. */
const LOSS = /^(?:\((.+)\)|(.*\d)-)$/;
/** Sign, currency, sign, digits, exponent, and a percent sign or currency. */
const PARTS = /^([-+−]?)(?:[$€£¥₹]\s?(-?))?([\d.,](?:[\d.,'’\s]*[\d.,])?)(?:e([-+]?\d{1,4}))?(?:\s?([%$€£¥₹]))?$/i;
/** Thousands come in threes, or in India in twos before the last three. */
const DIGITS = {
  ".": /^(\d*|[1-9]\d{0,2}(?:[,'’\s]\d{3})+|[1-9]\d?(?:,\d\d)+,\d{3})(?:\.(\d*))?$/,
  ",": /^(\d*|[1-9]\d{0,2}(?:[.'’\s]\d{3})+)(?:,(\d+))?$/,
};

/** `NA`, `?` and their like, already trimmed. */
export function isMissingMark(text: string): boolean {
  return text.length <= 4 && MISSING_MARK.test(text);
}

/** The finite number that trimmed text spells under a decimal mark: `1,234.5`, `-$3`, `50%`, `1e-3`. */
export function spelledNumber(text: string, decimal: DecimalMark): number | undefined {
  if (text.length > LONGEST_NUMBER) return undefined;
  if (SCIENTIFIC.test(text)) return decimal === "." ? Number(text) : undefined;
  const narrow = text.replace(FULL_WIDTH, (wide) => String.fromCharCode(wide.charCodeAt(0) - FULL_WIDTH_OFFSET));
  const parts = PARTS.exec(narrow.replace(LOSS, "-$1$2"));
  const digits = parts && DIGITS[decimal].exec(parts[3]);
  if (!digits) return undefined;
  const [, sign, innerSign, , exponent = "0", suffix] = parts;
  if (sign && innerSign) return undefined;
  // A percent sign moves the exponent, so that 0.7% is the very number 0.007.
  const power = Number(exponent) - (suffix === "%" ? 2 : 0);
  const size = Number(`${digits[1].replace(/\D/g, "")}.${digits[2] ?? ""}e${power}`);
  if (!Number.isFinite(size)) return undefined;
  return innerSign || (sign && sign !== "+") ? -size : size;
}

/** The number that text spells where the decimal mark is not known: none for `1,234`, which spells two. */
export function evidentNumber(text: string): number | undefined {
  const withPoint = spelledNumber(text, ".");
  const withComma = spelledNumber(text, ",");
  if (withPoint === undefined || withComma === undefined) return withPoint ?? withComma;
  return withPoint === withComma ? withPoint : undefined;
}

/** `007`, or more digits than a number holds exactly: it names something, and its spelling matters. */
export function isCode(text: string): boolean {
  return /^0\d+$/.test(text) || (/^\d{16,}$/.test(text) && String(Number(text)) !== text);
}

/** The number that text spells with no column to judge by. A lone point is then the decimal mark. */
export function loneNumber(text: string): number | undefined {
  return text.includes(",") ? evidentNumber(text) : (spelledNumber(text, ".") ?? spelledNumber(text, ","));
}

/** Whether trimmed text is a number with a unit after it, such as `39.1 mm`, and no ordinal or range. */
export function isMeasurement(text: string): boolean {
  return /^[-+−]?\d[\d.,]{0,20}\s?(?!(?:st|nd|rd|th)$)[\p{L}°℃][\p{L}/²³.]{0,9}$/u.test(text);
}
