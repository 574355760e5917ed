// Small helpers. Users' text only ever becomes text nodes.

export const find = (selector, root = document) => root.querySelector(selector);
export const findAll = (selector, root = document) => [...root.querySelectorAll(selector)];

export function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children.filter(Boolean));
  return element;
}

export function button(label, action, data = {}) {
  const element = make("button", { type: "button" }, label);
  Object.assign(element.dataset, { do: action, ...data });
  return element;
}

export function focus(element) {
  if (element.tabIndex < 0) element.tabIndex = -1;
  element.focus({ preventScroll: true });
}

// Puts the element at `top` in the window. scrollIntoView would also scroll the notebook around
// a frame, and Firefox loses a scrollBy while a page loads.
export function scrollElement(element, top) {
  scrollTo(0, Math.round(scrollY + element.getBoundingClientRect().top - top));
}

export const reveal = (element) =>
  scrollElement(element, find("#bar").offsetHeight + (element.matches(".sentence") ? 48 : 0));

export function memoised(compute) {
  const known = new Map();
  return (key) => known.get(key) ?? known.set(key, compute(key)).get(key);
}

const NUMBER = new Intl.NumberFormat("en");

export const counted = (n, noun) => `${NUMBER.format(n)} ${noun}${n === 1 ? "" : "s"}`;

let fading;

// Screen readers hear every message; `visible` ones are shown too.
export function announce(text, visible = true) {
  const status = find("#status");
  status.textContent = text;
  status.classList.toggle("shown", visible);
  clearTimeout(fading);
  fading = setTimeout(() => status.classList.remove("shown"), 2500);
}

// A notebook's frame has no storage, and a browser may refuse it.
export function recall(storage, key) {
  try {
    return JSON.parse(window[storage].getItem(key)) ?? {};
  } catch {
    return {};
  }
}

export function remember(storage, key, value) {
  try {
    window[storage].setItem(key, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}
