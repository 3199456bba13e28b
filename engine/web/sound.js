// Sound, pulled from the game a block at a time. `render` gives that many stereo frames, or nothing.
"use strict";
function openSpeakers(sampleRate, render) {
  /** In frames. */
  const BLOCK = 512;
  /** How far ahead of the speakers sound is queued, in seconds: at first, and at most after gaps. */
  const LEAD = [0.05, 0.2];

  // `next` is counted in frames, so that blocks meet exactly.
  let speakers, next = 0, lead = LEAD[0];

  function queue() {
    if (speakers.state !== "running") return;
    const rate = speakers.sampleRate, now = speakers.currentTime * rate;
    if (next < now) {
      if (next > 0) lead = Math.min(lead + 0.01, LEAD[1]);
      next = Math.ceil(now) + BLOCK;
    }
    for (; next < now + lead * rate; next += BLOCK) {
      const samples = render(BLOCK);
      if (!samples) return void speakers.suspend();
      const buffer = speakers.createBuffer(2, BLOCK, rate);
      for (const side of [0, 1]) {
        buffer.getChannelData(side).set(samples.filter((_, at) => at % 2 === side));
      }
      const source = new AudioBufferSourceNode(speakers, { buffer });
      source.connect(speakers.destination);
      source.start(next / rate);
    }
  }

  // A browser lets sound start only after the player has done something.
  function wake() {
    if (!speakers) {
      speakers = new AudioContext({ sampleRate, latencyHint: "interactive" });
      setInterval(queue, 5);
    }
    speakers.resume();
  }
  for (const type of ["keydown", "pointerup", "gamepadconnected"]) addEventListener(type, wake);
  document.addEventListener("visibilitychange", () => (document.hidden ? speakers?.suspend() : speakers?.resume()));
}
