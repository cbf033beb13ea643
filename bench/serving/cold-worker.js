// Holds the built worker unloaded, and storage in memory, so that a request's time outside is the worker's CPU.
let worker;

export default {
  async fetch(request, env, context) {
    if (request.url.endsWith("/start")) worker = (await import("./index.js")).default;
    if (!request.url.includes("/v1/")) return new Response(await request.text());
    const get = async (key) => Object.assign(new Response(env[key]), { size: env[key].byteLength });
    return worker.fetch(request, { ...env, STORE: { get } }, context);
  },
};
