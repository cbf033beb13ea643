// The levels that expressions name, such as 'bear' in `regime == 'bear'`, and what the rows made of them.
import { quote } from "../phrases.ts";
import { invalid, type Warning } from "../refusal.ts";
import { didYouMean } from "../table/names.ts";
import type { Column } from "../table/table.ts";

/** `found` is the level that it was taken to mean; `hint` names a near one while there is none. Plain data. */
export type Mentions = { column: string; asked: string; found: string | undefined; hint: string }[];

export function noteMention(mentions: Mentions, column: Column, asked: string, found: string | undefined): void {
  const known = mentions.find((mention) => mention.asked === asked && mention.column === column.name);
  if (!known) {
    const hint = found === undefined ? didYouMean(asked, column.levels().names) : "";
    mentions.push({ column: column.name, asked, found, hint });
    return;
  }
  known.found ??= found;
  // Only a dataset in parts can get here: a part that lacks the exact spelling has settled for another.
  if (found !== undefined && found !== known.found) {
    const both = `Column ${quote(column.name)} has both ${quote(found)} and ${quote(known.found as string)}`;
    throw invalid("constraints", `${both}, and ${quote(asked)} could mean either. Spell them alike.`);
  }
}

export function mentionWarnings(mentions: Mentions): Warning[] {
  return mentions
    .filter(({ found }) => found === undefined)
    .map(({ column, asked, hint }) => ({
      code: "unknown_level",
      message: `No row has the level ${quote(asked)} in column ${quote(column)}.${hint}`,
    }));
}
