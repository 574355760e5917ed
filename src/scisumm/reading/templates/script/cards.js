// A citance's card, and quotations with the words that they share marked.

import { fold, isChecked, placeOf, sentences, settings, spanOf, statusOf } from "./data.js";
import { button, findAll, make } from "./dom.js";

const stopWords = new Set(settings.stopWords);
const WORD = /([\p{L}\p{N}]{3,})/u;

// Rough, but enough to tie "tagging" to "tags", and "classifier" to "classification".
function cut(word) {
  const plain = fold(word);
  if (stopWords.has(plain) || /^\d+$/.test(plain)) return "";
  return plain
    .replace(/(?<=...)(ies|ing|ed|es|s|y|e)$/, "")
    .replace(/(?<=..)(.)\1$/, "$1")
    .slice(0, 7);
}

const known = new Map();
const stem = (word) => known.get(word) ?? known.set(word, cut(word)).get(word);

export const stems = (texts) =>
  new Set(
    texts
      .flatMap((text) => text.split(WORD).filter((_, i) => i % 2))
      .map(stem)
      .filter(Boolean),
  );

export function marked(text, shared) {
  return text
    .split(WORD)
    .map((part, i) => (i % 2 && shared.has(stem(part)) ? make("mark", {}, part) : part));
}

function quote(sentence, shared) {
  const link = make("a", { className: "aside", href: `#s${sentence.id}` }, placeOf(sentence));
  return make("blockquote", { className: "quote" }, link, ...marked(sentence.text, shared));
}

// Under a sentence, the card leaves its span's other sentences to their links.
export function card(citance, under) {
  const element = citance.element.cloneNode(true);
  const [, said, facts] = element.children;
  const cited = spanOf(citance).map((id) => sentences.get(id));
  element.removeAttribute("id");
  element.className = statusOf(citance);
  element.dataset.number = citance.number;
  const shared = stems((under ? [under] : cited).map((sentence) => sentence.text));
  said.replaceChildren(...marked(citance.text, shared));
  if (isChecked(citance)) {
    const links = cited.flatMap(({ id }) => [" ", make("a", { href: `#s${id}` }, String(id))]);
    const told =
      [" Cites no sentence here.", " Cites sentence"][cited.length] ?? " Cites sentences";
    facts.replaceChildren(
      make("b", {}, "checked"),
      told,
      ...links,
      ...findAll("em", facts).flatMap((facet) => [" ", facet]),
    );
  }
  for (const facet of findAll("em", facts))
    facet.title = "The facet: what kind of statement is cited";
  const correcting = button("Correct", "startCorrecting", { number: citance.number });
  correcting.ariaLabel = `Correct the span of citance ${citance.number}`;
  facts.append(correcting);
  if (!under) facts.after(...cited.map((one) => quote(one, stems([citance.text]))));
  return element;
}

export const cardList = (cards) => make("ul", { className: "cards" }, ...cards);
