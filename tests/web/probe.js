// Puts the page's frames in the test's hands, so that a slow machine cannot mistime a key, and
// notes what it prints, plays and hands to the game.
window.probe = { console: [], soundFrames: 0, peak: 0, pads: [], heard: [], pointerEvents: 0 };
{
  let now = 0, waiting, inFrame = false;
  performance.now = () => now;
  window.requestAnimationFrame = (frame) => void (waiting = frame);
  /** Only the last can be seen, and WebGL in software is slow, so the others paint nothing. */
  probe.frames = (count) => {
    const { clear, drawElementsInstanced } = gl, unseen = { clear() {}, drawElementsInstanced() {} };
    for (; count > 0; count--) {
      Object.assign(gl, count > 1 ? unseen : { clear, drawElementsInstanced });
      now += 1000 / 60;
      inFrame = true;
      waiting(now);
      inFrame = false;
    }
  };
  navigator.getGamepads = () => probe.pads;
  probe.status = () => document.querySelector("#status:not([hidden])")?.textContent ?? "";
  for (const type of ["pointerdown", "pointermove", "pointerup"]) {
    addEventListener(type, () => probe.pointerEvents++, true);
  }

  const stringify = JSON.stringify;
  JSON.stringify = (value, ...rest) => {
    if (Array.isArray(value) && inFrame) probe.heard.push(...value);
    return stringify(value, ...rest);
  };

  for (const level of ["log", "warn", "error"]) {
    console[level] = (line) => probe.console.push(String(line));
  }
  addEventListener("error", (event) => probe.console.push(event.message));

  const start = AudioBufferSourceNode.prototype.start;
  AudioBufferSourceNode.prototype.start = function (when) {
    probe.soundFrames += this.buffer.length;
    probe.peak = Math.max(probe.peak, ...this.buffer.getChannelData(0));
    start.call(this, when);
  };
}
