// Drafts live in the browser, so they outlast a reload, a lost connection and an expired sign-in.
//
// A form can have several, one for each tab. Each is kept under `draft:<user>:<form>:<id>`, and has:
//   fields  what was typed, as `[name, value]` pairs
//   base    in an edit, what those fields held when the typing began
//   nonce   the one that it is sent with, however often
//   at      when it last changed
//   sent    whether it was sent just as it is
//   left    whether its page was closed, so that any tab may take it up
import { cookie, newNonce } from "./page.js";

const { user } = document.body.dataset;
const keysUnder = (start) => Object.keys(localStorage).filter((key) => `${key}:`.startsWith(`${start}:`));

export const newKey = (form) => `draft:${user}:${form}:${newNonce()}`;

export function read(key) {
  const stored = JSON.parse(localStorage.getItem(key));
  // Release 1.0.0 kept one draft for each form, as its fields alone.
  if (Array.isArray(stored)) return { key, fields: stored, at: 0, left: true };
  return stored && { ...stored, key };
}

export const write = ({ key, ...draft }) => localStorage.setItem(key, JSON.stringify(draft));

export const remove = (key) => localStorage.removeItem(key);

/** The newest first. */
export const draftsOf = (form) => keysUnder(`draft:${user}:${form}`).map(read).sort((a, b) => b.at - a.at);

/** The key of the draft that this tab writes in a form. */
export const ownKey = (form) => sessionStorage.getItem(`draft:${user}:${form}`);

export const setOwnKey = (form, key) => sessionStorage.setItem(`draft:${user}:${form}`, key);

function takeNews(name) {
  const value = cookie(`drafts_${name}`);
  if (value) document.cookie = `drafts_${name}=; path=/; max-age=0`;
  return value;
}

/** The server says which form it has saved, or whose account it has deleted. Until then a draft stays. */
export function dropFinished() {
  const saved = takeNews("saved");
  for (const draft of keysUnder(`draft:${user}`).map(read)) if (draft.sent && draft.nonce === saved) remove(draft.key);
  const departed = takeNews("departed");
  if (departed) keysUnder(`draft:${departed}`).forEach(remove);
}

dropFinished();

// Drafts hold secrets, and the next person at this device may be another player.
document.addEventListener("submit", (event) => {
  const question = event.target.dataset.forgetsDrafts;
  const keys = keysUnder(`draft:${user}`);
  if (!question || !keys.length) return;
  if (confirm(question)) return keys.forEach(remove);
  event.preventDefault();
  event.stopPropagation();
}, { capture: true });
