// The levels that expressions name, such as 'bear' in `regime == 'bear'`, and what the rows made of them.
import { quote } from "../phrases.ts";
import { invalid, type Warning } from "../refusal.ts";
import { didYouMean } from "../table/names.ts";
import type { Column } from "../table/table.ts";

interface Mention {
  column: string;
  asked: string;
  /** The level that it was taken to mean. */
  found: string | undefined;
  /** Names a near level, while there is none. */
  hint: string;
}

export type Mentions = Map<string, Mention>;

const MOST_WARNINGS = 3;
/** Only the first mentions get a hint, since finding one compares the name with every level. */
const MOST_HINTS = 20;

export function noteMention(mentions: Mentions, column: Column, asked: string, found: string | undefined): void {
  const key = JSON.stringify([column.name, asked]);
  const known = mentions.get(key);
  if (!known) {
    const hint = found === undefined && mentions.size < MOST_HINTS ? didYouMean(asked, column.levels().names) : "";
    mentions.set(key, { column: column.name, asked, found, hint });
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
  const warnings: Warning[] = [];
  for (const { column, asked, found, hint } of mentions.values()) {
    if (found !== undefined || warnings.length === MOST_WARNINGS) continue;
    const message = `No row has the level ${quote(asked)} in column ${quote(column)}.${hint}`;
    warnings.push({ code: "unknown_level", message });
  }
  return warnings;
}
