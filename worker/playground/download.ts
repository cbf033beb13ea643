/** Saves a file that was made in the browser. */
export function download(content: Blob, name: string): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(content);
  link.download = name;
  link.click();
  URL.revokeObjectURL(link.href);
}

/** `survey.csv` and `-weighted.csv` give `survey-weighted.csv`. */
export function derivedName(source: File, ending: string): string {
  return source.name.replace(/\.[^.]*$/, "") + ending;
}
