/** Seeded numbers in [0, 1): a Weyl sequence through an integer mixer. The same in every runtime. */
export function seededRandom(seed: number): () => number {
  let state = seed | 0;
  return () => {
    state = (state + 0x9e3779b9) | 0;
    return mix(state) / 2 ** 32;
  };
}

/** Spreads a 32-bit integer's bits, so that near inputs give unrelated outputs. */
export function mix(value: number): number {
  let bits = Math.imul(value ^ (value >>> 16), 0x21f0aaad);
  bits = Math.imul(bits ^ (bits >>> 15), 0x735a2d97);
  return (bits ^ (bits >>> 15)) >>> 0;
}

/** 0 to length - 1, in a seeded random order. */
export function shuffledOrder(length: number, seed: number): Int32Array {
  const random = seededRandom(seed);
  const order = new Int32Array(length);
  for (let i = 0; i < length; i++) {
    const other = Math.floor(random() * (i + 1));
    order[i] = order[other];
    order[other] = i;
  }
  return order;
}
