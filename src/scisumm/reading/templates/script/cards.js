// A citance's card, and quotations with the words that they share, or that were found, marked.

import { isChecked, placeOf, sentences, settings, spanOf, statusOf, terms } from "./data.js";
import { button, find, findAll, make, memoised } from "./dom.js";
import { fold, foundWords, WORD, wordsOf } from "./search.js";

const stopWords = new Set(settings.stopWords);

// Rough, but enough to tie "tagging" to "tags", and "classifier" to "classification".
const stem = memoised((word) => {
  if (word.length < 3 || stopWords.has(word) || /^\d+$/.test(word)) return "";
  return word
    .replace(/(?<=...)(ies|ing|ed|es|s|y|e)$/, "")
    .replace(/(?<=..)(.)\1$/, "$1")
    .slice(0, 7);
});

export const stems = (texts) => new Set(texts.flatMap(wordsOf).map(stem).filter(Boolean));

// `found` says of each word whether the search found it. Neighbours share one mark.
export function marked(text, shared, found = []) {
  const nodes = [];
  const parts = text.split(WORD);
  for (let i = 1; i < parts.length; i += 2) {
    const [gap, word, n] = [parts[i - 1], parts[i], (i - 1) / 2];
    if (found[n] && found[n - 1]) nodes.at(-1).append(gap, word);
    else if (found[n]) nodes.push(gap, make("mark", { className: "found" }, word));
    else nodes.push(gap, shared.has(stem(fold(word))) ? make("mark", {}, word) : word);
  }
  return [...nodes, parts.at(-1)];
}

function markSource(from, { paper }, found) {
  const [name, time] = [find(".by", from), find("time", from)];
  if (paper) name.replaceChildren(...marked(paper, new Set(), found));
  time?.replaceChildren(...marked(time.textContent, new Set(), found.slice(-1)));
}

function quote(sentence, shared) {
  const link = make("a", { className: "aside", href: `#s${sentence.id}` }, placeOf(sentence));
  return make("blockquote", { className: "quote" }, link, ...marked(sentence.text, shared));
}

// Under a sentence, the card leaves its span's other sentences to their links.
export function card(citance, under) {
  const element = citance.element.cloneNode(true);
  const [from, said, facts] = element.children;
  const cited = spanOf(citance).map((id) => sentences.get(id));
  element.removeAttribute("id");
  element.className = statusOf(citance);
  element.dataset.number = citance.number;
  const shared = stems((under ? [under] : cited).map((sentence) => sentence.text));
  const found = foundWords(terms, citance);
  said.replaceChildren(...marked(citance.text, shared, found.text));
  if (found.source.includes(true)) markSource(from, citance, found.source);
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
  if (!under)
    (find(".claim", element) ?? facts).after(
      ...cited.map((one) => quote(one, stems([citance.text]))),
    );
  return element;
}

export const cardList = (cards) => make("ul", { className: "cards" }, ...cards);
