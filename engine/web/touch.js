// The stick and buttons on a touch screen. They report as `pads.js` does, as a pad with no number.
"use strict";
function touchControls(root, isTouchScreen) {
  /** The stick is at its end when the thumb is this share of its width from the middle. */
  const THROW = 0.3;
  /** Buttons stand in two columns, the inner one lower, this many of their widths apart. */
  const PITCH = 1.15;

  const queue = [];
  /** What each finger is on. */
  const fingers = new Map();
  let wanted = false, inUse = isTouchScreen, stick;

  const tell = (change) => queue.push([null, change]);

  function add(parent, properties) {
    return parent.appendChild(Object.assign(document.createElement("div"), properties));
  }

  function addButton(pad, properties) {
    const button = add(root, { role: "button", ...properties });
    button.dataset.pad = pad;
    return button;
  }

  function lean(x, y) {
    const length = Math.max(1, Math.hypot(x, y));
    tell({ Axis: ["LeftX", x / length] });
    tell({ Axis: ["LeftY", y / length] });
    stick.firstChild.style.translate = `${60 * x / length}% ${60 * y / length}%`;
  }

  /** Puts a finger on a control, or with none lifts it. */
  function move(finger, to) {
    const from = fingers.get(finger);
    if (to) fingers.set(finger, to);
    else fingers.delete(finger);
    for (const control of from === to ? [] : [from, to].filter(Boolean)) {
      const held = [...fingers.values()].includes(control);
      if (control !== stick) tell({ Button: [control.dataset.pad, control.classList.toggle("held", held)] });
      else if (!held) lean(0, 0);
    }
  }

  function slide(event) {
    const on = fingers.get(event.pointerId);
    if (on && on === stick) {
      const { left, top, width } = stick.getBoundingClientRect();
      const share = (at, from) => ((at - from) / width - 0.5) / THROW;
      lean(share(event.clientX, left), share(event.clientY, top));
    } else if (on) {
      // A thumb can roll onto a main button. One that drifts off, or onto another such as Retry, keeps its hold.
      const under = document.elementFromPoint(event.clientX, event.clientY);
      if (under?.classList.contains("main")) move(event.pointerId, under);
    }
  }

  function release() {
    for (const finger of [...fingers.keys()]) move(finger);
  }

  function update() {
    root.hidden = !(wanted && inUse);
    if (root.hidden) release();
  }

  root.addEventListener("pointerdown", (event) => {
    move(event.pointerId, event.target);
    slide(event);
  });
  addEventListener("pointermove", slide);
  for (const type of ["pointerup", "pointercancel"]) addEventListener(type, (event) => move(event.pointerId));
  // These would zoom, take the keyboard's focus or open a menu.
  for (const type of ["touchstart", "mousedown", "contextmenu"]) {
    root.addEventListener(type, (event) => event.preventDefault(), { passive: false });
  }

  /** They make way for a keyboard or a pad, and come back at a touch. */
  function use(used) {
    inUse = used;
    update();
  }
  addEventListener("pointerdown", (event) => event.pointerType === "touch" && use(true), true);
  addEventListener("keydown", (event) => event.target.id === "glcanvas" && event.code && use(false));
  addEventListener("gamepadconnected", () => use(false));

  return {
    take: () => queue.splice(0),
    release,
    /** A finger keeps its hold on the stick, and on a button that is still there. */
    show(buttons) {
      wanted = buttons.length > 0;
      if (!stick) {
        add(stick = add(root, { id: "stick" }));
        addButton("Start", { id: "pause", ariaLabel: "Pause" });
      }
      const old = [...root.querySelectorAll("[data-pad]:not(#pause)")];
      buttons.forEach(([pad, label], at) => {
        const kept = old.findIndex((button) => button.dataset.pad === pad);
        const button = kept < 0 ? addButton(pad) : old.splice(kept, 1)[0];
        const [column, row] = [at % 2, Math.floor(at / 2) + (at % 2 ? 0 : 0.5)];
        button.textContent = label;
        button.classList.toggle("main", at < 2);
        button.style.right = `calc(${column * PITCH * 0.95} * var(--size))`;
        button.style.bottom = `calc(${row * PITCH} * var(--size))`;
      });
      for (const [finger, on] of fingers) if (old.includes(on)) move(finger);
      old.forEach((button) => button.remove());
      update();
    },
  };
}
