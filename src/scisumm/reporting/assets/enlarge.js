// A figure opens at its full size over the page. Without this script, its link opens the file.
const dialog = document.querySelector("dialog");
const enlarged = dialog.appendChild(new Image());

for (const link of document.querySelectorAll(".enlarge")) {
  link.addEventListener("click", (event) => {
    event.preventDefault();
    Object.assign(enlarged, { src: link.href, alt: link.querySelector("img").alt });
    dialog.showModal();
  });
}
dialog.addEventListener("click", () => dialog.close());
