// In a frame, "#s1" resolves against the notebook's address, and following it scrolls the notebook.
document.addEventListener("click", (event) => {
  const link = event.target.closest("a");
  if (!link) return;
  event.preventDefault();
  const target = document.getElementById(link.getAttribute("href").slice(1));
  document.querySelector(".current")?.classList.remove("current");
  target.classList.add("current");
  target.tabIndex = -1;
  target.focus({ preventScroll: true });
  const pane = target.closest(".pane");
  const top = target.getBoundingClientRect().top - 48;
  if (getComputedStyle(pane).overflowY === "auto") {
    pane.scrollTop = target === pane ? 0 : pane.scrollTop + top - pane.getBoundingClientRect().top;
  } else {
    window.scrollBy(0, top);
  }
});
