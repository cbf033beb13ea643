// Checks an answer by its own figures. A feasible distribution of the stated form, whose multipliers have the right
// signs, is the optimum over the rows that it uses.
import assert from "node:assert/strict";
import { Refusal } from "../../../shared/refusal.ts";
import { outcomeOf, reweight, sum } from "./calls.ts";
import { meanOf, normalised, valuesOf } from "./random-problems.ts";

/** Each moment's values in the rows that it covers, and its target. */
function featuresOf({ data, constraints }, moments) {
  return moments.map((moment) => {
    const { mean, shares, given, uncertainty, ...target } = constraints[moment.constraint];
    const values = mean ? valuesOf(data, mean) : data[shares].map((level) => Number(level === moment.level[0]));
    const covered = (given ? valuesOf(data, given) : values.map(() => 1)).map(
      (holds, i) => holds * Math.sign(data.w[i]),
    );
    const equals = mean ? target.equals : target.equals[moment.level[0]];
    const used = mean ? values.filter((_, i) => covered[i]) : [0, 1];
    const [low, high] = [Math.min(...used), Math.max(...used)];
    const allowed = 1.001e-9 * (high - low) + 2e-15 * Math.max(-low, high);
    return {
      ...moment,
      values,
      covered,
      uncertainty,
      allowed,
      constant: low === high,
      min: equals ?? target.min ?? -Infinity,
      max: equals ?? target.max ?? Infinity,
    };
  });
}

export function checkAnswer(request, { weights, moments, divergence }) {
  const prior = normalised(request.data.w);
  const { min: floor = 0, max: cap = Infinity } = request.bounds ?? {};
  assert(Math.abs(sum(weights) - 1) <= 1e-9, `the weights sum to ${sum(weights)}`);
  const logTotal = Math.log(sum(request.data.w));
  const logRatios = weights.map((weight, i) => Math.log(weight) - Math.log(request.data.w[i]) + logTotal);
  const actual = sum(weights.map((weight, i) => weight && weight * logRatios[i]));
  const scores = weights.map(() => 0);
  let noise = 1e-9;
  for (const {
    values,
    covered,
    min,
    max,
    allowed,
    uncertainty,
    multiplier,
    achieved,
    constraint,
    constant,
  } of featuresOf(request, moments)) {
    const mean = meanOf(
      values,
      weights.map((weight, i) => weight * covered[i]),
    );
    assert(Math.abs(mean - achieved) <= allowed, `constraint ${constraint} is ${mean}, and says ${achieved}`);
    // The mean that makes this multiplier optimal.
    let aim = multiplier > 0 ? min : multiplier < 0 ? max : Math.max(min, Math.min(mean, max));
    if (uncertainty) aim = constant ? mean : min - multiplier * uncertainty * uncertainty;
    assert(Math.abs(mean - aim) <= allowed * (uncertainty ? 10 : 1), `constraint ${constraint} is ${mean}, not ${aim}`);
    for (const i of scores.keys()) scores[i] += covered[i] * multiplier * (values[i] - aim);
    noise += Math.abs(multiplier) * allowed * (request.constraints[constraint].given ? 1 : 1e-5);
  }
  assert(Math.abs(actual - divergence) <= 10 * noise, `the divergence is ${actual}, and says ${divergence}`);
  // Each row limits the normaliser from above, from below or both.
  let [least, most] = [-Infinity, Infinity];
  for (const [i, weight] of weights.entries()) {
    assert(
      weight >= floor * prior[i] * (1 - 1e-12) && !(weight > cap * prior[i] * (1 + 1e-12)),
      `row ${i} is out of bounds`,
    );
    if (request.data.w[i] === 0) assert.equal(weight, 0);
    if (weight < 1e-290) continue;
    if (logRatios[i] > Math.log(floor) + 1e-12) least = Math.max(least, logRatios[i] - scores[i]);
    if (logRatios[i] < Math.log(cap) - 1e-12) most = Math.min(most, logRatios[i] - scores[i]);
  }
  assert(least <= most + noise, `the multipliers miss the weights by ${least - most}`);
}

/** The conflict cannot hold, can without any one member, and each range's ends can be attained and not passed. */
export function checkConflict(request, refusal) {
  assert.equal(refusal.code, "infeasible", refusal.message);
  const members = refusal.issues.map(({ path }) => path);
  const constraintAt = (path) => request.constraints[Number(path.split(".")[1])];
  const holds = (paths, ...more) => {
    const constraints = [...paths.filter((path) => path !== "bounds").map(constraintAt), ...more];
    const smaller = { ...request, constraints, bounds: paths.includes("bounds") ? request.bounds : undefined };
    const outcome = outcomeOf(() => reweight(smaller));
    if (outcome instanceof Refusal) assert.equal(outcome.code, "infeasible", outcome.message);
    else checkAnswer(smaller, outcome);
    return !(outcome instanceof Refusal);
  };
  assert(!holds(members), "the conflict can hold");
  for (const { path, attainable } of refusal.issues) {
    const rest = members.filter((member) => member !== path);
    assert(holds(rest), `${path} is not needed`);
    const { mean, given } = constraintAt(path) ?? {};
    if (!mean || (given && !attainable)) continue;
    assert(attainable, `${path} has no range`);
    const values = valuesOf(request.data, mean).filter((_, i) => request.data.w[i] > 0);
    const margin = 1e-5 * (Math.max(...values) - Math.min(...values)) + 1e-10 * Math.abs(attainable.max) || 1;
    assert(!holds(rest, { mean, given, min: attainable.max + margin }), `${path} can exceed its range`);
    assert(!holds(rest, { mean, given, max: attainable.min - margin }), `${path} can fall below its range`);
    assert(holds(rest, { mean, given, min: attainable.max - margin }), `${path} cannot reach its most`);
    assert(holds(rest, { mean, given, max: attainable.min + margin }), `${path} cannot reach its least`);
  }
}
