// The margin: a chosen sentence's citances together, or the correction of one citance's span.

import { card, cardList, marked, stems } from "./cards.js";
import { describe, isChecked, placeOf, sentences, spanOf } from "./data.js";
import { button, counted, find, findAll, make } from "./dom.js";
import { ORDERS } from "./list.js";

export const panel = find("#panel");

function fill(title, closing, ...parts) {
  const heading = make("div", { className: "heading" }, make("h3", {}, ...title), closing);
  panel.replaceChildren(heading, ...parts.filter(Boolean));
  panel.classList.toggle("open", Boolean(closing));
}

export function showSentence(sentence, limit, isFiltered) {
  if (!sentence) {
    const hint = "Choose a shaded sentence, or its count, to see who cites it and in which words.";
    fill(["Who cites what"], null, make("p", { className: "note" }, hint));
    return;
  }
  const own = [...sentence.citances].sort(ORDERS.confidence);
  const shown = own.slice(0, limit);
  const count = describe(own) + (isFiltered ? " under this filter" : "");
  fill(
    [placeOf(sentence), " ", make("small", {}, count)],
    button("Close", "closePanel"),
    make("blockquote", {}, ...marked(sentence.text, stems(shown.map((one) => one.text)))),
    own.length && cardList(shown.map((one) => card(one, sentence))),
    own.length > limit && button(`Show more (${own.length - limit} left)`, "showMoreHere"),
  );
}

export function showCorrection(citance) {
  const span = spanOf(citance);
  for (const { id, element, text } of sentences.values()) {
    const box = make("input", { type: "checkbox", className: "pick", value: id });
    box.checked = span.includes(id);
    box.ariaLabel = `Sentence ${id}: ${text.slice(0, 80)}`;
    element.before(box);
  }
  const undo = isChecked(citance) && button("Back to the prediction", "undoCorrection");
  fill(
    ["Which sentences does it cite?"],
    button("Cancel", "closePanel"),
    make("p", { className: "from" }, citance.paper),
    make("p", {}, citance.text),
    make(
      "p",
      { className: "note" },
      "Tick them in the paper, or none. Enter saves, and Escape cancels.",
    ),
    make("p", {}, button("", "saveCorrection"), " ", undo),
  );
  showPicked();
}

// Those of the earlier span keep its order, best first.
export function picked(earlier = []) {
  const ids = findAll(".pick:checked").map((box) => Number(box.value));
  return [...new Set([...earlier.filter((id) => ids.includes(id)), ...ids])];
}

export function showPicked() {
  find("[data-do=saveCorrection]").textContent = `Save ${counted(picked().length, "sentence")}`;
}

export function removeBoxes() {
  for (const box of findAll(".pick")) box.remove();
}
