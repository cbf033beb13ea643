// A restaurant's four meals cost $1, $2, $3 and $8, and its customers spend $2.50 on average. What do they order?
import { InfeasibleError, Maxent } from "maxent-edge";

const maxent = new Maxent({ baseUrl: process.env.MAXENT_URL ?? "http://127.0.0.1:8787" });
const outcomes = { item: ["burger", "chicken", "fish", "tofu"], price: [1, 2, 3, 8] };

const { probabilities } = await maxent.solve({ outcomes, constraints: [{ mean: "price", equals: 2.5 }] });
for (const [i, item] of outcomes.item.entries()) console.log(item, probabilities[i].toFixed(4));

// If half of the orders are tofu, the average cannot be $2.50. The error says what it can be.
try {
  await maxent.solve({
    outcomes,
    constraints: [
      { mean: "price", equals: 2.5 },
      { probability: "item == 'tofu'", equals: 0.5 },
    ],
  });
} catch (error) {
  if (!(error instanceof InfeasibleError)) throw error;
  const { min, max } = error.conflict[0].attainable;
  console.log(`The mean price can be from ${min.toFixed(2)} to ${max.toFixed(2)}.`);
}
