// Hands text to the reader, as a file or on the clipboard.

import { announce, make } from "./dom.js";

export function delimited(rows, separator) {
  const cell = (value) => {
    // A spreadsheet would run a cell that starts like a formula.
    const text = String(value).replace(/^(?=[=+@-])/, "'");
    return text.includes(separator) || text.includes('"')
      ? `"${text.replaceAll('"', '""')}"`
      : text;
  };
  return rows.map((cells) => `${cells.map(cell).join(separator)}\r\n`).join("");
}

export function saveFile(subject, ending, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  const name = subject.match(/[\p{L}\p{N}]+/gu)?.join("-") ?? "paper";
  make("a", { href, download: `${name}-${ending}` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

// The newer clipboard API is refused in a notebook's frame.
export function copy(text) {
  const fill = (event) => {
    event.clipboardData.setData("text/plain", text);
    event.preventDefault();
  };
  document.addEventListener("copy", fill, { once: true });
  announce(document.execCommand("copy") ? "Copied." : "This browser does not allow copying.");
  document.removeEventListener("copy", fill);
}
