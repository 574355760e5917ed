// The correction of one citance's span: a box at each sentence, and the ticked ones in the panel.

import { marked, stems } from "./cards.js";
import { citances, correct, isChecked, placeOf, sentences, spanOf } from "./data.js";
import { announce, button, counted, find, findAll, focus, make, reveal } from "./dom.js";
import { fillPanel, panel } from "./panel.js";
import { here, returnTo } from "./places.js";
import { state } from "./view.js";

const boxOf = (id) => sentences.get(id).element.previousElementSibling;
const correctButtons = (list) => findAll(`${list} [data-do=startCorrecting]`);

// Those of the earlier span keep its order, best first.
function ticked() {
  const ids = findAll(".pick:checked").map((box) => Number(box.value));
  return [...new Set([...state.correcting.span.filter((id) => ids.includes(id)), ...ids])];
}

export const hasUnsavedTicks = () =>
  Boolean(state.correcting) && String(ticked()) !== String(state.correcting.span);

function tickedItem(sentence, citance) {
  const removing = button("Remove", "untick", { id: sentence.id });
  removing.ariaLabel = `Remove sentence ${sentence.id}`;
  const isGuess = !isChecked(citance) && citance.span.includes(sentence.id);
  const link = make("a", { href: `#s${sentence.id}` }, placeOf(sentence));
  return make(
    "li",
    {},
    removing,
    make("p", { className: "aside" }, isGuess && "Predicted: ", link),
    make("p", { className: "prose" }, ...marked(sentence.text, stems([citance.text]))),
  );
}

export function showTicked() {
  const own = ticked().map((id) => sentences.get(id));
  const count = counted(own.length, "sentence");
  find("#ticked").replaceChildren(...own.map((one) => tickedItem(one, state.correcting.citance)));
  find("[data-do=saveCorrection]").textContent = own.length
    ? `Save ${count}`
    : "Save: cites no sentence";
  find("[data-do=untickAll]").hidden = own.length < 2;
  // Without these, the keyboard would reach the panel only after the paper's last box.
  for (const skip of findAll(".skip")) skip.remove();
  for (const { element } of own) {
    const skip = button("Go to the list of ticked sentences", "goToTicked");
    element.append(Object.assign(skip, { className: "skip" }));
  }
  const numbers = own.map(({ id }) => id).join(", ");
  announce(own.length ? `${count} ticked: ${numbers}.` : "No sentence is ticked.", false);
}

function showCorrection(citance, span) {
  for (const { id, element, text } of sentences.values()) {
    const box = make("input", { type: "checkbox", className: "pick", value: id });
    box.checked = span.includes(id);
    box.ariaLabel = `Sentence ${id}: ${text.slice(0, 80)}`;
    element.before(box);
  }
  fillPanel(
    ["Tick the cited sentences"],
    button("Cancel", "closePanel"),
    make(
      "div",
      { id: "asked", tabIndex: 0, role: "group", ariaLabel: "The citance" },
      make("p", {}, citance.text),
      make("p", { className: "from" }, citance.paper),
    ),
    make("ul", { id: "ticked", ariaLabel: "Ticked sentences" }),
    make(
      "div",
      { className: "footing" },
      make("p", { id: "unsaved", className: "warning", hidden: true }),
      button("", "saveCorrection"),
      button("Remove all", "untickAll"),
      isChecked(citance) && button("Back to the prediction", "undoCorrection"),
      make("p", { className: "note" }, "Enter saves, and Escape cancels."),
    ),
  );
  panel.scrollTop = 0;
  showTicked();
}

function removeBoxes() {
  for (const one of findAll(".pick, .skip")) one.remove();
  find("#paper").classList.remove("correcting");
}

// While a span is corrected, links only scroll, and a sentence's link leads to its box.
export function look(target) {
  reveal(target);
  focus(target.matches(".sentence") ? target.previousElementSibling : target);
}

function lookAtSpan() {
  const [first] = sentences.values();
  look((sentences.get(ticked()[0] ?? state.correcting.citance.guess[0]) ?? first).element);
}

// Runs `action` now, unless that would lose or leave out ticks. It then waits for Save or Cancel.
export function afterTicks(action, purpose) {
  if (!hasUnsavedTicks()) return action();
  state.correcting.next = action;
  lookAtSpan();
  const warning = find("#unsaved");
  warning.textContent = `These ticks are not saved. Save or cancel them to ${purpose}.`;
  warning.hidden = false;
  focus(warning);
}

export function startCorrecting(pressed) {
  const citance = citances[pressed.dataset.number - 1];
  if (state.correcting?.citance === citance) return lookAtSpan();
  const list = panel.contains(pressed) ? "#panel" : "#list";
  const from = { list, index: correctButtons(list).indexOf(pressed), place: here(pressed) };
  afterTicks(() => {
    removeBoxes();
    state.correcting = { citance, span: [...new Set(spanOf(citance))], ...from };
    find("#paper").classList.add("correcting");
    showCorrection(citance, state.correcting.span);
    lookAtSpan();
  }, "go on to the next citance");
}

export function stopCorrecting() {
  const { list, index, place, next } = state.correcting;
  state.correcting = null;
  removeBoxes();
  returnTo(place);
  // By its index, since a checked card may have moved away. The next one then stands there.
  focus(correctButtons(list)[index] ?? find(list));
  next?.();
}

function finishCorrecting(span, message) {
  const isKept = correct(state.correcting.citance, span);
  stopCorrecting();
  announce(isKept ? message : "Not kept here. Download it under “Correct the spans”.");
}

export const saveCorrection = () =>
  finishCorrecting(ticked(), "Saved. Download it under “Correct the spans”.");

export const undoCorrection = () => finishCorrecting(null, "The prediction counts again.");

export function toggle(sentence) {
  focus(sentence.previousElementSibling);
  sentence.previousElementSibling.click();
}

// The focus goes to no button, so that Enter still saves.
export function untick(pressed) {
  const index = findAll("[data-do=untick]").indexOf(pressed);
  boxOf(Number(pressed.dataset.id)).click();
  focus(find("#ticked").children[index] ?? find("#ticked"));
}

export function untickAll() {
  for (const id of ticked()) boxOf(id).checked = false;
  showTicked();
  focus(find("#ticked"));
}
