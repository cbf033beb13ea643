import * as z from "zod";
import { modelDocument, storeFields } from "./classifier.ts";
import { storedName, strict, warnings } from "./parts.ts";

export const cursor = z.string().optional().describe("Present while there are more: send it back as `?cursor=`.");

/** The path of a stored thing, and the query of a list of them. */
export const named = z.object({ name: storedName });
export const paged = z.object({ cursor: storedName.or(z.literal("")).optional() });

export const modelInfo = z
  .object({
    name: z.string(),
    version: z.int(),
    public: z.boolean().describe("Whether anyone may classify with it."),
    created: z.string().describe("When this version was stored, in ISO 8601."),
  })
  .meta({ id: "ModelInfo" });

export const modelList = z.object({ models: z.array(modelInfo), cursor, warnings }).meta({ id: "ModelList" });

export const storedModel = z.object({ ...modelInfo.shape, model: modelDocument, warnings }).meta({ id: "StoredModel" });

export const putModelRequest = strict({ model: modelDocument, public: storeFields.public }).meta({
  id: "PutModelRequest",
});

export const putModelAnswer = z.object({ name: z.string(), version: z.int(), warnings }).meta({ id: "PutModelAnswer" });

export const deleted = z.object({ name: z.string(), warnings }).meta({ id: "Deleted" });
