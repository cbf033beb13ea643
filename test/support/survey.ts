import { seededRandom } from "../../shared/random.ts";

const WORDS = { yes: ["great", "love", "fine", "süß", "好"], no: ["poor", "late", "fine", "broken", "😞"] };

/** A seeded CSV with a code, numbers, categories, a quoted text that may hold a line end, and a label. */
export function survey(rows, seed = 1) {
  const random = seededRandom(seed);
  const pick = (items) => items[Math.floor(random() * items.length)];
  const lines = Array.from({ length: rows }, (_, row) => {
    const age = 18 + Math.floor(60 * random());
    const sex = pick(["F", "M", "M"]);
    const answer = random() < age / 100 + (sex === "F" ? 0.1 : 0) ? "yes" : "no";
    const words = Array.from({ length: 4 }, () => pick(WORDS[random() < 0.7 ? answer : pick(["yes", "no"])]));
    const note = `"${words.join(pick([" ", " ", ", ", "\n"]))}"`;
    return [`00${row}`, age, (9 * random()).toFixed(2), sex, pick(["N", "E", "S", "__proto__"]), note, answer].join();
  });
  return `code,age,spend,sex,region,note,answer\n${lines.join("\n")}\n`;
}

export const TABLE_FIT = { label: "answer", features: ["age", "spend", "sex", "region"] };
export const TEXT_FIT = { label: "answer", features: ["note", "sex"], columns: { note: "text" } };
export const TARGETS = {
  constraints: [
    { shares: "sex", equals: { F: 0.5, M: 0.5 } },
    { mean: "age", equals: 44 },
  ],
};
