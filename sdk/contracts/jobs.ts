import type { Operation } from "./operation.ts";

export const jobOperations: Operation[] = [];
