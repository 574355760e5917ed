// Moving about the page. The address says which sentence is chosen, and each entry of the history
// has a place: the scroll of the page and of the panel, the cards that are shown, and the focus.

import { storageKey } from "./data.js";
import { find, findAll, focus, recall, remember, reveal, scrollElement } from "./dom.js";
import { PAGE_HERE } from "./list.js";
import { citancesOf, panel } from "./panel.js";
import { choose, state, update, updatePanel } from "./view.js";

// A notebook's frame shares the notebook's history, and must leave it alone.
const isFramed = "framed" in document.documentElement.dataset;
const placesKey = `${storageKey}-places`;
const places = recall("sessionStorage", placesKey);
let entry;
let unsettled; // the entry that was arrived at, until a frame has put it in its place
// Firefox takes the focus away before it tells of Back.
let lastFocused = document.body;
addEventListener("focusin", ({ target }) => {
  lastFocused = target;
});

// Cards and links are drawn anew, so the focus is noted as a selector.
function selectorOf(element) {
  if (element.id) return `#${element.id}`;
  const scope = element.closest("[id]");
  const card = element.closest(".cards > li");
  const name = ["href", "data-do", "name"].find((one) => element.hasAttribute(one));
  if (!scope || !(card || name)) return null;
  return [
    `#${scope.id}`,
    card && `li[data-number="${card.dataset.number}"]`,
    [".quote", "h3"].find((part) => element.closest(part)),
    name && `[${name}="${CSS.escape(element.getAttribute(name))}"]`,
  ]
    .filter(Boolean)
    .join(" ");
}

// The scroll is measured from the part at the top, as filters change the height of those above it.
export function here(focused = lastFocused) {
  const top = find("#bar").offsetHeight + 1;
  const parts = findAll("header, main > section, .sentence");
  const anchor = parts.findLast((one) => one.getBoundingClientRect().top <= top) ?? parts[0];
  return {
    shown: { limit: state.limit, limitHere: state.limitHere, origin: state.origin },
    anchor: anchor.id,
    offset: anchor.getBoundingClientRect().top,
    panelTop: panel.scrollTop,
    focused: selectorOf(focused),
  };
}

export function scrollBack({ anchor, offset }) {
  scrollElement(document.getElementById(anchor), offset);
}

function settle(place) {
  scrollBack(place);
  panel.scrollTop = place.panelTop;
  const focused = place.focused && find(place.focused);
  if (focused) focus(focused);
}

export function returnTo(place) {
  Object.assign(state, place.shown);
  update();
  settle(place);
}

export function keepPlace(focused) {
  if (entry === unsettled && !focused) return; // the scroll is still the browser's, not the reader's
  places[entry] = here(focused);
  remember("sessionStorage", placesKey, places);
}

// Chooses a sentence, or none, as a new step of the history. `pressed` leads there.
export function step(id, pressed) {
  const from = pressed.closest(".cards > li");
  if (from) state.origin = Number(from.dataset.number);
  const isRepeated = location.hash === `#${id}` && pressed.closest("#paper");
  if (!isFramed && !isRepeated) {
    keepPlace(pressed);
    entry = Math.random();
    history.pushState({ entry }, "", id ? `#${id}` : location.href.split("#")[0]);
  }
  if (!from) state.origin = null;
  choose(id);
  const own = state.chosen ? citancesOf(state.chosen) : [];
  state.limitHere = Math.max(PAGE_HERE, own.findIndex((one) => one.number === state.origin) + 1);
  updatePanel();
  panel.scrollTop = 0;
  const card = find("[aria-current]", panel);
  if (card && card.offsetTop + card.offsetHeight > panel.clientHeight) {
    panel.scrollTop = card.offsetTop - find(".heading", panel).offsetHeight - 14;
  }
}

// A sentence that is clicked stays where it is, unless the panel would cover it.
export function go(id, pressed, stay = false) {
  step(id, pressed);
  const target = document.getElementById(id);
  const isCovered = getComputedStyle(panel).position === "fixed";
  if (!stay || isCovered) reveal(target);
  focus(state.chosen && stay ? panel : target);
}

// Shows the history's current entry: after loading, Back or Forward, or a change of the address.
export function arrive() {
  if (isFramed) return update();
  entry = history.state?.entry ?? Math.random();
  history.replaceState({ entry }, "");
  history.scrollRestoration = "manual";
  choose(location.hash.slice(1));
  const [place, arrived] = [places[entry], entry];
  Object.assign(state, place?.shown ?? { limitHere: PAGE_HERE, origin: null });
  update();
  const position = () => {
    if (place) settle(place);
    else if (state.chosen) reveal(state.chosen.element);
  };
  const finish = () => {
    if (entry !== arrived) return;
    position();
    unsettled = null;
  };
  unsettled = arrived;
  panel.scrollTop = 0;
  position();
  // The browser then moves the scroll and the focus to the address's sentence.
  if (document.readyState === "complete") requestAnimationFrame(finish);
  else addEventListener("load", () => requestAnimationFrame(finish));
}
