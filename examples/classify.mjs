// Trains on the server and stores the model, classifies by its name, and then does the same offline.
import { openAsBlob } from "node:fs";
import { Maxent } from "maxent-edge";
import { loadModel } from "maxent-edge/local";

const maxent = new Maxent({
  baseUrl: process.env.MAXENT_URL ?? "http://127.0.0.1:8787",
  apiKey: process.env.MAXENT_KEY ?? "dev",
});

const data = await openAsBlob(new URL("tickets.csv", import.meta.url));
const { model } = await maxent.train({ data, label: "team", name: "example-tickets" });

const { predictions } = await maxent.classify({ model, inputs: ["I was charged twice"] });
console.log("On the server:", predictions[0].label);

const offline = loadModel((await maxent.models.get(model)).model);
console.log("In this process:", offline.predict("my parcel never arrived").label);
