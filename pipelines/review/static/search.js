// Searching by words, by a photo or by a recipe.

import { address, ask } from "./api.js";
import { $, clock, el, setStatus, showError } from "./dom.js";

const SMALL_PX = 480;
const LARGE_PX = 1600;
let latest = null;

// `wayOut` is offered if the search is refused.
async function search(heading, request, wayOut = []) {
  const asked = (latest = ask(...request));
  showError(null);
  setStatus("Searching…", "busy");
  const [found] = await Promise.allSettled([asked]);
  if (asked !== latest) return;
  setStatus("");
  $("#examples").hidden = true;
  showError(found.reason);
  $("#summary").replaceChildren(...(found.value ? summary(heading, found.value) : wayOut));
  $("#results").replaceChildren(...(found.value ? items(found.value) : []));
}

function byWords(words, isQuestion) {
  $("#words").value = words;
  $("#recipe").value = "";
  history.replaceState(null, "", `#${new URLSearchParams({ words })}`);
  const wayOut = isQuestion === false ? [] : [el("h1", {}, words), inVideos(words)];
  search(words, ["GET", "search/words", { words, ask: isQuestion }], wayOut);
}

function byPhoto(file) {
  $("form").reset();
  history.replaceState(null, "", "#");
  search(`Recipes for ${file.name}`, ["POST", "search/photo", {}, file]);
}

function byRecipe(recipe) {
  $("#words").value = "";
  history.replaceState(null, "", "#");
  search(`Photos for ${recipe}`, ["GET", "search/recipe", { recipe }]);
}

function summary(heading, { kind, rows, reading }) {
  const title = el("h1", {}, heading);
  if (kind !== "answers") return [title, el("p", {}, `The ${rows.length} closest ${kind}, best first`)];
  const count = new Set(rows.map((row) => row.recipe_id)).size;
  return [
    title,
    el("p", {}, `Read as: ${reading.join("; ")}. ${count || "No"} ${count === 1 ? "recipe" : "recipes"}.`),
    inVideos(heading),
  ];
}

function inVideos(words) {
  return el("button.link", { onclick: () => byWords(words, false) }, "Look for it in the videos instead");
}

function items({ kind, rows }) {
  if (kind === "answers") return [...Map.groupBy(rows, (row) => row.recipe_id).values()].map(answer);
  return rows.map((row) => el("li", {}, kind === "recipes" ? recipeHit(row) : pictureHit(row)));
}

function answer(rows) {
  const evidence = rows
    .filter((row) => row.text)
    .flatMap(({ step, text, foods }) => [
      el("dt", {}, step ? `Step ${step}` : "Ingredient"),
      el("dd", {}, text, el("small", {}, foods)),
    ]);
  return el("li.answer", {}, el("a", { href: rows[0].page, target: "_blank" }, rows[0].title), el("dl", {}, ...evidence));
}

function recipeHit(row) {
  return el("a.hit", { href: row.page, target: "_blank" }, ...card(row, row.picture, row.recipe_id));
}

function pictureHit(row) {
  const frame = (side_px) => address("frame", { recipe: row.recipe_id, camera: row.camera, time_s: row.time_s, side_px });
  const what = row.picture && (row.step ? `step ${row.step}` : "the dish");
  const where = [row.recipe_id, what, row.time_s != null && clock(row.time_s, 0)].filter(Boolean).join(" · ");
  const onclick = () => enlarge(row, row.picture ?? frame(LARGE_PX), where);
  return el("button.hit", { onclick }, ...card(row, row.picture ?? frame(SMALL_PX), where));
}

function card(row, src, where) {
  const picture = src ? el("img.thumbnail", { loading: "lazy", alt: "", src }) : el("span.thumbnail");
  return [picture, el("strong", {}, row.title), el("span.origin", {}, where)];
}

function enlarge(row, src, where) {
  $("dialog img").replaceWith(el("img", { src, alt: "" }));
  $("dialog span").textContent = `${row.title} · ${where}`;
  $("dialog a").href = row.page;
  $("dialog").showModal();
}

$("form").onsubmit = (event) => {
  event.preventDefault();
  byWords($("#words").value);
};
$("#photo").onclick = () => $("#file").click();
$("#file").onchange = ({ target }) => target.files[0] && byPhoto(target.files[0]);
$("#recipe").onchange = ({ target }) => target.value && byRecipe(target.value);
$("#examples").onclick = ({ target }) => target.matches("button") && byWords(target.textContent);
$("dialog").onclick = ({ target }) => target.matches("dialog, button") && $("dialog").close();
$("#alert button").onclick = () => showError(null);
addEventListener("dragover", (event) => event.preventDefault());
for (const [type, carrier] of [["drop", "dataTransfer"], ["paste", "clipboardData"]]) {
  addEventListener(type, (event) => {
    const [file] = event[carrier].files;
    if (!file) return;
    event.preventDefault();
    byPhoto(file);
  });
}

const remembered = new URLSearchParams(location.hash.slice(1)).get("words");
if (remembered) byWords(remembered);
ask("GET", "corpus").then(({ name, recipes }) => {
  document.title = `Search ${name} · Stepshot`;
  $("#recipe").append(...recipes.map((id) => el("option", { value: id }, id)));
}, showError);
