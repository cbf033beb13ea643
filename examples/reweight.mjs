// Rakes a survey to two known margins in this process, with no server.
import { readFile } from "node:fs/promises";
import { reweight } from "maxent-edge/local";

const { weights, effectiveSampleSize } = await reweight({
  data: await readFile(new URL("survey.csv", import.meta.url), "utf8"),
  constraints: [
    { shares: "sex", equals: { F: 0.51, M: 0.49 } },
    { shares: "age", equals: { "18-39": 0.35, "40-64": 0.4, "65+": 0.25 } },
  ],
  bounds: { max: 3 },
});
console.log(`${weights.length} rows now count as ${effectiveSampleSize.toFixed(1)}.`);
