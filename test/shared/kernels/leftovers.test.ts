// A workspace is lent again with what the last task left in it, and no answer may depend on that.
import { expect, test } from "vitest";
import { reweight, train } from "../../../sdk/local.ts";
import { inWorkspace } from "../../../shared/kernels/workspace.ts";
import { randomRows } from "../classifier/support.ts";

function leaveBehind(byte) {
  const spoil = (space) => space.unzeroed(Uint8Array, 3e6).fill(byte);
  inWorkspace(3e6, (first) => spoil(first) && inWorkspace(3e6, spoil));
}

const csvOf = (rows) => [Object.keys(rows[0]), ...rows.map(Object.values)].map((cells) => cells.join()).join("\n");

test.each([2, 3, 5, 8])("training in %i classes and reweighting ignore what memory held before", async (classes) => {
  for (const count of [101, 302, 403]) {
    const rows = randomRows({ rows: count, levels: [4], classes });
    const data = csvOf(rows);
    const constraints = [{ probability: `y == '${rows[0].y}'`, equals: 0.4 }];
    const answers = [];
    // As doubles, these are 0, NaN and 1e306.
    for (const byte of [0, 0xff, 0x7f]) {
      leaveBehind(byte);
      const trained = await train({ data, label: "y", l2: 1 });
      leaveBehind(byte);
      answers.push([trained, await reweight({ data, constraints })]);
    }
    expect(answers.slice(1)).toEqual([answers[0], answers[0]]);
  }
});
