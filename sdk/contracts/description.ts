import { strict } from "./parts.ts";
import { csvOptions, table } from "./table.ts";

export const describeRequest = strict({ data: table, csv: csvOptions.optional() });
