const MOST_REMEMBERED = 1000;

/** `read`, which remembers its first answers: a column soon repeats itself, and reading a spelling is slow. */
export function memoized<Answer>(read: (text: string) => Answer): (text: string) => Answer {
  const known = new Map<string, Answer>();
  return (text) => {
    const remembered = known.get(text);
    if (remembered !== undefined) return remembered;
    const answer = read(text);
    if (known.size < MOST_REMEMBERED) known.set(text, answer);
    return answer;
  };
}
