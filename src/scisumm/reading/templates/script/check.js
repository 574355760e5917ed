// The page of `scisumm check`: its order, its filter, the reader's ticks, and the table.

import { announce, counted, find, findAll, recall, remember } from "./dom.js";
import { copy, delimited, saveFile } from "./saving.js";

const settings = JSON.parse(find("#settings").textContent);
const [sort, show] = findAll("#order select");
// The page comes with the least supported first.
const bySupport = findAll("#list > li").map((element) => {
  const index = element.dataset.number - 1;
  const [key, row] = [settings.keys[index], settings.rows[index]];
  return { element, index, key, row, box: find("input", element) };
});
const orders = { support: bySupport, number: bySupport.toSorted((a, b) => a.index - b.index) };
const unkept = {}; // the changes that the browser refused to store
let isSaved = true;

const ticks = () => ({ ...recall("localStorage", settings.storage), ...unkept });

function showTicks() {
  const ticked = ticks();
  for (const { element, key, box } of bySupport) {
    box.checked = Boolean(ticked[key]);
    element.classList.toggle("ticked", box.checked);
  }
  const done = bySupport.filter(({ box }) => box.checked).length;
  find("#progress").textContent = `${done} of ${bySupport.length} read`;
}

// A tick hides nothing at once, so that the list does not jump under the reader's hand.
function arrange() {
  const elements = orders[sort.value].map(({ element }) => element);
  for (const element of elements) element.hidden = !element.matches(show.value);
  find("#list").replaceChildren(...elements);
  const shown = elements.filter((element) => !element.hidden).length;
  find("#shown").textContent = shown < elements.length ? `${shown} of ${elements.length}` : shown;
  return shown;
}

function table(separator) {
  showTicks();
  const listed = orders[sort.value].filter(({ element }) => !element.hidden);
  const rows = listed.map(({ row, box }) => [...row, box.checked ? "yes" : "no"]);
  isSaved ||= listed.length === bySupport.length;
  return delimited([[...settings.columns, "read"], ...rows], separator);
}

for (const { key, box } of bySupport) {
  box.addEventListener("change", () => {
    if (!remember("localStorage", settings.storage, { ...ticks(), [key]: box.checked })) {
      unkept[key] = box.checked;
      if (isSaved) announce("This browser keeps no ticks. Download the table before you leave.");
      isSaved = false;
    } else delete unkept[key];
    showTicks();
  });
}
for (const control of [sort, show]) {
  control.addEventListener("change", () => {
    remember("sessionStorage", settings.storage, { sort: sort.value, show: show.value });
    announce(counted(arrange(), "citation"), false);
    if (find("#citations").getBoundingClientRect().top < 0) scrollTo(0, find("#top").offsetHeight);
  });
}
find("[data-do=copyTable]").addEventListener("click", () => copy(table("\t")));
find("[data-do=saveTable]").addEventListener("click", () =>
  saveFile(settings.id, "citations.csv", `\ufeff${table(",")}`),
);
for (const change of ["storage", "pageshow"]) addEventListener(change, showTicks);
addEventListener("beforeunload", (event) => isSaved || event.preventDefault());
new ResizeObserver(() =>
  document.documentElement.style.setProperty("--top", `${find("#bar").offsetHeight}px`),
).observe(find("#bar"));

const chosen = recall("sessionStorage", settings.storage);
for (const control of [sort, show]) control.value = chosen[control.name] ?? control.value;
document.documentElement.classList.add("scripted");
showTicks();
arrange();
