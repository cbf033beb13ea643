export type SampleName = "survey.csv" | "tickets.csv" | "reaches.csv";

/** One of the generated files that the worker serves. Shown code can download it, unlike a visitor's own. */
export class SampleFile extends File {
  static async load(name: SampleName): Promise<SampleFile> {
    const response = await fetch(`/samples/${name}`);
    if (!response.ok) throw new Error(`The sample ${name} could not be loaded (${response.status}). Reload the page.`);
    return new SampleFile([await response.blob()], name, { type: "text/csv" });
  }

  get url(): string {
    return `${location.origin}/samples/${this.name}`;
  }
}
