// Chooses the mode and the recipes, and hands the keys to the mode.

import { allSaved, ask } from "./api.js";
import { $, setStatus, showError } from "./dom.js";
import { Labelling, SignIn } from "./label.js";
import { Review } from "./review.js";

// Each recipe costs a request and adds to the queue, so a large corpus is opened a batch at a time.
const BATCH = 25;

let mode = null;
let opening = null;

function chosenMode() {
  if (location.hash !== "#label") return new Review();
  // For this tab only: the next annotator at the same desk must not label under the last one's name.
  const annotator = sessionStorage.getItem("annotator");
  return annotator ? new Labelling(annotator, () => signIn("")) : new SignIn(signIn);
}

function signIn(name) {
  sessionStorage.setItem("annotator", name);
  open();
}

async function open() {
  const next = (opening = chosenMode());
  mode = null;
  await allSaved();
  for (const part of ["main", "#queue", "#progress"]) $(part).replaceChildren();
  for (const link of $("nav").children) link.ariaCurrent = link.hash === (location.hash === "#label" ? "#label" : "#review");
  try {
    await next.load(await chosenRecipes());
    if (next !== opening) return;
    (mode = next).start();
  } catch (error) {
    showError(error);
  }
  setStatus("");
}

async function chosenRecipes() {
  const { name, recipes } = await ask("GET", "corpus");
  document.title = `${name} · Stepshot`;
  const choices = [...batchesOf(recipes), ...recipes.map((id) => ({ label: id, ids: [id] }))];
  const chosen = choices.find(({ label }) => label === sessionStorage.getItem("recipes")) ?? choices[0];
  $("#recipes").replaceChildren();
  for (const each of choices) $("#recipes").append(new Option(each.label, each.label, false, each === chosen));
  $("#recipes").hidden = recipes.length <= 1;
  return chosen.ids;
}

function batchesOf(recipes) {
  if (recipes.length <= BATCH) return [{ label: `All ${recipes.length} recipes`, ids: recipes }];
  return Array.from({ length: Math.ceil(recipes.length / BATCH) }, (_, batch) => {
    const ids = recipes.slice(batch * BATCH, (batch + 1) * BATCH);
    return { label: `Recipes ${batch * BATCH + 1}–${batch * BATCH + ids.length}`, ids };
  });
}

addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || event.target.matches("input, select")) return;
  // Enter belongs to a control that was reached with Tab.
  if (event.key === "Enter" && event.target.matches("a, button:not(#frames *, [aria-current=true])")) return;
  const action = mode?.actionFor(event);
  if (!action) return;
  event.preventDefault();
  if (!event.repeat || event.key.startsWith("Arrow")) action();
});
// A control that was clicked does not keep the keys.
addEventListener("click", (event) => event.detail && event.target.closest("a, button:not(#frames *)")?.blur());
addEventListener("hashchange", open);
$("#recipes").onchange = ({ target }) => {
  sessionStorage.setItem("recipes", target.value);
  target.blur();
  open();
};
$("#alert button").onclick = () => showError(null);
open();
