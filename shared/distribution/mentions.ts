// The levels that expressions name, such as 'bear' in `regime == 'bear'`, and what the rows made of them.
import { quote } from "../phrases.ts";
import type { Warning } from "../refusal.ts";
import { ambiguousLevel, type LevelListener } from "../table/expression/categories.ts";
import { didYouMean } from "../table/names.ts";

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

export function noteMentionsIn(mentions: Mentions): LevelListener {
  return (column, asked, found, path) => {
    const key = JSON.stringify([column.name, asked]);
    const known = mentions.get(key);
    if (!known) {
      const hint = found === undefined && mentions.size < MOST_HINTS ? didYouMean(asked, column.levels().names) : "";
      mentions.set(key, { column: column.name, asked, found, hint });
    } else if (found !== undefined) {
      known.found ??= found;
      // In a dataset, a part that lacks the exact spelling has settled for another.
      if (found !== known.found) throw ambiguousLevel(column, asked, [known.found, found], path);
    }
  };
}

export function mentionWarnings(mentions: Mentions, row = "row"): Warning[] {
  const warnings: Warning[] = [];
  for (const { column, asked, found, hint } of mentions.values()) {
    if (found !== undefined || warnings.length === MOST_WARNINGS) continue;
    const message = `No ${row} has the level ${quote(asked)} in column ${quote(column)}.${hint}`;
    warnings.push({ code: "unknown_level", message });
  }
  return warnings;
}
