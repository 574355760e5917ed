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
