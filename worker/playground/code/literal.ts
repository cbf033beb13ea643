const LINE_WIDTH = 76;

/** Code that stands in a literal as it is, such as a variable's name. */
export class Verbatim {
  readonly code: string;

  constructor(code: string) {
    this.code = code;
  }
}

function scriptKey(key: string): string {
  // Written plainly, even in quotes, this key would set the object's prototype.
  if (key === "__proto__") return '["__proto__"]';
  return /^[A-Za-z_]\w*$/.test(key) ? key : JSON.stringify(key);
}

function write(value: unknown, writeKey: (key: string) => string, indent: string): string {
  if (value instanceof Verbatim) return value.code;
  if (typeof value !== "object" || value === null) return JSON.stringify(value);
  const isArray = Array.isArray(value);
  if (isArray && value.length === 1) return `[${write(value[0], writeKey, indent)}]`;
  const inner = `${indent}  `;
  const items = Object.entries(value)
    .filter(([, item]) => item !== undefined)
    .map(([key, item]) => {
      if (item instanceof Verbatim && item.code === key) return key;
      return (isArray ? "" : `${writeKey(key)}: `) + write(item, writeKey, inner);
    });
  const oneLine = isArray ? `[${items.join(", ")}]` : `{ ${items.join(", ")} }`;
  const fits = !oneLine.includes("\n") && inner.length + oneLine.length <= LINE_WIDTH;
  if (fits || (isArray && value.every((item) => typeof item === "number"))) return oneLine;
  return `${isArray ? "[" : "{"}\n${inner}${items.join(`,\n${inner}`)}\n${indent}${isArray ? "]" : "}"}`;
}

/** JSON, with whatever is short kept on one line. */
export function jsonLiteral(value: unknown, indent = ""): string {
  return write(value, (key) => JSON.stringify(key), indent);
}

export function scriptLiteral(value: unknown): string {
  return write(value, scriptKey, "");
}
