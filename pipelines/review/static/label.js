// Labelling mode: one phrase at a time over all the key frames, with no hint of what was picked.

import { ask, frameAddress, keyframeAddress, save } from "./api.js";
import { $, caption, el, notice, sentence, setStatus, showQueue, showTemplate } from "./dom.js";
import { Stage } from "./stage.js";

const isSame = (one, other) => one[0] === other[0] && Math.abs(one[1] - other[1]) < 1e-4;

export class SignIn {
  constructor(onSignedIn) {
    this.onSignedIn = onSignedIn;
  }

  async load() {}

  start() {
    showTemplate("sign-in");
    $("#annotator").focus();
    $("form").onsubmit = (event) => {
      event.preventDefault();
      this.onSignedIn($("#annotator").value.trim());
    };
  }

  actionFor() {}
}

export class Labelling {
  recipes = [];
  failures = [];
  at = 0;

  constructor(annotator, onSignOut) {
    Object.assign(this, { annotator, onSignOut });
  }

  get queue() { return this.recipes.flatMap((recipe) => recipe.phrases.map((phrase) => ({ recipe, phrase }))); }
  get recipe() { return this.queue[this.at].recipe; }
  get phrase() { return this.queue[this.at].phrase; }

  fetch(id) {
    return ask("GET", "labels", { recipe: id, annotator: this.annotator });
  }

  async load(ids) {
    for (const id of ids) {
      setStatus(`Opening ${id}…`, "busy");
      await this.fetch(id).then(
        (recipe) => this.recipes.push(recipe),
        (error) => this.failures.push(`${id} cannot be labelled: ${error.message}`),
      );
    }
  }

  start() {
    if (!this.queue.length) return $("main").replaceChildren(el("div", { id: "notices" }, ...this.failures.map(notice)));
    showTemplate("label");
    this.stage = new Stage($("#stage"));
    $("#sign-out").textContent = `Not ${this.annotator}?`;
    $("#sign-out").onclick = this.onSignOut;
    $("#next").onclick = () => this.goTo(this.at + 1);
    $("#none").onclick = () => this.answer(this.phrase.frames?.length === 0 ? null : []);
    this.goTo(Math.max(this.queue.findIndex(({ phrase }) => !phrase.frames), 0));
  }

  actionFor({ key, shiftKey }) {
    if (!this.queue.length) return null;
    const columns = getComputedStyle($("#frames")).gridTemplateColumns.split(" ").length;
    const move = (by) => () => {
      const tiles = [...$("#frames").children];
      const from = tiles.indexOf(document.activeElement);
      tiles[from < 0 ? this.lastTile : from + by]?.focus();
    };
    return {
      arrowleft: move(-1),
      arrowright: move(1),
      arrowup: move(-columns),
      arrowdown: move(columns),
      enter: () => this.goTo(this.at + (shiftKey ? -1 : 1)),
      x: () => $("#none").click(),
    }[key.toLowerCase()];
  }

  goTo(at) {
    if (!this.queue[at]) return;
    this.at = at;
    if (this.drawn !== this.recipe) this.drawFrames();
    this.draw();
  }

  toggle(tile, isRun) {
    const [from, to] = [tile, isRun ? this.lastTile : tile].sort((one, other) => one - other);
    const [camera] = this.moments[tile];
    const touched = this.moments.slice(from, to + 1).filter((moment) => moment[0] === camera);
    const others = (this.phrase.frames ?? []).filter((each) => !touched.some((moment) => isSame(moment, each)));
    const frames = this.isSelected(this.moments[tile]) ? others : [...others, ...touched];
    this.lastTile = tile;
    // Clearing the last frame takes the answer back; "no suitable frame" is said on purpose.
    this.answer(frames.length ? frames : null);
  }

  isSelected(moment) {
    return Boolean(this.phrase.frames?.some((each) => isSame(each, moment)));
  }

  answer(frames) {
    const { recipe, phrase, annotator } = this;
    const query = { recipe: recipe.id, version: recipe.version, step: phrase.step, phrase: phrase.phrase, annotator };
    phrase.frames = frames;
    this.draw();
    save(async () => {
      try {
        await ask("PUT", "label", query, JSON.stringify({ frames }));
      } catch (error) {
        await this.reload(recipe.id);
        throw error;
      }
    }, "Saved");
  }

  discard(id) {
    const recipe = this.recipe.id;
    save(() => ask("DELETE", "label", { recipe, id }).then(() => this.reload(recipe)), "Discarded");
  }

  async reload(id) {
    this.recipes[this.recipes.findIndex((each) => each.id === id)] = await this.fetch(id);
    this.goTo(Math.min(this.at, this.queue.length - 1));
  }

  drawFrames() {
    const recipe = (this.drawn = this.recipe);
    const tiles = recipe.keyframes.map((moment, index) => ({ moment, source: keyframeAddress(recipe, index) }));
    // A frame that was labelled stays on show, though other settings have since chosen other key frames.
    for (const moment of recipe.phrases.flatMap(({ frames }) => frames ?? [])) {
      if (tiles.some((tile) => isSame(tile.moment, moment))) continue;
      tiles.push({ moment, source: frameAddress(recipe, moment, { side_px: 320 }) });
    }
    tiles.sort((one, other) => one.moment[1] - other.moment[1]);
    this.moments = tiles.map(({ moment }) => moment);
    this.lastTile = 0;
    $("#frames").replaceChildren(...tiles.map((tile, index) => this.tile(tile, index)));
    this.stage.show(null, "", "Point at a frame to enlarge it");
  }

  tile({ moment, source }, index) {
    const { recipe } = this;
    const { width, height } = recipe.cameras.find(({ camera }) => camera === moment[0]);
    const image = el("img", { loading: "lazy", src: source, alt: "", draggable: false });
    image.style.aspectRatio = `${width} / ${height}`; // Holds its place while it loads.
    const enlarge = () => this.stage.seek(recipe, moment);
    return el(
      "button",
      { onclick: (event) => this.toggle(index, event.shiftKey), onpointerenter: enlarge, onfocus: enlarge },
      image,
      el("span", {}, caption(recipe, moment)),
    );
  }

  draw() {
    const { recipe, phrase, queue } = this;
    $("#where").textContent = `${recipe.title} · Step ${phrase.step}`;
    $("#text").textContent = sentence(phrase.text);
    $("#context").textContent = phrase.step_text === phrase.text ? "" : phrase.step_text;
    $("#text").lang = $("#context").lang = recipe.language;
    $("#none").ariaPressed = phrase.frames?.length === 0;
    $("#next").disabled = this.at === queue.length - 1;
    this.moments.forEach((moment, index) => ($("#frames").children[index].ariaPressed = this.isSelected(moment)));
    const warnings = [...this.failures, recipe.warning].filter(Boolean).map(notice);
    $("#notices").replaceChildren(...warnings, ...recipe.misfits.map((each) => this.misfit(each)));
    $("#progress").textContent = `${queue.filter((each) => each.phrase.frames).length} of ${queue.length} actions labelled`;
    showQueue(queue.map((each, at) => this.entry(each, at)));
  }

  entry({ recipe, phrase: { step, text, frames } }, at) {
    const count = frames && (frames.length === 1 ? "1 frame" : `${frames.length || "No"} frames`);
    return el(
      "button.entry.plain",
      { ariaCurrent: at === this.at, onclick: () => this.goTo(at) },
      el("span.origin", {}, this.recipes.length > 1 ? `Step ${step} · ${recipe.title}` : `Step ${step}`),
      el("span.badge.yours", {}, count && `✓ ${count}`),
      el("span.excerpt", { lang: recipe.language }, sentence(text)),
    );
  }

  misfit({ id, made_for, problem }) {
    return el(
      "div.notice.misfit",
      {},
      el("p", {}, el("strong", {}, `Your label no longer fits: ${problem}.`), `It was for “${made_for}”`),
      el("button", { onclick: () => this.discard(id) }, "Discard"),
    );
  }
}
