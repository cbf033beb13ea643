import assert from "node:assert/strict";
import type { ClassifyAnswer, ModelDocument, TrainAnswer } from "maxent-edge";
import { classify, loadModel, train } from "maxent-edge/local";
import type { Case, Cases } from "../case.ts";
import { publicTable } from "../data/public.ts";
import { toCsv } from "../data/tables.ts";
import { labelledTexts } from "../data/texts.ts";
import { fastText, type LabelledTexts, type PeerResult, python, scratchFile } from "../peers.ts";
import { against, duration, table, threeDigits } from "../report.ts";
import { medianMs } from "../timing.ts";

export interface TextSet {
  name: string;
  train: LabelledTexts;
  test: LabelledTexts;
}

/** The penalty at which the scikit-learn pipeline does best on Banking77. */
const L2 = 0.05;
const BATCH = 10_000;
/** A model that is this much less accurate than a peer's is no answer to the same question. */
const ACCURACY_SLACK = 0.015;

/** The public set if the folder holds it, without its out-of-scope test rows; else a made-up one of its shape. */
function publicOr(folder: string | undefined, name: string, rows: number, classes: number): TextSet {
  const [known, held] = ["train", "test"].map(
    (part) => publicTable(folder, `${name.toLowerCase()}_${part}`) as LabelledTexts | undefined,
  );
  if (!known || !held) return madeUp(`texts shaped like ${name}`, rows, classes, 12);
  const inScope = (_: string, row: number): boolean => held.label[row] !== "oos";
  return { name, train: known, test: { text: held.text.filter(inScope), label: held.label.filter(inScope) } };
}

function madeUp(name: string, rows: number, classes: number, words: number): TextSet {
  return { name, train: labelledTexts(rows, classes, words, 2), test: labelledTexts(2000, classes, words, 3) };
}

export function textSets(folder?: string): TextSet[] {
  return [
    publicOr(folder, "Banking77", 10_000, 77),
    publicOr(folder, "CLINC150", 15_000, 150),
    madeUp("2,000 long texts", 2000, 10, 400),
  ];
}

const peerRuns = new Map<TextSet, PeerResult[]>();

async function peersOf(set: TextSet): Promise<PeerResult[]> {
  const task = { test: scratchFile("test.csv", toCsv({ ...set.test })), l2: L2, batch: BATCH };
  const peers = peerRuns.get(set) ?? [
    ...python("text", toCsv({ ...set.train }), task),
    ...(await fastText(set.train, set.test)),
  ];
  peerRuns.set(set, peers);
  return peers;
}

export async function modelOf(set: TextSet, l2: number | "auto" = L2): Promise<ModelDocument> {
  return (await train({ data: { ...set.train }, label: "label", l2 })).model;
}

function accuracyOf({ predictions }: ClassifyAnswer, { label }: LabelledTexts): number {
  return (
    predictions.filter((prediction, row) => prediction.label === label[row % label.length]).length / predictions.length
  );
}

function assertAccurate(answer: ClassifyAnswer, set: TextSet, peers: PeerResult[]): void {
  const accuracy = accuracyOf(answer, set.test);
  const floor = Math.max(0.5, ...peers.map((peer) => peer.answer.accuracy - ACCURACY_SLACK));
  assert(accuracy >= floor, `the accuracy on ${set.name} is ${accuracy}, below ${floor}`);
}

function trainCase(set: TextSet, l2: number | "auto"): Case<TrainAnswer> {
  return {
    operation: "train",
    tableKey: "data",
    columns: { ...set.train },
    fields: { label: "label", l2 },
    peers: () => peersOf(set),
    check: async ({ model }, peers) =>
      assertAccurate(await classify({ model, inputs: set.test.text, top: 1 }), set, peers),
  };
}

async function classifyCase(set: TextSet): Promise<Case<ClassifyAnswer>> {
  return {
    operation: "classify",
    tableKey: "inputs",
    columns: { text: Array.from({ length: BATCH }, (_, row) => set.test.text[row % set.test.text.length]) },
    fields: { model: await modelOf(set) },
    peers: async () =>
      (await peersOf(set)).filter(({ answer }) => answer.many).map((peer) => ({ ...peer, file: peer.answer.many })),
    check: (answer, peers) => assertAccurate(answer, set, peers),
  };
}

export function textCases(sets: TextSet[]): Cases {
  const [first] = sets;
  return {
    ...Object.fromEntries(sets.map((set) => [`train text, ${set.name}, given l2`, () => trainCase(set, L2)])),
    [`train text, ${first.name}, "auto" (peers fit once)`]: () => trainCase(first, "auto"),
    [`classify text, 10,000 of ${first.name}`]: () => classifyCase(first),
  };
}

const printRow = table("Text models with default settings", [
  "Data",
  "Accuracy",
  "Peers' accuracy",
  "Model document",
  "One text by `loadModel`",
  "scikit-learn",
]);

export async function textQuality(set: TextSet): Promise<void> {
  const percent = (share: number): string => `${(100 * share).toFixed(1)}%`;
  const peers = await peersOf(set);
  const model = await modelOf(set, "auto");
  const loaded = loadModel(model);
  const texts = set.test.text.slice(0, 100);
  const ours = (await medianMs(() => texts.map((text) => loaded.predict(text)))) / texts.length;
  const theirs = peers.find(({ answer }) => answer.one)?.answer.one;
  printRow(
    set.name,
    percent(accuracyOf(await classify({ model, inputs: set.test.text, top: 1 }), set.test)),
    peers.map(({ name, answer }) => `${name} ${percent(answer.accuracy)}`).join(", "),
    `${threeDigits(JSON.stringify(model).length / 1e6)} MB`,
    against(ours, theirs),
    theirs ? duration(theirs) : "missing",
  );
}
