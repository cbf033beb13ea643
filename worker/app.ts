import { Hono } from "hono";
import { quote } from "../shared/phrases.ts";
import type { App } from "./env.ts";
import { HttpProblem } from "./http/problem.ts";
import { Reply } from "./http/reply.ts";
import { classifierRoutes } from "./routes/classifier.ts";
import { datasetRoutes } from "./routes/datasets.ts";
import { jobRoutes } from "./routes/jobs.ts";
import { measureRoutes } from "./routes/measure.ts";
import { modelRoutes } from "./routes/models.ts";
import { reweightRoutes } from "./routes/reweight.ts";
import { serviceRoutes } from "./routes/service.ts";
import { solveRoutes } from "./routes/solve.ts";

const METHODS = ["GET", "POST", "PUT", "DELETE"];

export const app: App = new Hono({ strict: false });

app.route("/", measureRoutes);
app.route("/", modelRoutes);
app.route("/", datasetRoutes);
app.route("/", jobRoutes);
app.route("/", solveRoutes);
app.route("/", reweightRoutes);
app.route("/", classifierRoutes);
app.route("/", serviceRoutes);

app.notFound(({ req }) => new Reply(req.raw).problem(unknownCall(req.method, req.path)));

app.onError((error, { req }) => new Reply(req.raw).problem(error));

function unknownCall(method: string, path: string): HttpProblem {
  const allow = METHODS.filter((other) => app.router.match(other, path)[0].length > 0).join(", ");
  if (!allow) return new HttpProblem("not_found", `There is nothing at ${quote(path)}. /openapi.json lists the calls.`);
  return new HttpProblem("invalid_request", `${quote(path)} takes ${allow}, and not ${method}.`, {
    as: { status: 405, title: "The method is not allowed" },
    headers: { allow },
  });
}
