// The margin, and in it a chosen sentence's citances.

import { card, cardList, marked, stems } from "./cards.js";
import { describe, placeOf } from "./data.js";
import { button, find, make } from "./dom.js";
import { ORDERS } from "./list.js";

export const panel = find("#panel");

export function fillPanel(title, closing, ...parts) {
  const heading = make("div", { className: "heading" }, make("h3", {}, ...title), closing);
  panel.replaceChildren(heading, ...parts.filter(Boolean));
  panel.classList.toggle("open", Boolean(closing));
}

export const citancesOf = (sentence) => [...sentence.citances].sort(ORDERS.confidence);

export function showSentence(sentence, limit, isFiltered) {
  if (!sentence) {
    const hint = "Choose a shaded sentence, or its count, to see who cites it and in which words.";
    fillPanel(["Who cites what"], null, make("p", { className: "note" }, hint));
    return;
  }
  const own = citancesOf(sentence);
  const shown = own.slice(0, limit);
  const count = describe(own) + (isFiltered ? " under this filter" : "");
  fillPanel(
    [placeOf(sentence), " ", make("small", {}, count)],
    button("Close", "closePanel"),
    make("blockquote", {}, ...marked(sentence.text, stems(shown.map((one) => one.text)))),
    own.length && cardList(shown.map((one) => card(one, sentence))),
    own.length > limit && button(`Show more (${own.length - limit} left)`, "showMoreHere"),
  );
}
