// Reads what came back, which may be a proxy's page instead of the API's answer.
import { errorOf, type MaxentError } from "./errors.ts";
import { secondsToWait } from "./retry.ts";

type Fields = Record<string, unknown>;

/** `infinite` lists the dotted paths at which a figure may have travelled as "Infinity". */
export async function readJson<Answer>(response: Response, infinite: readonly string[] = []): Promise<Answer> {
  const answer = parseObject(await response.text());
  if (!answer) throw foreignAnswer(response);
  for (const path of infinite) {
    const keys = path.split(".");
    const last = keys.pop() as string;
    const holder = keys.reduce<Fields | undefined>((value, key) => value?.[key] as Fields | undefined, answer);
    if (typeof holder?.[last] === "string") holder[last] = Number(holder[last]);
  }
  return answer as Answer;
}

export function expectCsv(response: Response): Response {
  if (!response.headers.get("content-type")?.startsWith("text/csv")) throw foreignAnswer(response);
  return response;
}

export async function readError(response: Response): Promise<MaxentError> {
  const problem = parseObject(await response.text());
  if (typeof problem?.code !== "string" || typeof problem.detail !== "string") return foreignAnswer(response);
  const { code, detail, issues } = problem as unknown as MaxentError;
  return errorOf({ code, detail, issues, ...contextOf(response) });
}

function parseObject(text: string): Fields | undefined {
  try {
    const value = JSON.parse(text);
    return typeof value === "object" && value !== null ? value : undefined;
  } catch {
    return undefined;
  }
}

function foreignAnswer(response: Response): MaxentError {
  const type = response.headers.get("content-type") ?? "no content type";
  const detail = `The server answered ${response.status} with something other than this API's answer (${type}). Check baseUrl, and any proxy on the way.`;
  return errorOf({ code: "bad_response", detail, ...contextOf(response) });
}

function contextOf({ status, headers }: Response): { status: number; requestId?: string; retryAfter?: number } {
  return {
    status,
    requestId: headers.get("x-request-id") ?? undefined,
    retryAfter: secondsToWait(headers.get("retry-after")),
  };
}
