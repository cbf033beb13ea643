import type { JSX } from "preact";
import { PROBLEMS } from "../../../sdk/contracts/problem-codes.ts";
import type { Warning } from "../../../sdk/index.ts";
import type { Problem } from "../engine/problem.ts";

const TITLES: Record<string, { title: string } | undefined> = PROBLEMS;

/** An error or else an answer's warnings, in the API's words. */
export function Notices({ problem, warnings = [] }: { problem?: Problem; warnings?: readonly Warning[] }): JSX.Element {
  if (problem) {
    return (
      <p class="notice problem" role="alert">
        {problem.code && <strong>{TITLES[problem.code]?.title}</strong>}
        {problem.detail}
      </p>
    );
  }
  return (
    <>
      {warnings.map(({ message }, index) => (
        <p key={index} class="notice warning" role="status">
          {message}
        </p>
      ))}
    </>
  );
}
