// Review mode: the least certain steps first, each with ways to overrule its picture.

import { ask, frameAddress, save } from "./api.js";
import { $, caption, el, notice, sentence, setStatus, showQueue, showTemplate } from "./dom.js";
import { Stage } from "./stage.js";
import { drawTimeline, movePlayhead } from "./timeline.js";

const DISH = 0;
const UNSURE = 0.5;
const JUMP_S = 2;
const SMALL = { side_px: 480 };
const CHOSEN = { frame: "Your frame", photo: "Your photo", none: "No picture, by your choice" };

export class Review {
  recipes = new Map();
  failures = [];
  queue = []; // Ordered once, so that a step does not jump away when it is corrected.
  at = 0;
  phrase = null;

  get recipe() { return this.recipes.get(this.queue[this.at].id); }
  get step() { return this.stepOf(this.queue[this.at]); }
  get slot() { return this.step.phrases.find((each) => each.phrase === this.phrase) ?? this.step; }
  stepOf({ id, step }) { return this.recipes.get(id).steps.find((each) => each.step === step); }

  async load(ids) {
    for (const id of ids) {
      setStatus(`Opening ${id}…`, "busy");
      await ask("GET", "recipe", { recipe: id }).then(
        (recipe) => this.recipes.set(id, recipe),
        (error) => this.failures.push(`${id} cannot be reviewed: ${error.message}`),
      );
    }
  }

  start() {
    this.sortQueue();
    if (!this.queue.length) return $("main").replaceChildren(el("div", { id: "notices" }, ...this.failures.map(notice)));
    showTemplate("review");
    this.stage = new Stage($("#stage"), () => this.drawChoices());
    $("#use").onclick = () => this.useShown();
    $("#photo").onclick = () => $("#file").click();
    $("#none").onclick = () => this.choose({ choice: "none" });
    $("#undo").onclick = () => correctionsOf(this.slot).forEach(({ id }) => this.discard(id));
    $("#file").onchange = ({ target }) => {
      this.usePhoto(target.files[0]);
      target.value = "";
    };
    $(".workbench").ondragover = (event) => event.preventDefault();
    $(".workbench").ondrop = (event) => {
      event.preventDefault();
      this.usePhoto(event.dataTransfer.files[0]);
    };
    this.draw();
  }

  sortQueue() {
    const sureness = (step) => (step.step === DISH ? 3 : isCorrected(step) ? 2 : (step.picture ? step.confidence : -1));
    this.queue = [...this.recipes.values()]
      .flatMap((recipe) => recipe.steps.map((step) => ({ id: recipe.id, step: step.step })))
      .sort((one, other) => sureness(this.stepOf(one)) - sureness(this.stepOf(other)));
  }

  actionFor({ key, shiftKey }) {
    if (!this.queue.length) return null;
    const nudge = (sign) => () => {
      const start = this.slot.moment ?? this.slot.alternatives[0] ?? this.recipe.keyframes[0];
      this.stage.nudge(this.recipe, start, shiftKey ? 0 : sign, shiftKey ? sign * JUMP_S : 0);
    };
    const click = (selector) => () => $(selector)?.click();
    if (/^[1-5]$/.test(key)) return click(`#alternatives button:nth-child(${key})`);
    return {
      arrowdown: () => this.goTo(this.at + 1),
      arrowup: () => this.goTo(this.at - 1),
      arrowleft: nudge(-1),
      arrowright: nudge(1),
      escape: () => this.drawStage(),
      enter: () => this.useShown(),
      a: () => ($("#phrases [aria-pressed=true] + :enabled") ?? $("#phrases button"))?.click(),
      p: click("#photo"),
      x: click("#none"),
      u: click("#undo"),
    }[key.toLowerCase()];
  }

  goTo(at, phrase = null) {
    if (!this.queue[at]) return;
    Object.assign(this, { at, phrase });
    this.draw();
  }

  async useShown() {
    await this.stage.settled();
    if ($("#use").disabled) return;
    const isKept = !this.stage.moment;
    // Keeping a step's picture pins its phrase, so that the step's other pictures stay too.
    const pictured = isKept && this.slot.phrases?.find(({ picture }) => picture === this.slot.picture);
    const phrase = pictured && this.slot.phrases.length > 1 ? pictured.phrase : this.slot.phrase;
    this.useFrame(this.stage.moment ?? this.slot.moment, phrase);
    if (isKept && !this.phrase) this.goTo(this.at + 1);
  }

  useFrame([camera, time_s], phrase = this.slot.phrase) {
    this.choose({ choice: "frame", camera, time_s, phrase });
  }

  usePhoto(file) {
    if (file) this.choose({ choice: "photo" }, file);
  }

  choose(choice, body) {
    const place = { version: this.recipe.version, step: this.slot.step, phrase: this.slot.phrase };
    this.send("PUT", { ...place, ...choice }, body);
  }

  discard(id) {
    this.send("DELETE", { id });
  }

  send(method, query, body) {
    const [{ id }, { moment }] = [this.recipe, this.stage];
    save(async () => {
      try {
        this.accept(await ask(method, "correction", { recipe: id, ...query }, body), moment);
      } catch (error) {
        if (error.status === 409) this.accept(await ask("GET", "recipe", { recipe: id }), moment);
        throw error;
      }
    }, "Saved and republished");
  }

  accept(recipe, previewed) {
    const isEdited = recipe.version !== this.recipes.get(recipe.id).version;
    this.recipes.set(recipe.id, recipe);
    if (isEdited) {
      this.sortQueue();
      return this.goTo(this.queue.findIndex(({ id }) => id === recipe.id));
    }
    // Someone who has gone on scrubbing meanwhile is left to it.
    if (!this.stage.moment || this.stage.moment === previewed) return this.draw();
    this.drawQueue();
    this.drawAlternatives();
    this.drawChoices();
  }

  draw() {
    const { recipe, step } = this;
    if (step.correction) this.phrase = null;
    $("#where").textContent = `${recipe.title} · ${nameOf(step)}`;
    $("#published").href = recipe.page;
    $("#text").textContent = step.text ?? "The finished dish";
    $("#text").lang = step.text ? recipe.language : "en";
    this.drawQueue();
    this.drawNotices();
    this.drawPhrases();
    this.drawAlternatives();
    drawTimeline($("#timeline"), recipe, step.step, (moment) => this.stage.seek(recipe, moment));
    this.drawStage();
  }

  drawQueue() {
    const unsure = this.queue.filter((each) => toneOf(this.stepOf(each)) === "unsure").length;
    $("#progress").textContent = `Least certain first · ${unsure || "none"} in doubt`;
    showQueue(this.queue.map((each, at) => {
      const [recipe, step] = [this.recipes.get(each.id), this.stepOf(each)];
      return el(
        "button.entry",
        { ariaCurrent: at === this.at, onclick: () => this.goTo(at) },
        thumbnail(step.picture),
        el("span.origin", {}, this.recipes.size > 1 ? `${nameOf(step)} · ${recipe.title}` : nameOf(step)),
        el(`span.badge.${toneOf(step)}`, {}, badgeOf(step)),
        el("span.excerpt", { lang: recipe.language }, step.text ?? recipe.title),
      );
    }));
  }

  drawNotices() {
    const elsewhere = [...this.recipes.values()].filter((each) => each !== this.recipe && each.misfits.length);
    const pointers = elsewhere.map(({ id, title }) => el(
      "div.notice",
      {},
      el("p", {}, `${title} has corrections that no longer fit.`),
      el("button", { onclick: () => this.goTo(this.queue.findIndex((each) => each.id === id)) }, "Show"),
    ));
    const warnings = [...this.failures, this.recipe.warning].filter(Boolean).map(notice);
    $("#notices").replaceChildren(...warnings, ...this.recipe.misfits.map((each) => this.misfit(each)), ...pointers);
  }

  misfit({ id, choice, made_for, problem, picture, moment, is_reusable }) {
    const what = { frame: "Your frame", photo: "Your photo", none: "Your “no picture”" }[choice];
    return el(
      "div.notice.misfit",
      {},
      thumbnail(moment ? frameAddress(this.recipe, moment, SMALL) : picture),
      el("p", {}, el("strong", {}, `${what} no longer fits: ${problem}.`), `It was for ${made_for ? `“${made_for}”` : "the dish"}`),
      is_reusable && el("button", { onclick: () => this.choose({ choice: "reuse", id }) }, `Use for ${nameOf(this.step).toLowerCase()}`),
      el("button", { onclick: () => this.discard(id) }, "Discard"),
    );
  }

  drawPhrases() {
    const { step } = this;
    const tab = (slot, text) => el(
      "button",
      {
        ariaPressed: slot === this.slot,
        disabled: Boolean(slot.phrase && step.correction),
        title: slot.phrase && step.correction ? "You chose one picture for the whole step" : "",
        onclick: () => this.goTo(this.at, slot.phrase),
      },
      slot.phrase && thumbnail(slot.picture),
      el("span", { lang: slot.phrase ? this.recipe.language : "en" }, text),
    );
    const tabs = [tab(step, "Whole step"), ...step.phrases.map((each) => tab(each, sentence(each.text)))];
    $("#phrases").replaceChildren(...(step.phrases.length > 1 || step.phrases[0]?.correction ? tabs : []));
  }

  drawAlternatives() {
    const { recipe } = this;
    $("#alternatives").replaceChildren(...this.slot.alternatives.map((moment, index) => el(
      "button",
      { onclick: () => this.useFrame(moment), ariaLabel: `Use the frame at ${caption(recipe, moment)}` },
      el("img", { src: frameAddress(recipe, moment, SMALL), alt: "" }),
      el("kbd", {}, String(index + 1)),
      el("span", {}, caption(recipe, moment)),
    )));
  }

  drawStage() {
    const { picture, moment, correction } = this.slot;
    const emptyText = correction ? CHOSEN.none : "The video does not seem to show this";
    this.stage.show(picture, moment && caption(this.recipe, moment, 2), emptyText);
    this.drawChoices();
  }

  drawChoices() {
    const { slot, stage } = this;
    $("#stage").classList.toggle("previewing", Boolean(stage.moment));
    $("#verdict").textContent = stage.moment ? "Preview, not saved" : verdictOf(slot);
    $("#verdict").className = stage.moment ? "" : toneOf(slot);
    $("#use span").textContent = stage.moment ? "Use this frame" : "Keep this one";
    $("#use").disabled = stage.moment ? stage.isDamaged : !slot.moment || Boolean(slot.correction);
    $("#none").disabled = slot.correction?.choice === "none";
    $("#undo").disabled = !isCorrected(slot);
    movePlayhead($("#timeline"), this.recipe, stage.moment ?? slot.moment);
  }
}

const nameOf = ({ step }) => (step === DISH ? "The dish" : `Step ${step}`);
const correctionsOf = (slot) => (slot.correction ? [slot.correction] : (slot.phrases ?? []).flatMap(correctionsOf));
const isCorrected = (slot) => correctionsOf(slot).length > 0;
const percentOf = ({ confidence }) => `${Math.round(100 * confidence)}%`;

function thumbnail(source) {
  return source ? el("img.thumbnail", { loading: "lazy", src: source, alt: "" }) : el("span.thumbnail");
}

function toneOf(slot) {
  if (isCorrected(slot)) return "yours";
  return !slot.picture || (slot.confidence ?? 1) < UNSURE ? "unsure" : "sure";
}

function badgeOf(step) {
  if (isCorrected(step)) return "✓ Yours";
  if (!step.picture) return "None";
  return step.confidence == null ? "" : percentOf(step);
}

function verdictOf(slot) {
  if (slot.correction) return CHOSEN[slot.correction.choice];
  if (isCorrected(slot)) return "Your choice, by action";
  if (!slot.picture) return "Nothing was picked";
  return slot.confidence == null ? "Picked automatically" : `Picked, ${percentOf(slot)} sure`;
}
