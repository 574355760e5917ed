// Ties the controls, the keys and the browser's events to the views.

import {
  afterTicks,
  hasUnsavedTicks,
  look,
  saveCorrection,
  showTicked,
  startCorrecting,
  stopCorrecting,
  toggle,
  undoCorrection,
  untick,
  untickAll,
} from "./correcting.js";
import { citances, isAtRisk, markDownloaded, readCorrections, storageKey } from "./data.js";
import { announce, counted, find, findAll, focus, make, recall } from "./dom.js";
import { download, labelsText, summaryText, tableText } from "./export.js";
import { PAGE, PAGE_HERE, showList } from "./list.js";
import { panel } from "./panel.js";
import { arrive, go, here, keepPlace, returnTo, scrollBack, step } from "./places.js";
import { copy } from "./saving.js";
import { controls, filters, state, update, values } from "./view.js";

const root = document.documentElement;

function offer(name, optionOf) {
  const select = find(`[name=${name}]`);
  const { compare } = new Intl.Collator("en", { numeric: true });
  const options = new Map(citances.flatMap(optionOf).filter(([value]) => value));
  const sorted = [...options].sort(([a], [b]) => compare(a, b));
  select.append(...sorted.map(([value, label]) => make("option", { value }, label)));
  select.parentElement.hidden = sorted.length < 2;
}

function followOtherTabs() {
  if (readCorrections()) returnTo(here());
}

function saveLabels(onlyChecked) {
  afterTicks(() => {
    followOtherTabs();
    download(onlyChecked ? "checked.jsonl" : "spans.jsonl", labelsText(onlyChecked));
    markDownloaded();
  }, "start the download");
}

function table(separator) {
  followOtherTabs();
  const listed = state.groups.flatMap(([, members]) => members);
  return tableText(listed, separator);
}

function refilter() {
  const place = here();
  Object.assign(state, { limit: PAGE, limitHere: PAGE_HERE });
  update();
  scrollBack(place);
  announce(counted(state.passing.length, "citance"), false);
}

// The first new card gets the focus, so that the keyboard goes on from there.
function extend(limit, list) {
  const first = state[limit];
  const place = here();
  place.shown[limit] += 4 * PAGE;
  returnTo(place);
  focus(findAll(`${list} .cards > li`)[first]);
}

const actions = {
  copySummary: () => copy(summaryText()),
  saveSummary: () => download("summary.txt", summaryText()),
  copyTable: () => copy(table("\t")),
  saveTable: () => download("citances.csv", `\ufeff${table(",")}`),
  saveChecked: () => saveLabels(true),
  saveAll: () => saveLabels(false),
  showMore: () => extend("limit", "#list"),
  showMoreHere: () => extend("limitHere", "#panel"),
  toggleFilters(pressed) {
    const choices = find("#choices");
    choices.hidden = !choices.hidden;
    pressed.setAttribute("aria-expanded", !choices.hidden);
  },
  clearFilters() {
    for (const control of filters) control.value = "";
    refilter();
    focus(filters[0]);
  },
  closePanel() {
    if (state.correcting) return stopCorrecting();
    const { element } = state.chosen;
    step("", panel);
    focus(element.nextElementSibling?.matches(".count") ? element.nextElementSibling : element);
  },
  goToTicked: () => focus(find("#ticked")),
  startCorrecting,
  saveCorrection,
  undoCorrection,
  untick,
  untickAll,
};

document.addEventListener("click", (event) => {
  const target = event.target.closest("[data-do], a, .sentence");
  const href = target?.getAttribute("href");
  if (!target || event.ctrlKey || event.metaKey || event.shiftKey) return;
  if (target.dataset.do) {
    actions[target.dataset.do](target);
  } else if (href?.startsWith("#")) {
    event.preventDefault();
    if (state.correcting) look(document.getElementById(href.slice(1)));
    else go(href.slice(1), target, target.matches(".count"));
  } else if (href) {
    if (target.matches(".by")) target.target = "_blank";
  } else if (getSelection().isCollapsed) {
    if (state.correcting) toggle(target);
    else if (target.matches("[class*=shade]")) go(target.id, target, true);
  }
});

document.addEventListener("keydown", (event) => {
  const { key, target } = event;
  if (target.matches("#filters *")) return;
  if (key === "Escape" && (state.correcting || state.chosen)) actions.closePanel();
  if (key !== "Enter" || !state.correcting || target.matches("a, button, select")) return;
  event.preventDefault(); // or the key would press the button that gets the focus
  if (!event.repeat) saveCorrection(); // Enter that is held down on Correct confirms nothing
});

find("#paper article").addEventListener("change", showTicked);

// Predictions become labels only once the reader vouches for them.
find("#vouch").addEventListener("change", ({ target }) => {
  find("[data-do=saveAll]").disabled = !target.checked;
});

for (const control of controls) {
  control.addEventListener(control.matches("select") ? "change" : "input", () => {
    // Groups would hide the weakest among the others.
    if (control.value === "doubt" && control.name === "sort") find("[name=group]").value = "";
    refilter();
  });
}

addEventListener("popstate", () => {
  keepPlace(); // the page still shows the entry that is being left
  arrive();
});
addEventListener("pagehide", () => keepPlace());
// A page that the browser has kept for Back hears nothing of the storage meanwhile.
for (const change of ["storage", "pageshow"]) addEventListener(change, followOtherTabs);
addEventListener("beforeprint", () => showList(state.groups, values().group, Infinity));
addEventListener("afterprint", update);
addEventListener(
  "beforeunload",
  (event) => (isAtRisk() || hasUnsavedTicks()) && event.preventDefault(),
);
new ResizeObserver(() => root.style.setProperty("--top", `${find("#bar").offsetHeight}px`)).observe(
  find("#bar"),
);

offer("paper", (one) => [[one.paper, one.paper + one.yearAfterName]]);
offer("facet", (one) => one.facets.map((facet) => [facet, facet]));
offer("section", (one) => [[one.section.toLowerCase(), one.section]]);
for (const end of ["from", "to"]) offer(end, ({ year }) => [[year, year]]);
const saved = recall("sessionStorage", storageKey);
for (const control of controls) control.value = saved[control.name] ?? control.value;
root.classList.add("scripted");
arrive();
