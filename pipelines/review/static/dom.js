// The page's shared parts. Text only ever enters the page as text nodes, never as markup.

export const $ = (selector) => document.querySelector(selector);

export function el(tag, properties = {}, ...children) {
  const [name, ...classes] = tag.split(".");
  const element = Object.assign(document.createElement(name), properties);
  element.classList.add(...classes);
  element.append(...children.filter(Boolean));
  return element;
}

export function showTemplate(id) {
  $("main").replaceChildren($(`template#${id}`).content.cloneNode(true));
}

export function clock(timeS, decimals = 1) {
  const rounded = Number(timeS.toFixed(decimals));
  const seconds = (rounded % 60).toFixed(decimals).padStart(decimals ? 3 + decimals : 2, "0");
  return `${Math.floor(rounded / 60)}:${seconds}`;
}

export function caption(recipe, [camera, timeS], decimals) {
  return (recipe.cameras.length > 1 ? `${camera} · ` : "") + clock(timeS, decimals);
}

export const sentence = (text) => text.charAt(0).toUpperCase() + text.slice(1);

export function setStatus(text, state = "") {
  Object.assign($("#status"), { textContent: text, className: state });
}

export function showError(error) {
  $("#alert span").textContent = error ? sentence(error.message) : "";
  $("#alert").hidden = !error;
}

export function notice(text) {
  return text && el("p.notice", {}, text);
}

export function showQueue(items) {
  const hadFocus = $("#queue").contains(document.activeElement);
  $("#queue").replaceChildren(...items.map((item) => el("li", {}, item)));
  const current = $("#queue [aria-current=true]");
  current?.scrollIntoView({ block: "nearest", inline: "nearest" });
  if (hadFocus) current?.focus();
}
