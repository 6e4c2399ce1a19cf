// Talks to the server.

import { setStatus, showError } from "./dom.js";

export function address(path, query = {}) {
  const stated = Object.entries(query).filter(([, value]) => value != null);
  return `/api/${path}?${new URLSearchParams(stated)}`;
}

export function frameAddress(recipe, [camera, time_s], options) {
  return address("frame", { recipe: recipe.id, version: recipe.version, camera, time_s, ...options });
}

export function keyframeAddress(recipe, index) {
  return address("keyframe", { recipe: recipe.id, version: recipe.version, index });
}

export async function request(url, options) {
  const response = await fetch(url, options).catch(() => {
    throw new Error("Stepshot is not answering. Start “stepshot review” again, and reload this page.");
  });
  if (response.ok) return response;
  const { error } = await response.json().catch(() => ({ error: "Stepshot failed; its terminal says why." }));
  throw Object.assign(new Error(error), { status: response.status });
}

export async function ask(method, path, query, body) {
  return (await request(address(path, query), { method, body })).json();
}

let lastSave = Promise.resolve();
let unsaved = 0;

// Saves go one after another, so that the last click is the one that stays.
export function save(work, doneText) {
  unsaved += 1;
  showError(null);
  setStatus("Saving…", "busy");
  lastSave = lastSave.then(work).then(
    () => --unsaved || setStatus(doneText, "done"),
    (error) => {
      if (!--unsaved) setStatus("");
      showError(error);
    },
  );
}

export const allSaved = () => lastSave;

addEventListener("beforeunload", (event) => {
  if (unsaved) event.preventDefault();
});
