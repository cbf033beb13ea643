import { WorkflowEntrypoint, type WorkflowEvent, type WorkflowStep, type WorkflowStepConfig } from "cloudflare:workers";
import type { Env } from "../env.ts";
import { logFault } from "../http/log.ts";
import { problemFrom } from "../http/problem.ts";
import { interruptJob } from "./control.ts";
import { ensureInstance, nextInstance } from "./instances.ts";
import { changeJob, cleanUp, isRunBy } from "./record.ts";
import { settingsOf } from "./settings.ts";
import { type Carried, runStep, STEP_SUBREQUESTS } from "./step.ts";

const STEP: WorkflowStepConfig = {
  retries: { limit: 4, delay: "1 second", backoff: "exponential" },
  timeout: "15 minutes",
};

/** How long a job stays away from an isolate whose memory others hold. */
const WAIT_FOR_MEMORY = "5 seconds";
/** How long an interrupted job can be retried. */
const KEEP_CHECKPOINT = "7 days";

/** Works on a job until it ends, or until this instance has made its share of subrequests and hands it on. */
export class JobWorkflow extends WorkflowEntrypoint<Env, { id: string }> {
  override async run(
    { payload: { id }, instanceId }: WorkflowEvent<{ id: string }>,
    step: WorkflowStep,
  ): Promise<void> {
    try {
      if (await this.work(id, instanceId, step)) await step.do("hand over", STEP, () => this.handOver(id, instanceId));
    } catch {
      await step.do("fail", STEP, async () => void (await interruptJob(this.env.STORE, id, instanceId)));
      await step.sleep("keep the checkpoint", KEEP_CHECKPOINT);
      await step.do("expire", STEP, () => this.expire(id, instanceId));
    }
  }

  /** True where work is left. */
  private async work(id: string, instance: string, step: WorkflowStep): Promise<boolean> {
    const carried: Carried = new Map();
    for (let count = 1, subrequests = 0; subrequests < settingsOf(this.env).runSubrequests; count++) {
      const result = await step.do(`stretch ${count}`, STEP, () => this.stretch(id, instance, carried));
      if (result === "over") return false;
      if (result === "busy") await step.sleep(`wait ${count}`, WAIT_FOR_MEMORY);
      subrequests += result === "busy" ? STEP_SUBREQUESTS : result;
    }
    return true;
  }

  /** The subrequests made, or why it stopped. An object would come back as an RPC result, which needs disposing. */
  private async stretch(id: string, instance: string, carried: Carried): Promise<number | "over" | "busy"> {
    try {
      const { goesOn, subrequests } = await runStep(this.env, id, instance, carried);
      return goesOn ? subrequests : "over";
    } catch (error) {
      if (problemFrom(error).code === "busy") return "busy";
      logFault({ event: "job step", job: id }, error);
      // The platform keeps a step's error, whose own message might quote the data.
      throw new Error("The step failed. The log has its place.");
    }
  }

  private async handOver(id: string, instance: string): Promise<void> {
    const next = nextInstance(instance);
    const job = await changeJob(this.env.STORE, id, (held) => isRunBy(held, instance) && { instance: next });
    if (isRunBy(job, next)) await ensureInstance(this.env, job);
  }

  private async expire(id: string, instance: string): Promise<void> {
    const job = await changeJob(this.env.STORE, id, (held) => held.instance === instance && { resumable: undefined });
    await cleanUp(this.env.STORE, id, job);
  }
}
