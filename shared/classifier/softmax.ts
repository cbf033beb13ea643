/** Writes exp(scores) / Z into `probabilities`, and returns log Z. */
export function softmax(scores: ArrayLike<number>, probabilities: Float64Array): number {
  let top = -Infinity;
  for (let k = 0; k < scores.length; k++) if (scores[k] > top) top = scores[k];
  let sum = 0;
  for (let k = 0; k < scores.length; k++) {
    probabilities[k] = Math.exp(scores[k] - top);
    sum += probabilities[k];
  }
  for (let k = 0; k < scores.length; k++) probabilities[k] /= sum;
  return top + Math.log(sum);
}
