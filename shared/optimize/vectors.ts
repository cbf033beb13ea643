// For short vectors that lie outside a workspace.

export function inner(a: Float64Array, b: Float64Array): number {
  let sum = 0;
  for (let i = 0, size = a.length; i < size; i++) sum += a[i] * b[i];
  return sum;
}

export function addMultiple(out: Float64Array, a: Float64Array, factor: number): void {
  for (let i = 0, size = out.length; i < size; i++) out[i] += factor * a[i];
}
