// Game pads. Each change is the pad's number and a `Change` of `backend/pads.rs`.
"use strict";
function watchPads() {
  /** In the order of the standard layout. Other pads get the same names, so that each button can be bound. */
  const BUTTONS = ["South", "East", "West", "North", "LeftShoulder", "RightShoulder", "LeftTrigger", "RightTrigger",
    "Select", "Start", "LeftThumb", "RightThumb", "Up", "Down", "Left", "Right"];
  const AXES = ["LeftX", "LeftY", "RightX", "RightY"];
  /** Of a pad with no standard layout: a cross as two axes on Linux, and as one that goes round elsewhere. */
  const HAT = { x: 6, y: 7, round: 9 };

  /** For each pad, what was last told, and which of its axes have been seen at rest. */
  const known = new Map();

  function plugged() {
    try {
      return [...navigator.getGamepads()];
    } catch {
      // It is missing on a page that is not secure, and forbidden in some frames.
      return [];
    }
  }

  function cross(axes) {
    if (axes.length === HAT.y + 1) return [axes[HAT.x], axes[HAT.y]];
    // From -1 for up, clockwise in sevenths of 2. At rest it is over 1.
    const eighths = (axes[HAT.round] + 1) * 3.5;
    if (!(eighths < 7.1 && Math.abs(eighths - Math.round(eighths)) < 0.1)) return [0, 0];
    return [Math.sin(eighths * Math.PI / 4), -Math.cos(eighths * Math.PI / 4)];
  }

  /** The value of each control: a number for an axis, and a boolean for a button. */
  function read(pad, rested) {
    const standard = pad.mapping === "standard", now = {};
    BUTTONS.forEach((name, at) => {
      const { pressed = false, value = 0 } = pad.buttons[at] ?? {};
      now[name] = name.endsWith("Trigger") ? value || Number(pressed) : pressed;
    });
    // An unknown pad's further axes may be triggers or pedals, which rest at one end. So may its first.
    const axes = pad.axes.map((lean, at) => {
      if (standard || Math.abs(lean) < 0.5 || lean > 1) rested.add(at);
      return rested.has(at) ? lean : 0;
    });
    AXES.slice(0, standard ? 4 : 2).forEach((name, at) => (now[name] = axes[at] || 0));
    if (!standard) {
      const [x, y] = cross(axes);
      now.Left ||= x < -0.5;
      now.Right ||= x > 0.5;
      now.Up ||= y < -0.5;
      now.Down ||= y > 0.5;
    }
    return now;
  }

  return function changes() {
    const pads = plugged(), found = [];
    for (const [number, { id }] of known) {
      if (pads[number] && pads[number].id === id) continue;
      known.delete(number);
      found.push([number, "Disconnected"]);
    }
    pads.forEach((pad, number) => {
      if (!pad) return;
      if (!known.has(number)) {
        known.set(number, { id: pad.id, told: {}, rested: new Set() });
        found.push([number, "Connected"]);
      }
      const { told, rested } = known.get(number);
      for (const [name, value] of Object.entries(read(pad, rested))) {
        if (value === told[name]) continue;
        told[name] = value;
        found.push([number, { [typeof value === "number" ? "Axis" : "Button"]: [name, value] }]);
      }
    });
    return found;
  };
}
