import * as v from "valibot";

export const teachingSchema = v.object({}, "must be an object");
