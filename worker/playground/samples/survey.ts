import { seededChance } from "./chance.ts";

const RESPONSES = 1200;
const HOURS_ONLINE = { "18-29": 26, "30-44": 21, "45-64": 16, "65+": 10 };

/** A simulated survey that reached too many older, urban graduates. */
export function surveyRows(): object[] {
  const chance = seededChance(1);
  return Array.from({ length: RESPONSES }, () => {
    const age = chance.weighted({ "18-29": 12, "30-44": 21, "45-64": 37, "65+": 30 });
    const area = chance.weighted({ city: 47, suburb: 36, rural: 17 });
    return {
      age,
      area,
      education: chance.happens(area === "city" ? 0.58 : 0.42) ? "degree" : "no degree",
      household: Number(chance.weighted({ 1: age === "65+" ? 45 : 22, 2: 36, 3: 18, 4: 15 })),
      hours_online: Math.round(10 * HOURS_ONLINE[age] * Math.exp(0.35 * chance.normal())) / 10,
    };
  });
}
