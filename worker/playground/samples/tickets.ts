import { type Chance, seededChance } from "./chance.ts";
import { CLOSINGS, OPENINGS, PHRASES, PRODUCTS, SHARED_PHRASES, type Team } from "./ticket-phrases.ts";

const TICKETS = 600;
const USUAL_DAYS: Record<Team, number> = { billing: 7, delivery: 6, returns: 14, account: 12 };

function complaint(team: Team, chance: Chance): string {
  const shared = SHARED_PHRASES.filter(([, ...teams]) => teams.includes(team)).map(([phrase]) => phrase);
  const phrase = chance.oneOf(chance.happens(0.2) ? shared : PHRASES[team]);
  return phrase.replace("*", chance.oneOf(PRODUCTS));
}

/** Simulated support messages. Some are vague and some raise two matters, so that no model gets them all right. */
export function ticketRows(): object[] {
  const chance = seededChance(2);
  const teams = Object.keys(PHRASES) as Team[];
  return Array.from({ length: TICKETS }, () => {
    const team = chance.oneOf(teams);
    const aside = chance.happens(0.15) ? ` and ${complaint(chance.oneOf(teams), chance)}` : "";
    return {
      message: chance.oneOf(OPENINGS) + complaint(team, chance) + aside + chance.oneOf(CLOSINGS),
      days_since_order: Math.round(USUAL_DAYS[team] * Math.exp(0.6 * chance.normal())),
      team,
    };
  });
}
