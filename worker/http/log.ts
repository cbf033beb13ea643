// One line of JSON for each event. No field holds anything that a caller wrote: no name, cell, address or key.

export interface LogLine {
  event: string;
  requestId?: string;
  [field: string]: string | number | boolean | string[] | undefined;
}

export function log(line: LogLine): void {
  console.log(JSON.stringify(line));
}

/** An unexpected exception, by its type and place. Its message may quote the input, and is left out. */
export function logFault(line: LogLine, error: unknown): void {
  const { name, message, stack = "" } = error instanceof Error ? error : new Error();
  const frames = stack.slice(stack.indexOf(message) + message.length).match(/(?<=^ {4}at ).*/gm) ?? [];
  console.error(JSON.stringify({ ...line, error: name, stack: frames }));
}
