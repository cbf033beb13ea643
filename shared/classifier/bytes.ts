// A model as bytes, for storage: loading one parses its header, and leaves its weights where they lie.
//   four 32-bit numbers: the format, and the sizes in bytes of the header, the weights and the text section
//   the header, as JSON in UTF-16, padded with spaces to a multiple of 8 bytes
//   the intercepts and the weights, as doubles
//   the text section
import { stringOfCodes } from "./base64.ts";
import { vectorCount } from "./learner.ts";
import { assembleModel, FORMAT, type Header, headerOf, type Model } from "./model.ts";

const SIZES_BYTES = 16;
/** A string, and its entries in the maps that find it. */
const BYTES_PER_NAME = 150;

export function modelToBytes(model: Model): Uint8Array {
  const json = JSON.stringify(headerOf(model));
  const header = json.padEnd(4 * Math.ceil(json.length / 4));
  const { intercepts, weights, text } = model;
  const sizes = [2 * header.length, intercepts.byteLength + weights.byteLength, text?.bytes.length ?? 0];
  const bytes = new Uint8Array(sizes.reduce((sum, size) => sum + size, SIZES_BYTES));
  new Uint32Array(bytes.buffer, 0, 4).set([FORMAT, ...sizes]);
  const codes = new Uint16Array(bytes.buffer, SIZES_BYTES, header.length);
  for (let at = 0; at < header.length; at++) codes[at] = header.charCodeAt(at);
  const doubles = new Float64Array(bytes.buffer, SIZES_BYTES + sizes[0], sizes[1] / 8);
  doubles.set(intercepts);
  doubles.set(weights, intercepts.length);
  if (text) bytes.set(text.bytes, bytes.length - sizes[2]);
  return bytes;
}

/** Takes only what `modelToBytes` wrote. The model holds on to these bytes. */
export function modelFromBytes(stored: Uint8Array): Model {
  const bytes = stored.byteOffset % 8 === 0 ? stored : new Uint8Array(stored);
  const { buffer, byteOffset } = bytes;
  const [format, headerSize, weightsSize, textSize] = new Uint32Array(buffer, byteOffset, 4);
  if (format !== FORMAT || SIZES_BYTES + headerSize + weightsSize + textSize !== bytes.length) {
    throw new Error("These bytes are not a stored model of this format.");
  }
  const header: Header = JSON.parse(stringOfCodes(new Uint16Array(buffer, byteOffset + SIZES_BYTES, headerSize / 2)));
  const doubles = new Float64Array(buffer, byteOffset + SIZES_BYTES + headerSize, weightsSize / 8);
  const vectors = vectorCount(header.classes.length);
  const text = textSize > 0 ? bytes.subarray(bytes.length - textSize) : undefined;
  return assembleModel(header, doubles.subarray(0, vectors), doubles.subarray(vectors), text);
}

/** About how many bytes of memory a loaded model holds. */
export function modelSize(model: Model): number {
  const columns = [...model.numbers, ...model.categories].map(({ name }) => name);
  const names = [model.classes, columns, model.texts, ...model.categories.map(({ levels }) => levels)].flat();
  const header = names.reduce((sum, name) => sum + BYTES_PER_NAME + 4 * (name?.length ?? 0), 0);
  const calibration = 32 * (model.calibration?.probabilities.length ?? 0);
  return header + calibration + model.weights.byteLength + (model.text?.bytes.length ?? 0);
}

/** Sending a model takes its document, its JSON and that in UTF-8, each a third longer than its bytes. */
export function documentSize(model: Model): number {
  return 4 * modelSize(model);
}
