// The clipboard. A page that is not secure has none, and a browser may refuse it. The player is then
// given a box to copy from or paste into.
"use strict";
function useClipboard(dialog, pasted, closed) {
  const [label, box] = ["label", "textarea"].map((name) => dialog.querySelector(name));

  function show(words, text) {
    label.textContent = words;
    box.value = text;
    box.readOnly = text !== "";
    if (!dialog.open) dialog.showModal();
    box.select();
  }

  dialog.addEventListener("close", () => {
    if (!box.readOnly) pasted(box.value);
    closed();
  });

  return {
    async copy(text) {
      try {
        await navigator.clipboard.writeText(text);
      } catch {
        show("Copy this text:", text);
      }
    },
    async paste() {
      try {
        pasted(await navigator.clipboard.readText());
      } catch {
        show("Paste here:", "");
      }
    },
  };
}
