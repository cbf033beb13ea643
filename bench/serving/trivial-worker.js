// What the worker's request rate is compared with.
import { Hono } from "hono";

export default new Hono()
  .get("/", (context) => context.json({ ok: true }))
  .post("/", async (context) => context.json(await context.req.json()));
