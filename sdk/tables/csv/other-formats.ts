import { invalid } from "../../../shared/refusal.ts";

const WORKBOOK = "spreadsheet workbook, or a zip archive, and not CSV. In the spreadsheet, save the sheet as CSV";

/** How the files start that are sent in place of CSV, and what to say of each. */
const FORMATS = [
  { start: "PK\x03\x04", what: `an Excel (.xlsx) or other ${WORKBOOK}` },
  { start: "\xd0\xcf\x11\xe0", what: `an Excel (.xls) ${WORKBOOK}` },
  { start: "\x1f\x8b", what: "compressed with gzip. Unpack it, and send the CSV" },
  { start: "PAR1\x15", what: "in Parquet format. Export it as CSV" },
  { start: "%PDF-", what: "a PDF document. Send the table as CSV" },
];
/** Perhaps below a comment or a Markdown fence, which kept it from being read as JSON. */
const JSON_START = /^(?:(?:\/\/|```).*\r?\n)?\s*(?:\[\s*\{\s*"|\{\s*"[^"]*"\s*:)/;
const START_LENGTH = 100;

export function refuseOtherFormats(input: string | Uint8Array, path: string): void {
  const head =
    typeof input === "string" ? input.slice(0, START_LENGTH) : String.fromCharCode(...input.subarray(0, START_LENGTH));
  const format = FORMATS.find(({ start }) => head.startsWith(start));
  if (format) throw invalid(path, `The file in ${path} is ${format.what}.`);
  if (JSON_START.test(head)) {
    throw invalid(
      path,
      `The text in ${path} is JSON, and not CSV. Send its rows or columns as JSON, not inside a string, and with no comment or fence above them.`,
    );
  }
}
