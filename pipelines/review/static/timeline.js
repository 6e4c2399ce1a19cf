// A film strip for each camera, on one clock, under marks for the steps' pictures.

import { keyframeAddress } from "./api.js";
import { clock, el } from "./dom.js";

const TILE_PX = 76;
const TICKS_S = [1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 1200, 1800, 3600, 7200, 14400];
const MOST_TICKS = 10;

const lengthS = (recipe) => Math.max(...recipe.cameras.map((camera) => camera.end_s), 1);
const percent = (recipe, timeS) => `${(100 * timeS) / lengthS(recipe)}%`;

export function drawTimeline(container, recipe, step, onSeek) {
  const marks = recipe.steps.filter((each) => each.moment).map((each) => {
    const mark = el("span", { title: each.text ?? "The dish" }, String(each.step || "★"));
    mark.classList.toggle("current", each.step === step);
    mark.classList.toggle("yours", Boolean(each.correction));
    return placed(mark, recipe, each.moment[1]);
  });
  const tickS = TICKS_S.find((each) => lengthS(recipe) / each <= MOST_TICKS) ?? TICKS_S.at(-1);
  const ticks = Array.from({ length: Math.round(lengthS(recipe) / tickS) }, (_, count) =>
    placed(el("span", {}, clock(count * tickS, 0)), recipe, count * tickS),
  );
  container.replaceChildren(
    el("div.marks", {}, ...marks),
    ...recipe.cameras.map((camera) => track(recipe, camera, container.clientWidth, onSeek)),
    el("div.ticks", {}, ...ticks),
  );
}

export function movePlayhead(container, recipe, moment) {
  container.querySelectorAll(".track").forEach((element, index) => {
    const playhead = element.querySelector(".playhead");
    playhead.hidden = moment?.[0] !== recipe.cameras[index].camera;
    if (!moment) return;
    placed(playhead, recipe, moment[1]);
    Object.assign(element, { ariaValueNow: moment[1], ariaValueText: clock(moment[1]) });
  });
}

function placed(element, recipe, timeS) {
  element.style.left = percent(recipe, timeS);
  return element;
}

function track(recipe, camera, widthPx, onSeek) {
  const name = recipe.cameras.length > 1 && el("span.camera", {}, camera.camera);
  const element = el(
    "div.track",
    { role: "slider", tabIndex: 0, ariaLabel: `Time in ${camera.camera}`, ariaValueMax: lengthS(recipe) },
    strip(recipe, camera, widthPx / TILE_PX),
    name,
    el("span.playhead"),
  );
  const seek = (event) => {
    const box = element.getBoundingClientRect();
    onSeek([camera.camera, (lengthS(recipe) * (event.clientX - box.left)) / box.width]);
  };
  element.onpointerdown = (event) => {
    element.setPointerCapture(event.pointerId);
    seek(event);
  };
  element.onpointermove = (event) => element.hasPointerCapture(event.pointerId) && seek(event);
  return element;
}

function strip(recipe, { camera, start_s, end_s }, tilesAcross) {
  const own = recipe.keyframes.flatMap(([name, timeS], index) => (name === camera ? [{ timeS, index }] : []));
  const count = own.length && Math.ceil((tilesAcross * (end_s - start_s)) / lengthS(recipe));
  const tiles = Array.from({ length: count }, (_, tile) => {
    const middleS = start_s + ((tile + 0.5) * (end_s - start_s)) / count;
    const { index } = own.find(({ timeS }) => timeS >= middleS) ?? own.at(-1);
    return el("img", { src: keyframeAddress(recipe, index), alt: "", draggable: false });
  });
  const element = placed(el("div.strip", {}, ...tiles), recipe, start_s);
  element.style.width = percent(recipe, end_s - start_s);
  return element;
}
