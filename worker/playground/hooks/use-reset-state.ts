import { useMemo, useState } from "preact/hooks";

/** State that goes back to `initial()` whenever `owner` is a new object, with no render of the old value between. */
export function useResetState<State>(owner: unknown, initial: () => State): [State, (state: State) => void] {
  const start = useMemo(() => ({ state: initial() }), [owner]);
  const [edit, setEdit] = useState<{ start: object; state: State }>();
  return [edit?.start === start ? edit.state : start.state, (state) => setEdit({ start, state })];
}
