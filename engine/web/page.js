// Loads game.wasm, runs its frames, and gives it what `backend/web` asks for.
// miniquad's gl.js comes first. It declares `canvas`, `gl`, `importObject`, `wasm_memory` and `wasm_exports`.
"use strict";
if (!missing) {
  /** Thrown to leave `main` for the browser's loop. */
  const HANDED_OVER = Symbol();

  const status = document.getElementById("status");
  const touchScreen = matchMedia("(pointer: coarse)");
  const input = listenToInput(canvas, document.getElementById("field"));
  const controls = touchControls(document.getElementById("controls"), touchScreen.matches);
  const clipboard = useClipboard(document.getElementById("clipboard"), input.pasted, input.focus);
  const padChanges = watchPads();
  const files = userFiles(), drops = listenForFiles(document.getElementById("picker"));
  const reports = [];
  /** The bytes of the files in the drop that the game is taking. */
  let dropped = [];
  let announced, running = false, frameTime = performance.now();
  /** "lost" while WebGL is, and then "new" until the game has been told. */
  let context = "usual";

  const text = (at, len) => new TextDecoder().decode(new Uint8Array(wasm_memory.buffer, at >>> 0, len));
  const copy = (at, len) => new Uint8Array(wasm_memory.buffer, at >>> 0, len).slice();
  const announce = (text) => (announced = new TextEncoder().encode(text)).length;
  const announceList = (list) => list.length && announce(JSON.stringify(list));

  function attempt(work, refused) {
    try {
      return work();
    } catch {
      return refused;
    }
  }

  function say(words) {
    status.textContent = words;
    status.hidden = !words;
  }

  function stop(why) {
    running = false;
    controls.show([]);
    status.textContent = [why, ...reports].join("\n");
    status.hidden = false;
  }

  /** Only an error in one of these calls is the game's. Any other script on the page may throw as it likes. */
  function callGame(work) {
    try {
      return running ? work() : undefined;
    } catch (error) {
      console.error(error);
      stop(`The game has stopped. ${error}`);
    }
  }

  function fitCanvas() {
    const size = [canvas.clientWidth, canvas.clientHeight].map((n) => Math.max(1, Math.round(n * devicePixelRatio)));
    if (size[0] === canvas.width && size[1] === canvas.height) return;
    [canvas.width, canvas.height] = size;
    callGame(() => wasm_exports.resize(...size));
  }

  function frame() {
    if (context === "lost" || gl.isContextLost()) return;
    fitCanvas();
    callGame(wasm_exports.frame);
  }

  function animate(time) {
    frameTime = time;
    frame();
    if (running) requestAnimationFrame(animate);
  }

  function loseFocus() {
    input.loseFocus();
    controls.release();
  }

  /** A page that is hidden or closed gets no more frames, so it is given one in which to pause and save. */
  function lastFrame() {
    loseFocus();
    frame();
  }

  function runFrames() {
    running = true;
    addEventListener("resize", fitCanvas);
    addEventListener("blur", loseFocus);
    addEventListener("pagehide", lastFrame);
    document.addEventListener("visibilitychange", () => document.hidden && lastFrame());
    canvas.addEventListener("webglcontextlost", (event) => {
      // This asks for it back.
      event.preventDefault();
      context = "lost";
      loseFocus();
      if (running) say("The graphics were interrupted. If they do not come back, reload the page.");
    });
    canvas.addEventListener("webglcontextrestored", () => {
      init_webgl(1);
      context = "new";
      if (running) say("");
    });
    requestAnimationFrame(animate);
  }

  const bb = {
    milliseconds: () => performance.now(),
    report(at, len) {
      console.log(text(at, len));
      reports.push(text(at, len));
      reports.splice(0, reports.length - 32);
    },
    query: () => announce(location.search.slice(1)),
    fragment() {
      onhashchange = () => location.reload();
      return announce(location.hash.slice(1));
    },
    address: () => announce(location.origin + location.pathname),
    take_text: (at) => new Uint8Array(wasm_memory.buffer).set(announced, at >>> 0),
    read_item: (key, len) => attempt(() => {
      const item = localStorage.getItem(text(key, len));
      return item === null ? -1 : announce(item);
    }, -2),
    write_item: (key, len, at, size) =>
      attempt(() => (localStorage.setItem(text(key, len), text(at, size)), true), false),
    remove_item: (key, len) => attempt(() => (localStorage.removeItem(text(key, len)), true), false),
    file_names: () => announceList(files.names()),
    read_file: (path, len) => (announced = files.read(text(path, len)))?.length ?? -1,
    write_file: (path, len, at, size) => files.write(text(path, len), copy(at, size)),
    download: (name, len, at, size) => offerDownload(text(name, len), copy(at, size)),
    remove_file: (path, len) => files.remove(text(path, len)),
    is_file_pending: (path, len) => files.isPending(text(path, len)),
    unstored_files: () => announceList(files.takeUnstored()),
    next_drop() {
      const { contents = [], ...drop } = drops.next() ?? {};
      dropped = contents.reverse();
      return announceList(drop.tops ? [drop] : []);
    },
    next_dropped_file: () => (announced = dropped.pop()).length,
    pick_files: drops.pick,
    hand_over(at, len, width, height) {
      document.title = text(at, len);
      canvas.style.setProperty("--aspect", width / height);
      runFrames();
      throw HANDED_OVER;
    },
    frame_time: () => frameTime,
    take_new_context: () => context === "new" && Boolean(context = "usual"),
    is_touch_screen: () => touchScreen.matches,
    input_events: () => announceList(input.take()),
    pad_events: (plugged) => announceList([...controls.take(), ...(plugged ? padChanges() : [])]),
    copy: (at, len) => void clipboard.copy(text(at, len)),
    paste: () => void clipboard.paste(),
    show_keyboard: (shown) => input.showKeyboard(shown),
    show_touch_controls: (at, len) => controls.show(JSON.parse(text(at, len))),
    open_speakers(sampleRate) {
      if (!window.AudioContext) return false;
      openSpeakers(sampleRate, (frames) => callGame(() => {
        const at = wasm_exports.bb_render(frames) >>> 0;
        return new Float32Array(wasm_memory.buffer, at, 2 * frames);
      }));
      return true;
    },
  };

  async function download() {
    const response = await fetch("game.wasm");
    if (!response.ok) throw new Error(`${response.status} ${response.statusText}`);
    const bytes = await response.arrayBuffer();
    // Some servers answer for a missing file with a page of their own.
    if (new TextDecoder().decode(bytes.slice(0, 4)) !== "\0asm") throw new Error("The server sent something else.");
    return bytes;
  }

  async function start(bytes) {
    // The loop and the input are this page's own, so miniquad's are left out.
    const env = { ...importObject.env, run_animation_loop() {} };
    wasm_exports = (await WebAssembly.instantiate(bytes, { env, bb })).instance.exports;
    wasm_memory = wasm_exports.memory;
    await files.ready;
    status.hidden = true;
    const failed = wasm_exports.main(0, 0);
    stop(failed ? "The game could not start. In a browser it can read only the files that are built into it." : "");
  }

  function failedToDownload(error) {
    if (location.protocol === "file:") say("A browser runs this only from a web server, not from a file.");
    else notDownloaded("game.wasm", error.message);
  }

  download().then(start, failedToDownload).catch((error) => {
    if (error === HANDED_OVER) return;
    console.error(error);
    stop(`The game could not start. It needs WebAssembly and WebGL.\n${error}`);
  });
}
