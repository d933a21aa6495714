// Where there is no composer any more, its drafts are shown whole, so that they can be copied.
import * as store from "./draft-store.js";
import { newNotice } from "./drafts.js";

const place = document.querySelector("[data-drafts-of]");
const scenes = place?.dataset.draftsOf.split(" ") ?? [];

for (const draft of scenes.flatMap(store.draftsOf)) {
  const notice = newNotice("unsent", () => {
    store.remove(draft.key);
    notice.remove();
  });
  const texts = draft.fields.filter(([name, text]) => ["story", "notes"].includes(name) && text);
  notice.querySelector("q").textContent = texts.map(([, text]) => text).join("\n\n");
  notice.querySelector("[data-recovers]").remove();
  place.append(notice);
}
