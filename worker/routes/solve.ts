import { Hono } from "hono";
import * as z from "zod";
import { solveRequest } from "../../sdk/contracts/distribution.ts";
import { solve } from "../../sdk/operations/solve.ts";
import type { App } from "../env.ts";
import { route } from "../http/route.ts";

/** Workers allow generated code only at start-up, and it is worth its cost only where calls are small and many. */
const compiledSolveRequest = z.compile(solveRequest);

export const solveRoutes: App = new Hono();

solveRoutes.post(
  "/v1/solve",
  route("anyone", async (call) => call.json(await call.run(solve(await call.read(compiledSolveRequest), call.host)))),
);
