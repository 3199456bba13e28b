// Loads game.wasm, and gives it what `backend/web` asks for.
// miniquad's gl.js comes first. It declares `canvas`, `importObject`, `wasm_memory` and `wasm_exports`.
"use strict";
{
  /** Thrown to leave `main` for the browser's loop. */
  const HANDED_OVER = Symbol();
  /** Sound is queued in blocks of this many frames. */
  const BLOCK = 512;
  /** How far ahead of the speakers it is queued, in seconds: at first, and at most after gaps. */
  const LEAD = [0.05, 0.2];

  const status = document.getElementById("status");
  const reports = [];
  let announced, speakers;

  const text = (at, len) => new TextDecoder().decode(new Uint8Array(wasm_memory.buffer, at >>> 0, len));
  const announce = (text) => (announced = new TextEncoder().encode(text)).length;
  const pads = () => [...(navigator.getGamepads?.() ?? [])].filter((pad) => pad);

  function attempt(work, refused) {
    try {
      return work();
    } catch {
      return refused;
    }
  }

  function stop(why) {
    status.textContent = [why, ...reports].join("\n");
    status.hidden = false;
    speakers?.close();
    speakers = undefined;
  }

  /** A page that is hidden or closed gets no more frames, so it is given one in which to pause and save. */
  function lastFrame() {
    if (!status.hidden) return;
    wasm_exports.focus(false);
    wasm_exports.frame();
  }

  function queueSound() {
    // Counted in frames, so that blocks meet exactly.
    let next = 0, lead = LEAD[0];
    setInterval(() => {
      if (speakers?.state !== "running") return;
      const rate = speakers.sampleRate, now = speakers.currentTime * rate;
      if (next < now) {
        if (next > 0) lead = Math.min(lead + 0.01, LEAD[1]);
        next = Math.ceil(now) + BLOCK;
      }
      for (; next < now + lead * rate; next += BLOCK) {
        const at = wasm_exports.bb_render(BLOCK) >>> 0;
        const samples = new Float32Array(wasm_memory.buffer, at, 2 * BLOCK);
        const buffer = speakers.createBuffer(2, BLOCK, rate);
        for (const side of [0, 1]) {
          buffer.getChannelData(side).set(samples.filter((_, at) => at % 2 === side));
        }
        const source = new AudioBufferSourceNode(speakers, { buffer });
        source.connect(speakers.destination);
        source.start(next / rate);
      }
    }, 5);
  }

  const bb = {
    milliseconds: () => performance.now(),
    report(at, len) {
      console.log(text(at, len));
      reports.push(text(at, len));
      reports.splice(0, reports.length - 32);
    },
    query: () => announce(location.search.slice(1)),
    take_text: (at) => new Uint8Array(wasm_memory.buffer).set(announced, at >>> 0),
    read_item: (key, len) => attempt(() => {
      const item = localStorage.getItem(text(key, len));
      return item === null ? -1 : announce(item);
    }, -2),
    write_item: (key, len, at, size) =>
      attempt(() => (localStorage.setItem(text(key, len), text(at, size)), true), false),
    remove_item: (key, len) => attempt(() => (localStorage.removeItem(text(key, len)), true), false),
    hand_over(at, len) {
      document.title = text(at, len);
      document.addEventListener("visibilitychange", () => document.hidden && lastFrame());
      addEventListener("pagehide", lastFrame);
      throw HANDED_OVER;
    },
    open_speakers(sampleRate) {
      if (!window.AudioContext) return false;
      // A browser lets sound start only after the player has done something.
      const wake = () => {
        if (!status.hidden) return;
        if (!speakers) {
          speakers = new AudioContext({ sampleRate, latencyHint: "interactive" });
          queueSound();
        }
        speakers.resume();
      };
      for (const event of ["keydown", "pointerup", "gamepadconnected"]) addEventListener(event, wake);
      document.addEventListener("visibilitychange", () =>
        document.hidden ? speakers?.suspend() : speakers?.resume());
      return true;
    },
    pad_buttons: () =>
      pads().flatMap((pad) => pad.buttons.map((button, at) => button.pressed << at))
        .reduce((all, bit) => all | bit, 0),
    pad_axis: (axis) =>
      pads().map((pad) => pad.axes[axis] ?? 0).reduce((a, b) => (Math.abs(b) > Math.abs(a) ? b : a), 0),
  };

  async function start() {
    const response = await fetch("game.wasm");
    if (!response.ok) throw new Error(`game.wasm: ${response.status} ${response.statusText}`);
    const module = await WebAssembly.compile(await response.arrayBuffer());
    wasm_exports = (await WebAssembly.instantiate(module, { ...importObject, bb })).exports;
    wasm_memory = wasm_exports.memory;
    status.hidden = true;
    canvas.focus();
    const failed = wasm_exports.main(0, 0);
    stop(failed ? "The game could not start. In a browser it can read only the files that are built into it." : "");
  }

  addEventListener("error", (event) => stop(`The game has stopped. ${event.message}`));
  start().catch((error) => {
    if (error === HANDED_OVER) return;
    console.error(error);
    stop(location.protocol === "file:"
      ? "A browser runs this only from a web server, not from a file."
      : `The game could not start. It needs WebAssembly and WebGL.\n${error}`);
  });
}
