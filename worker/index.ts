import { app } from "./app.ts";

export { JobWorkflow } from "./jobs/workflow.ts";

export default { fetch: app.fetch };
