// Keeps the long texts of every form marked `data-draft`, and brings them back.
import * as store from "./draft-store.js";
import { fillIn, newNonce, whenLoaded, within } from "./page.js";

const EXCERPT_LENGTH = 60;
// The base of a text that is not known to follow from what is stored. The server shows both before saving it.
const UNKNOWN = [""];

/** One form's draft in this tab. */
class Keeper {
  constructor(form) {
    this.form = form;
    this.name = form.dataset.draft;
    this.areas = [...form.querySelectorAll("textarea")];
    // Only an edit has a base.
    this.base = form.elements.base;
    this.drawnFrom = JSON.parse(this.base?.value ?? "{}");
    this.draft = store.read(store.ownKey(this.name));
  }

  differs(name, text) {
    return text.trim() !== (this.drawnFrom[name]?.[0] ?? "").trim();
  }

  /** The pairs of a draft that are long texts, and are not what is stored already. */
  textsOf({ fields }) {
    return fields.filter(([name, text]) => this.areas.some((area) => area.name === name) && this.differs(name, text));
  }

  /** An edit keeps only its texts. Anything else is kept whole: a whisper must not come back for everyone. */
  get keptFields() {
    if (this.base) return this.areas;
    return [...this.form.elements].filter(({ name, type }) => name && !["hidden", "submit", "file"].includes(type));
  }

  isOutdated({ base = {} }) {
    return Object.entries(base).some(([name, [text]]) => this.differs(name, text));
  }

  /** A duplicated tab starts with this one's key, and may have written under it. */
  get isOverwritten() {
    const stored = this.draft && store.read(this.draft.key);
    return Boolean(stored) && stored.at !== this.draft.at;
  }

  save({ sent = false } = {}) {
    if (this.isOverwritten) this.draft = null;
    const names = this.keptFields.map(({ name }) => name);
    const fields = [...new FormData(this.form)].filter(([name]) => names.includes(name));
    const texts = this.textsOf({ fields });
    if (!texts.length) {
      if (this.draft) this.drop();
      return;
    }
    const key = this.draft?.key ?? store.newKey(this.name);
    this.draft = { key, fields, nonce: this.form.elements.nonce.value, at: Date.now(), sent };
    if (this.base) Object.assign(this.draft, { fields: texts, base: this.baseOf(texts) });
    store.write(this.draft);
    store.setOwnKey(this.name, key);
  }

  baseOf(texts) {
    const base = JSON.parse(this.base.value);
    const clashes = (name) => this.form.elements[name].closest(".field").querySelector(".clash");
    return Object.fromEntries(texts.map(([name]) => [name, clashes(name) ? UNKNOWN : base[name]]));
  }

  drop() {
    store.remove(this.draft.key);
    this.draft = null;
    this.form.querySelector(".draft.own")?.remove();
  }

  mark(flags) {
    const stored = this.draft && store.read(this.draft.key);
    if (stored && !this.isOverwritten) store.write({ ...stored, ...flags });
  }

  fill(draft) {
    fillIn(this.keptFields, draft.fields);
    for (const area of this.areas) if (area.value) area.closest("details")?.setAttribute("open", "");
    if (!this.base) return;
    const base = Object.fromEntries(this.textsOf(draft).map(([name]) => [name, draft.base?.[name] ?? UNKNOWN]));
    this.base.value = JSON.stringify({ ...this.drawnFrom, ...base });
  }

  /** Back to the texts as they are stored. */
  clear() {
    for (const area of this.areas) area.value = this.drawnFrom[area.name]?.[0] ?? "";
    if (this.base) this.base.value = JSON.stringify(this.drawnFrom);
    this.form.elements.nonce.value = newNonce();
  }

  restore(draft) {
    this.fill(draft);
    if (draft.nonce) this.form.elements.nonce.value = draft.nonce;
    if (draft.key === this.draft?.key) return this.mark({ left: false });
    this.draft = null;
    this.save({ sent: draft.sent });
    store.remove(draft.key);
  }

  /** `isReply` when the form has just replaced the one that was sent, in the same page. */
  open(isReply) {
    for (const draft of store.draftsOf(this.name)) if (!this.textsOf(draft).length) store.remove(draft.key);
    this.draft &&= store.read(this.draft.key);
    if ("bound" in this.form.dataset) {
      // It comes back as it was sent, and more may have been typed since.
      if (this.draft && !this.draft.sent) this.fill(this.draft);
      this.save();
      return this.tell();
    }
    if (isReply) {
      if (this.draft) this.restore(this.draft);
      return this.tell(this.draft && "rest");
    }
    const candidates = this.draft ? [this.draft] : store.draftsOf(this.name).filter(({ left }) => left);
    const draft = candidates.find((each) => !this.isOutdated(each));
    if (!draft) {
      this.draft = null;
      return this.tell();
    }
    this.restore(draft);
    this.tell(draft.sent ? "unanswered" : "restored");
  }

  /** Say what was put in the fields, if anything, and offer every other draft. */
  tell(what) {
    for (const notice of this.form.querySelectorAll(".draft")) notice.remove();
    const notices = store.draftsOf(this.name).filter(({ key }) => key !== this.draft?.key).map((each) => this.offer(each));
    if (what) {
      const notice = newNotice(what, () => {
        this.clear();
        this.save();
        this.tell();
      });
      notice.classList.add("own");
      for (const part of notice.querySelectorAll("q, [data-recovers]")) part.remove();
      notices.unshift(notice);
    }
    this.form.querySelector(":scope > :not(input, h2)").before(...notices);
  }

  offer(draft) {
    const notice = newNotice(this.isOutdated(draft) ? "outdated" : "other", () => {
      // Its tab may have gone on with it, and those words were not the ones shown.
      if (store.read(draft.key)?.at === draft.at) store.remove(draft.key);
      notice.remove();
    });
    const text = this.textsOf(draft)[0]?.[1] ?? "";
    notice.querySelector("q").textContent = text.length > EXCERPT_LENGTH ? `${text.slice(0, EXCERPT_LENGTH)}…` : text;
    notice.querySelector("[data-recovers]").addEventListener("click", () => {
      // What is in the fields becomes the other draft.
      this.mark({ left: true });
      this.draft = null;
      this.clear();
      this.restore(store.read(draft.key) ?? draft);
      this.tell("restored");
    });
    return notice;
  }

  sending() {
    this.sentTexts = this.areas.map((area) => area.value);
    this.save({ sent: true });
  }

  /** A page that was gone back to has the nonce of what was posted from it. Its first text is another. */
  beginning() {
    const isBlank = !this.draft && this.areas.every((area) => !area.value);
    // Later on, a blank box may be a text whose answer was lost, cut to be pasted again.
    if (isBlank && !this.hasBegun) this.form.elements.nonce.value = newNonce();
    this.hasBegun = true;
  }

  /** Leave only what was typed while the post was on its way. */
  posted() {
    this.areas.forEach((area, index) => {
      const sent = this.sentTexts[index];
      if (area.value.startsWith(sent)) area.value = area.value.slice(sent.length).trimStart();
    });
    this.form.elements.nonce.value = newNonce();
    this.save();
  }
}

export function newNotice(what, discard) {
  const template = document.getElementById("draft-notice");
  const notice = document.importNode(template.content.firstElementChild, true);
  notice.querySelector("span").textContent = template.dataset[what];
  notice.querySelector("[data-discards]").addEventListener("click", discard);
  return notice;
}

// By the name of their form.
const keepers = new Map();

function keeperOf(form) {
  const keeper = keepers.get(form?.dataset?.draft);
  return keeper?.form === form ? keeper : null;
}

function keepForms(root) {
  for (const form of within(root, "form[data-draft]")) {
    if (keeperOf(form) || !form.querySelector("textarea")) continue;
    const before = keepers.get(form.dataset.draft);
    const keeper = new Keeper(form);
    keepers.set(keeper.name, keeper);
    keeper.open(before?.isReplaced);
  }
}

whenLoaded(keepForms);
// Sooner than `htmx:load`, so that no keystroke falls in between.
document.addEventListener("htmx:afterSwap", ({ target }) => keepForms(target));
document.addEventListener("htmx:beforeSwap", ({ target, detail }) => {
  if (keeperOf(target)) keeperOf(target).isReplaced = detail.shouldSwap;
});

document.addEventListener("focusin", ({ target }) => target.form?.id === "composer" && keeperOf(target.form)?.beginning());
document.addEventListener("input", ({ target }) => keeperOf(target.form)?.save());
document.addEventListener("submit", (event) => event.defaultPrevented || keeperOf(event.target)?.sending());
document.addEventListener("htmx:beforeRequest", ({ target }) => keeperOf(target)?.sending());
document.addEventListener("discarded", ({ target }) => keeperOf(target)?.draft && keeperOf(target).drop());
document.addEventListener("posted", ({ target }) => keeperOf(target)?.posted());
// The composer's text can also leave with a roll.
document.addEventListener("story-sending", ({ target }) => keeperOf(target)?.sending());
document.addEventListener("story-sent", ({ target }) => keeperOf(target)?.posted());

addEventListener("pagehide", () => keepers.forEach((keeper) => keeper.mark({ left: true })));
addEventListener("pageshow", () => keepers.forEach((keeper) => keeper.mark({ left: false })));
addEventListener("storage", () => keepers.forEach((keeper) => keeper.isOverwritten && keeper.save()));
