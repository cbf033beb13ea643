import { MaxentError } from "maxent-edge";
import type { Case } from "./case.ts";
import { toCsv } from "./data/tables.ts";
import { callsOf, INTERFACES, type Interface, type Server, TOO_LARGE } from "./interfaces.ts";
import type { PeerResult } from "./peers.ts";
import { against, duration, table } from "./report.ts";
import { medianMs } from "./timing.ts";

const printRow = table("Every operation through every interface", [
  "Work",
  "Peer",
  "Peer from arrays, from CSV, to JSON",
  ...INTERFACES,
]);

/** Checks a case's answer through each interface, times it, and prints a row for each peer. */
export async function compare(name: string, work: Case<unknown>, server: Server): Promise<void> {
  const csv = toCsv(work.columns);
  const peers = await work.peers(csv);
  const calls = await callsOf(work, csv, server);
  const times: Partial<Record<Interface, number | typeof TOO_LARGE>> = {};
  for (const way of INTERFACES) {
    const call = calls[way];
    if (call === TOO_LARGE) times[way] = call;
    if (typeof call !== "function") continue;
    const answer = await answerOf(call);
    if (answer !== undefined) await work.check(answer, peers);
    times[way] = answer === undefined ? TOO_LARGE : await medianMs(call);
  }
  for (const peer of peers.length > 0 ? peers : [undefined]) {
    const cells = INTERFACES.map((way) => {
      const ours = times[way] ?? "";
      return typeof ours === "string" ? ours : against(ours, peer && sameWork(peer, way));
    });
    const peerTimes = [peer?.arrays, peer?.file, peer?.served].flatMap((time) =>
      time === undefined ? [] : duration(time),
    );
    printRow(name, peer?.name ?? "missing", peerTimes.join(", "), ...cells);
  }
}

/** The peer's time for as much of the work as this interface does. */
function sameWork({ arrays, file, served }: PeerResult, way: Interface): number {
  if (way === "local, arrays") return arrays ?? file;
  return way === "local, CSV" ? file : (served ?? file);
}

/** Undefined where the server refuses the request as too large. */
async function answerOf(call: () => Promise<unknown>): Promise<unknown> {
  try {
    const result = await call();
    const answer = Buffer.isBuffer(result) ? JSON.parse(result.toString()) : result;
    if (answer.code) throw new MaxentError(answer);
    return answer;
  } catch (error) {
    if (error instanceof MaxentError && error.code === "too_large") return undefined;
    throw error;
  }
}
