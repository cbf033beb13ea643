import { expect, test } from "vitest";
import { classifyRequest, trainRequest } from "../../sdk/contracts/classifier.ts";
import { reweightRequest, solveRequest } from "../../sdk/contracts/distribution.ts";
import { measureRequest } from "../../sdk/contracts/information.ts";
import { validate } from "../../sdk/contracts/validate.ts";
import openApi from "../../sdk/generated/openapi.json" with { type: "json" };

function refusal(contract, request) {
  try {
    validate(contract, request);
  } catch (error) {
    return error;
  }
  throw new Error("The request was accepted.");
}

test.each([
  [{ mean: "x" }, "constraints.0", /either "equals"/],
  [{ mean: "x", equals: 1, min: 0 }, "constraints.0", /either "equals"/],
  [{ mean: "x", min: 0, uncertainty: 1 }, "constraints.0", /either "equals"/],
  [{ mean: "x", equals: "1" }, "constraints.0.equals", /Expected a number, and got a string/],
  [{ mean: "x", equal: 1 }, "constraints.0.equal", /Did you mean "equals"/],
  [{ probabilty: "x > 1", equals: 1 }, "constraints.0.probabilty", /Did you mean "probability"/],
  [{ average: "x", equals: 1 }, "constraints.0", /one of "mean"/],
  [{ sum: "x", equals: 1 }, "constraints.0", /one of "mean"/],
  [{ mean: "x", variance: "x", equals: 1 }, "constraints.0", /one of "mean"/],
  [{ equals: { a: 1 } }, "constraints.0.shares", /column's name/],
  [{ shares: "g", equals: 0.5 }, "constraints.0.equals", /a number for each level/],
  [{ shares: "g", equals: { a: -1 } }, "constraints.0.equals.a", /0 or more/],
  [{ shares: "g", min: 1, equals: { a: 1 } }, "constraints.0.min", /not known here/],
  ["mean", "constraints.0", /one of "mean"/],
])("the constraint %j is refused at %s", (constraint, path, message) => {
  const { code, issues } = refusal(solveRequest, { outcomes: "x\n1", constraints: [constraint] });
  expect({ code, ...issues[0] }).toEqual({ code: "invalid_request", path, message: expect.stringMatching(message) });
});

test.each([
  [solveRequest, { outcome: "x\n1" }, /At outcome: .*Did you mean "outcomes"/],
  [solveRequest, {}, /At outcomes: Expected a table/],
  [solveRequest, null, /Expected an object, and got null/],
  [solveRequest, { outcomes: "x\n1", base: 1 }, /At base: /],
  [solveRequest, { outcomes: "x\n1", prior: [1, -1] }, /At prior\.1: /],
  [reweightRequest, { data: "x\n1", match: { data: "x\n1" } }, /At match\.columns: This is required/],
  [trainRequest, { data: "x\n1", label: "y", columns: { x: "string" } }, /At columns\.x: Expected "number"/],
  [classifyRequest, { inputs: ["a"] }, /either "model" or "train"/],
  [measureRequest, { p: [0.5, NaN] }, /At p\.1: Expected a finite number/],
])("a faulty request is refused in words (%#)", (contract, request, message) => {
  expect(refusal(contract, request).message).toMatch(message);
});

test("a long list of faults gives one short refusal, at the first", () => {
  const constraints = [...Array(30).fill({ mean: "x", equals: 1 }), ...Array(100_000).fill({ mean: "x", equals: "y" })];
  expect(refusal(solveRequest, { outcomes: "x\n1", constraints }).issues.map(({ path }) => path)).toEqual([
    "constraints.30.equals",
  ]);
});

test("a level named __proto__ survives validation", () => {
  const request = JSON.parse('{ "data": "g\\na", "constraints": [{ "shares": "g", "equals": { "__proto__": 1 } }] }');
  expect(Object.keys(validate(reweightRequest, request).constraints[0].equals)).toEqual(["__proto__"]);
});

test("every reference in the OpenAPI document leads to a schema", () => {
  const references = new Set([...JSON.stringify(openApi).matchAll(/"\$ref":"([^"]*)"/g)].map(([, target]) => target));
  expect(references.size).toBeGreaterThan(20);
  expect(Object.keys(openApi.components.schemas).map((id) => `#/components/schemas/${id}`)).toEqual(
    expect.arrayContaining([...references]),
  );
});
