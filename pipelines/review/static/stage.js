// The large picture: either what is published, or a frame that is being looked at.

import { frameAddress, request } from "./api.js";
import { caption, showError } from "./dom.js";

export class Stage {
  moment = null; // Of the frame being looked at.
  isDamaged = false;
  #wanted = null;
  #loading = null;
  #showing = 0; // Counts calls of show(), so that a frame that arrives after one is dropped.

  constructor(figure, onFrame = () => {}) {
    this.figure = figure;
    this.onFrame = onFrame;
  }

  show(source, captionText, emptyText) {
    this.moment = this.#wanted = null;
    this.isDamaged = false;
    this.#showing += 1;
    this.#draw(source, captionText, emptyText);
  }

  // One frame is decoded at a time. Of those asked for meanwhile, only the last is.
  seek(recipe, moment) {
    this.#want({ recipe, moment, skip: 0, laterS: 0 });
  }

  // Moves on from wherever the stage will be by then, or from `start` if it shows no frame.
  nudge(recipe, start, skip, laterS) {
    const wanted = this.#wanted ?? { recipe, start, skip: 0, laterS: 0 };
    this.#want({ ...wanted, skip: wanted.skip + skip, laterS: wanted.laterS + laterS });
  }

  settled() {
    return this.#loading;
  }

  #want(wanted) {
    this.#wanted = wanted;
    this.#loading ??= this.#load().catch(showError).finally(() => (this.#loading = null));
  }

  async #load() {
    while (this.#wanted) {
      const { recipe, moment, start, skip, laterS } = this.#wanted;
      const [camera, timeS] = moment ?? this.moment ?? start;
      const showing = this.#showing;
      this.#wanted = null;
      const response = await request(frameAddress(recipe, [camera, timeS + laterS], { skip }));
      const picture = await response.blob();
      if (showing !== this.#showing) continue;
      this.moment = [camera, Number(response.headers.get("Frame-Time"))];
      this.isDamaged = !picture.size;
      const source = this.isDamaged ? null : URL.createObjectURL(picture);
      this.#draw(source, caption(recipe, this.moment, 2), "This frame is damaged");
      this.onFrame();
    }
  }

  #draw(source, captionText, emptyText) {
    const [image, empty, figcaption] = this.figure.children;
    if (image.src.startsWith("blob:")) URL.revokeObjectURL(image.src);
    if (source) image.src = source;
    image.hidden = !source;
    image.alt = captionText ?? "";
    empty.textContent = source ? "" : emptyText;
    figcaption.textContent = captionText ?? "";
  }
}
