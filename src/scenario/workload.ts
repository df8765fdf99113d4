import * as v from "valibot";

export const workloadSchema = v.object({}, "must be an object");
