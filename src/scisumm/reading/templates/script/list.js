// The list of citances, a page at a time, and the paper's shading.

import { card, cardList } from "./cards.js";
import { certainty, describe, placeOf, sentences, settings, spanOf } from "./data.js";
import { counted, find, make } from "./dom.js";

// Few enough cards that a filter answers while the reader types.
export const PAGE = 24;
export const PAGE_HERE = 12;
const NOTHING =
  "No citance passes the filter. The search finds whole words; pars* finds parser and parsing.";

export const ORDERS = {
  confidence: (a, b) => certainty(b) - certainty(a),
  doubt: (a, b) => certainty(a) - certainty(b),
  newest: (a, b) => Number(b.year) - Number(a.year),
  given: () => 0,
};

// A citance stands under the best sentence of its span.
const GROUPS = {
  passage: (one) => sentences.get(spanOf(one)[0]),
  paper: (one) => one.paper,
  "": () => "",
};

function groupHeading(group, key, members) {
  if (!group) return [];
  if (group === "paper") {
    const count = make("small", {}, counted(members.length, "citance"));
    return [make("h3", {}, key || "Paper not named", " ", count)];
  }
  if (!key) return [make("h3", {}, "Without a passage")];
  const others = key.citances.length - members.length;
  const count = describe(key.citances) + (others ? `; ${others} under other passages` : "");
  const link = make("a", { href: `#s${key.id}` }, placeOf(key));
  return [make("h3", {}, link, " ", make("small", {}, count)), make("blockquote", {}, key.text)];
}

// Returns each group's key with its citances. Passages stand as they are `ranked`.
export function arranged(passing, ranked, { group, sort }) {
  const groups = new Map(group === "passage" ? ranked.map((sentence) => [sentence, []]) : []);
  for (const one of [...passing].sort(ORDERS[sort])) {
    const key = GROUPS[group](one);
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key).push(one);
  }
  return [...groups].filter(([, members]) => members.length);
}

export function showList(groups, group, limit) {
  const parts = [];
  let room = limit;
  for (const [key, members] of groups) {
    if (room <= 0) break;
    const cards = members.slice(0, room).map((one) => card(one, group === "passage" && key));
    parts.push(
      make("div", { className: "group" }, ...groupHeading(group, key, members), cardList(cards)),
    );
    room -= members.length;
  }
  if (!parts.length) parts.push(make("p", {}, NOTHING));
  find("#list").replaceChildren(...parts);
  const more = find("#more");
  const left = groups.reduce((sum, [, members]) => sum + members.length, -limit);
  more.hidden = left <= 0;
  more.textContent = `Show more (${left.toLocaleString("en")} left)`;
}

export function shadePaper() {
  for (const sentence of sentences.values()) {
    const { element, id } = sentence;
    const count = sentence.citances.length;
    if (count === sentence.shown) continue;
    sentence.shown = count;
    const below = settings.shades.slice(0, -1).filter((most) => count > most).length;
    for (const shade of [1, 2, 3, 4]) {
      element.classList.toggle(`shade${shade}`, count > 0 && shade === below + 1);
    }
    const next = element.nextElementSibling;
    if (next?.className === "count") next.remove();
    if (count) {
      element.after(make("a", { className: "count", href: `#s${id}` }, counted(count, "citance")));
    }
  }
}
