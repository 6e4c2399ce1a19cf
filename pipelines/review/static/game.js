// The visual memory game. The server deals the sequence and scores it; this shows it and notes the presses.

import { address, ask, request } from "./api.js";
import { $, el, setStatus, showError, showTemplate } from "./dom.js";

const LOADS_AT_ONCE = 4;

let playing = null;
let isUnsaved = false;

class Play {
  shown = 0; // Pictures whose time for an answer is over.
  pressed = new Set();
  view = null; // The number, from 1, of the picture that a press is about.

  constructor(game, images) {
    Object.assign(this, { game, images, playedAt: new Date().toISOString() });
  }

  resume() {
    playing = this;
    isUnsaved = true;
    showTemplate("playing");
    this.fixation = $("#fixation");
    $("#screen").onpointerdown = ({ pointerType }) => pointerType === "touch" && this.press();
    this.after(this.game.fixation_ms, () => this.showNext());
  }

  showNext() {
    const { showings, picture_ms, fixation_ms } = this.game;
    if (this.shown === showings.length) return this.finish();
    this.view = this.shown + 1;
    $("#view").replaceChildren(this.images.get(showings[this.shown].picture));
    $("#noted").textContent = "";
    $("progress").value = this.shown / showings.length;
    this.after(picture_ms, () => {
      $("#view").replaceChildren(this.fixation);
      this.after(fixation_ms, () => {
        this.shown += 1;
        this.showNext();
      });
    });
  }

  // Says nothing of right or wrong, which would change how the player answers.
  press() {
    if (!this.view) return;
    this.pressed.add(this.view);
    $("#noted").textContent = "Seen before";
  }

  // The picture in play is not shown again, since that would look like a repeat.
  pause() {
    this.halt();
    showTemplate("paused");
    $("#resume").onclick = () => this.resume();
    $("#stop").onclick = () => this.finish();
    $("#resume").focus();
  }

  async finish() {
    this.halt();
    $("main").replaceChildren();
    showError(null);
    setStatus("Saving…");
    const record = { ...this.game, played_at: this.playedAt, shown: this.shown, pressed: [...this.pressed] };
    try {
      showResult(await ask("PUT", "game", {}, JSON.stringify(record)), this.game.id);
      isUnsaved = false;
      setStatus("Saved", "done");
    } catch (error) {
      setStatus("");
      showError(error);
      showTemplate("unsaved");
      $("#retry").onclick = () => this.finish();
    }
  }

  after(delayMs, then) {
    this.timer = setTimeout(then, delayMs);
  }

  halt() {
    clearTimeout(this.timer);
    this.shown = this.view ?? this.shown;
    playing = this.view = null;
  }
}

// Every picture is decoded before the game starts, so that each stays on the screen equally long.
async function loadImages(places) {
  const waiting = Object.entries(places);
  const [total, images] = [waiting.length, new Map()];
  async function loadSome() {
    while (waiting.length) {
      const [picture, place] = waiting.pop();
      const response = await request(address("game-picture", place)).catch((error) => {
        waiting.length = 0;
        throw error;
      });
      const image = el("img", { src: URL.createObjectURL(await response.blob()), alt: "" });
      await image.decode();
      images.set(picture, image);
      if (waiting.length) setStatus(`Loading frames: ${images.size} of ${total}`);
    }
  }
  await Promise.all(Array.from({ length: LOADS_AT_ONCE }, loadSome));
  return images;
}

async function prepare(event) {
  event.preventDefault();
  $("form button").disabled = true;
  showError(null);
  setStatus("Choosing frames…");
  try {
    const { game, places } = await ask("GET", "game", { player: $("#player").value });
    showReady(game, await loadImages(places));
  } catch (error) {
    showError(error);
    $("form button").disabled = false;
  }
  setStatus("");
}

function showReady(game, images) {
  const minutes = Math.round((game.showings.length * (game.picture_ms + game.fixation_ms)) / 60_000);
  const why = minutes < 9 ? " It is shorter than usual, since this footage has few frames that look unlike each other." : "";
  showTemplate("ready");
  $("#length").textContent = `This game shows ${game.showings.length} frames in about ${minutes} minutes.${why}`;
  $("#start").onclick = () => new Play(game, images).resume();
  $("#start").focus();
}

function showResult(result, gameId) {
  const percent = (share) => (share == null ? "None yet" : `${Math.round(share * 100)}%`);
  showTemplate("finished");
  $("#remembered").textContent = `${result.detected} of ${result.targets}`;
  $("#vigilance").textContent = percent(result.vigilance);
  $("#false-alarms").textContent = percent(result.false_alarm_rate);
  $(result.counts ? "#uncounted" : "#counted").remove();
  const href = URL.createObjectURL(new Blob([result.result_file], { type: "text/plain" }));
  Object.assign($("#download"), { href, download: `memory-game-${gameId}.txt` });
}

// A Japanese input method or a Cyrillic layout gives no Latin letter, and then the key's place decides.
const isD = ({ key, code }) => (/^[a-z]$/i.test(key) ? key.toLowerCase() === "d" : code === "KeyD");

addEventListener("keydown", (event) => {
  if (event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
  if (isD(event)) playing?.press();
  if (event.key === "Escape") playing?.pause();
});
// Repeats that pass while the keys go to another window would count as forgotten.
addEventListener("blur", () => playing?.pause());
document.addEventListener("visibilitychange", () => document.hidden && playing?.pause());
addEventListener("beforeunload", (event) => isUnsaved && event.preventDefault());
$("#alert button").onclick = () => showError(null);

showTemplate("welcome");
$("form").onsubmit = prepare;
$("#player").focus();
