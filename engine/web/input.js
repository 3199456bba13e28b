// The keyboard, the mouse and fingers on the view, queued as `Heard` in `backend/window/page.rs`.
"use strict";
function listenToInput(canvas, field) {
  /** Keys that keep their meaning to the browser: reload, full screen and the developer's tools. */
  const BROWSER_KEYS = ["F5", "F11", "F12"];
  /** An editor's shortcuts, with which a browser would save the page, open a file or show its history. */
  const OWN_SHORTCUTS = ["a", "o", "s", "y", "z"];
  const BUTTONS = [[1, "Left"], [2, "Right"], [4, "Middle"]];
  const PHASES = { pointerdown: "Began", pointermove: "Moved", pointerup: "Ended", pointercancel: "Cancelled" };
  /** The field starts with this, since a phone says nothing of a Backspace that deletes nothing. */
  const FILLER = " ".repeat(64);
  /** In UTF-16 units. The engine cuts a paste shorter still. */
  const LONGEST_PASTE = 1 << 18;
  const RENAMED = { NumpadEnter: "Enter", Quote: "Apostrophe", Backquote: "Grave", ContextMenu: "Menu" };

  const queue = [];
  let buttons = 0, typing = false, written = "";

  /** From a `KeyboardEvent.code` to the name of a `Key`. */
  const nameOf = (code) => RENAMED[code] ?? code
    .replace(/^(Key|Arrow)/, "").replace(/^Numpad/, "Keypad").replace(/^(Meta|OS)/, "Super")
    .replace(/^(Shift|Control|Alt|Super|Bracket)(Left|Right)$/, "$2$1");
  /** Half a surrogate pair is not text. */
  const whole = (text) => text.replace(/\p{Surrogate}/gu, "");
  const isCharacter = (text) => [...whole(text)].length === 1;
  const tap = (name) => queue.push({ Key: [name, true] }, { Key: [name, false] });
  const pasted = (text) => queue.push({ Pasted: whole(text.slice(0, LONGEST_PASTE)) });

  function keyDown(event) {
    // The input method or a phone's keyboard has it, and will write in the field.
    if (event.isComposing || event.keyCode === 229) return;
    const code = event.code || (["Enter", "Backspace"].includes(event.key) ? event.key : "");
    if (!code && event.target === field) return;
    // Windows reports AltGr, which types, as Control with Alt.
    const name = nameOf(code), shortcut = event.metaKey || (event.ctrlKey && !event.altKey);
    if (isCharacter(event.key) && !shortcut) {
      if (!event.shiftKey && !event.altKey && !event.getModifierState("AltGraph")) {
        queue.push({ Label: [name, event.key] });
      }
      queue.push({ Typed: event.key });
    }
    // No release comes for a key with no code, or on macOS for one that is pressed with Command.
    if (!event.code || (event.metaKey && event.key !== "Meta")) tap(name);
    else queue.push({ Key: [name, true] });

    const pastes = event.shiftKey && event.key === "Insert";
    const composes = event.key === "Dead" && event.target === field;
    const isOwn = shortcut ? OWN_SHORTCUTS.includes(event.key.toLowerCase()) : !BROWSER_KEYS.includes(code);
    if (isOwn && !pastes && !composes) event.preventDefault();
  }

  function keyUp(event) {
    if (event.code) queue.push({ Key: [nameOf(event.code), false] });
  }

  function resetField() {
    field.value = written = FILLER;
    field.setSelectionRange(FILLER.length, FILLER.length);
  }

  /** A phone's keyboard rewrites whole words, so the change is told as Backspaces and then text. */
  function fieldChanged(event) {
    const [before, after] = [[...written], [...field.value]];
    let same = 0;
    while (same < before.length && before[same] === after[same]) same++;
    // A shortcut can empty the field, and the filler is not the player's text.
    const erased = same < FILLER.length - 1 ? 1 : before.length - same;
    for (let count = 0; count < erased; count++) tap("Backspace");
    queue.push({ Typed: whole(after.slice(same, same + LONGEST_PASTE).join("")) });
    written = field.value;
    if (!event.isComposing && !written.startsWith(FILLER)) resetField();
  }

  function focus() {
    (typing ? field : canvas).focus({ preventScroll: true });
  }

  function place(event) {
    const box = canvas.getBoundingClientRect();
    const x = (event.clientX - box.left) * canvas.width / (box.width || 1);
    return [x, (event.clientY - box.top) * canvas.height / (box.height || 1)];
  }

  function pointer(event) {
    if (event.type === "pointerdown") {
      focus();
      if (event.isTrusted) canvas.setPointerCapture(event.pointerId);
    }
    if (event.pointerType === "touch") {
      queue.push({ Touch: [event.pointerId >>> 0, PHASES[event.type], place(event)] });
      return;
    }
    if (event.type !== "pointercancel") queue.push({ Pointer: place(event) });
    // A second button comes as a move.
    for (const [bit, name] of BUTTONS) {
      if ((buttons ^ event.buttons) & bit) queue.push({ Click: [name, (event.buttons & bit) !== 0] });
    }
    buttons = event.buttons;
  }

  /** A wheel's notch is 3 lines, or from 50 to 120 px by browser. A touchpad sends a few pixels at a time. */
  function notches(delta, mode) {
    if (mode !== WheelEvent.DOM_DELTA_PIXEL) return mode === WheelEvent.DOM_DELTA_LINE ? delta / 3 : delta;
    const size = Math.abs(delta);
    return size < 50 ? delta / 50 : Math.sign(delta) * Math.max(1, Math.round(size / 120));
  }

  function readLayout() {
    // Only Chromium has this, and it refuses in a frame from another site.
    navigator.keyboard?.getLayoutMap?.().then((layout) => {
      for (const [code, typed] of layout) if (isCharacter(typed)) queue.push({ Label: [nameOf(code), typed] });
    }, () => {});
  }

  const prevent = (event) => event.preventDefault();
  for (const target of [canvas, field]) {
    target.addEventListener("keydown", keyDown);
    target.addEventListener("keyup", keyUp);
  }
  for (const type in PHASES) canvas.addEventListener(type, pointer);
  // These would take the focus from the field, select, scroll or open a menu.
  for (const type of ["mousedown", "contextmenu", "wheel"]) canvas.addEventListener(type, prevent, { passive: false });
  canvas.addEventListener("wheel", ({ deltaX, deltaY, deltaMode }) =>
    queue.push({ Wheel: [notches(deltaX, deltaMode), notches(deltaY, deltaMode)] }));
  // iOS shows its keyboard only from within a tap, and a tap brings back one that was put away.
  canvas.addEventListener("touchend", () => typing && (field.blur(), focus()));
  field.addEventListener("input", fieldChanged);
  addEventListener("paste", (event) => {
    if (![canvas, field].includes(document.activeElement)) return;
    event.preventDefault();
    pasted(event.clipboardData.getData("text/plain"));
  });
  addEventListener("focus", readLayout);
  // A press beside the canvas must not leave the keys unheard.
  addEventListener("mousedown", (event) => event.target === document.body && (prevent(event), focus()));
  readLayout();
  focus();

  return {
    take: () => queue.splice(0),
    pasted,
    focus,
    loseFocus: () => queue.at(-1) === "FocusLost" || queue.push("FocusLost"),
    showKeyboard(shown) {
      typing = shown;
      resetField();
      focus();
    },
  };
}
