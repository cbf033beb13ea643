import { quote } from "../../phrases.ts";
import { invalid, type Refusal } from "../../refusal.ts";

export interface Token {
  /** A `name` is in backticks; a `word` may also be a keyword or a function. */
  kind: "number" | "text" | "name" | "word" | "symbol" | "end";
  text: string;
  position: number;
}

const NUMBER = /(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?/iy;
const SYMBOL = /[=!<>]=|\*(?!\*)|<(?!>)|[-+/^>(),]/y;
/** Anything beyond ASCII counts as a letter, so that names in every script need no backticks. */
const WORD = /[a-z_.\x80-\uffff](?:(?!\s)[\w.\x80-\uffff])*/iy;
const SPACE = /\s*/y;
const PATTERNS = [
  ["number", NUMBER],
  ["symbol", SYMBOL],
  ["word", WORD],
] as const;

/** How other languages spell what this one has. */
const SPELLINGS = new Map([
  ["=", "=="],
  ["&", "and"],
  ["|", "or"],
  ["!", "not"],
  ["*", "^"],
  ["<", "!="],
]);

export function misread(source: string, position: number, path: string, fault: string): Refusal {
  const place = position < source.length ? `at character ${position + 1}` : "at its end";
  return invalid(path, `The expression ${quote(source)} cannot be read ${place}. ${fault}`);
}

export function tokenize(source: string, path: string): Token[] {
  const tokens: Token[] = [];
  for (let position = matchEnd(SPACE, source, 0); position < source.length; ) {
    const { token, end } = "'\"`".includes(source[position])
      ? readQuoted(source, position, path)
      : readBare(source, position, path);
    tokens.push(token);
    position = matchEnd(SPACE, source, end);
  }
  tokens.push({ kind: "end", text: "", position: source.length });
  return tokens;
}

function matchEnd(pattern: RegExp, source: string, position: number): number {
  pattern.lastIndex = position;
  return pattern.test(source) ? pattern.lastIndex : position;
}

function readBare(source: string, position: number, path: string): { token: Token; end: number } {
  for (const [kind, pattern] of PATTERNS) {
    const end = matchEnd(pattern, source, position);
    if (end > position) return { token: { kind, text: source.slice(position, end), position }, end };
  }
  const spelling = SPELLINGS.get(source[position]);
  const advice = spelling ? `Write "${spelling}" there.` : "Put a column's name in backticks if it has such signs.";
  throw misread(source, position, path, advice);
}

/** Inside quotes, the quote itself is written twice. */
function readQuoted(source: string, position: number, path: string): { token: Token; end: number } {
  const mark = source[position];
  let close = source.indexOf(mark, position + 1);
  while (close >= 0 && source[close + 1] === mark) close = source.indexOf(mark, close + 2);
  if (close < 0) throw misread(source, position, path, `This ${mark} is never closed.`);
  const text = source.slice(position + 1, close).replaceAll(mark + mark, mark);
  return { token: { kind: mark === "`" ? "name" : "text", text, position }, end: close + 1 };
}

function enclosed(name: string, mark: string): string {
  return mark + name.replaceAll(mark, mark + mark) + mark;
}

const KEYWORD = /^(?:and|or|not|true|false|null)$/i;

export function columnInExpression(name: string): string {
  return /^[a-z_][\w.]*$/i.test(name) && !KEYWORD.test(name) ? name : enclosed(name, "`");
}

export function levelInExpression(name: string): string {
  return enclosed(name, "'");
}
