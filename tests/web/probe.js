// Puts the page's frames in the test's hands, so that a slow machine cannot mistime a key, and
// notes what it prints and plays.
window.probe = { console: [], soundFrames: 0, peak: 0, pads: [] };
{
  let now = 0, waiting;
  performance.now = () => now;
  window.requestAnimationFrame = (frame) => void (waiting = frame);
  probe.frames = (count) => {
    for (; count > 0; count--) {
      now += 1000 / 60;
      waiting(now);
    }
  };
  navigator.getGamepads = () => probe.pads;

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
