import { useMemo } from "preact/hooks";
import { useAnswer } from "../../hooks/use-answer.ts";
import type { Columns, ConstraintDraft } from "./draft.ts";

export interface Span {
  min: number;
  max: number;
}

const OUT_OF_REACH = 1e100;

/** All that a quantity can be with no other constraint. The refusal of a mean that is out of reach tells it. */
export function useSpan(outcomes: Columns, { kind, expression }: ConstraintDraft): Span | undefined {
  const probe = useMemo(
    () => (kind === "probability" ? undefined : { outcomes, constraints: [{ mean: expression, min: OUT_OF_REACH }] }),
    [outcomes, kind, expression],
  );
  const span = useAnswer("solve", probe).problem?.issues[0]?.attainable;
  if (kind === "probability") return { min: 0, max: 1 };
  // A variance is largest with half the probability at each end.
  return span && kind === "variance" ? { min: 0, max: ((span.max - span.min) / 2) ** 2 } : span;
}
