export { type Server, type ServerOptions, startServer } from "../../scripts/start-worker.ts";
