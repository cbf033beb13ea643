import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { outcomeOf, reweight, solve } from "../shared/distribution/calls.ts";

const EXAMPLE = /```json (solve|reweight)\n([^`]*)```\s*```json answer\n([^`]*)```/g;

/** Every figure that the page shows must be the answer's, to the digits that such a figure is shown with. */
function expectAsShown(actual, shown, path) {
  if (typeof shown === "number") expect(actual, path).toBeCloseTo(shown, Math.abs(shown) >= 20 ? 2 : 4);
  else if (typeof shown !== "object") expect(actual, path).toBe(shown);
  else for (const key of Object.keys(shown)) expectAsShown(actual[key], shown[key], `${path}.${key}`);
  if (Array.isArray(shown)) expect(actual, path).toHaveLength(shown.length);
}

test.each(["constraints", "priors", "survey-weights", "balancing", "scenario-views"])(
  "the examples in docs/%s.md give the answers that it shows",
  (page) => {
    const examples = [...readFileSync(`docs/${page}.md`, "utf8").matchAll(EXAMPLE)];
    expect(examples.length).toBeGreaterThan(0);
    for (const [, operation, request, answer] of examples) {
      const outcome = outcomeOf(() => ({ solve, reweight })[operation](JSON.parse(request)));
      expectAsShown({ ...outcome, detail: outcome.message }, JSON.parse(answer), page);
    }
  },
);
