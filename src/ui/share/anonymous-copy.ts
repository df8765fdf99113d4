import { toast } from "../controls/toast.ts";
import { openDocument } from "../session/session.ts";
import { ANONYMISED_TITLE } from "../store/captions.ts";
import { useStore } from "../store/store.ts";
import { copies } from "../worker/copies.ts";
import { valueOf } from "../worker/planner.ts";

const NOTES = "Names are replaced and values removed. Sizes and row counts are real.";

/** Opens the copy as new work, so that the person sees all that a link or an export of it would give away. */
export async function openAnonymousCopy(): Promise<void> {
  const { document: original } = useStore.getState();
  const { document, keepsShape } = valueOf(await copies.request("anonymise", (api) => api.anonymise(original)));
  openDocument({ ...document, title: ANONYMISED_TITLE, notes: NOTES }, { own: true });
  if (keepsShape) return;
  toast(
    "Without its values, this query gets a different plan. To share the real one, anonymise your engine's EXPLAIN.",
    {
      tone: "warning",
    },
  );
}
