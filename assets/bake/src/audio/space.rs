//! Echo and reverb for a loop: what rings on past the end is heard at the start.

use super::filter::{Filter, Pass, flush};

/// Seconds of the loop's end that are played first, to leave the tail that its start should have.
const RUN_UP: usize = 4;
/// Seconds. They are in no simple ratio, so the reflections do not bunch.
const ROOM_DELAYS: [f32; 8] = [0.0297, 0.0371, 0.0411, 0.0437, 0.0533, 0.0599, 0.0677, 0.0731];
/// Seconds for the room to fall by 60 dB.
const ROOM_DECAY: f32 = 1.5;
/// The gain of each echo against the last.
const ECHO_FEEDBACK: f32 = 0.4;

/// Adds echoes of `send` to `mix`, `delay` seconds apart, each duller and from the other side.
pub fn echo(send: &[f32], delay: f32, rate: u32, mix: &mut [Vec<f32>; 2]) {
    let mut lines = [(); 2].map(|()| Delay::new(delay, 3000.0, rate));
    circle(send, rate, mix, |input| {
        let [left, right] = [lines[0].read(), lines[1].read()];
        lines[0].write(input + right * ECHO_FEEDBACK);
        lines[1].write(left * ECHO_FEEDBACK);
        [left + 0.4 * right, right + 0.4 * left]
    });
}

/// Adds a room's answer to `send`, from a network of delays that all feed one another.
pub fn reverb(send: &[f32], rate: u32, mix: &mut [Vec<f32>; 2]) {
    let mut lines = ROOM_DELAYS.map(|seconds| Delay::new(seconds, 4500.0, rate));
    let keeps = ROOM_DELAYS.map(|seconds| libm::exp10f(-3.0 * seconds / ROOM_DECAY));
    let mut mud = Filter::fixed(Pass::High, 220.0, rate);
    circle(send, rate, mix, |input| {
        let input = mud.run(input);
        let heard = lines.each_mut().map(Delay::read);
        // A Householder reflection spreads each line into all, and neither gains nor loses energy.
        let shared = heard.iter().sum::<f32>() * 2.0 / heard.len() as f32;
        let mut ears = [0.0; 2];
        for (index, line) in lines.iter_mut().enumerate() {
            let sign = if index & 2 == 0 { 1.0 } else { -1.0 };
            line.write(sign * input + (heard[index] - shared) * keeps[index]);
            ears[index % 2] += 0.25 * heard[index];
        }
        ears
    });
}

fn circle(send: &[f32], rate: u32, mix: &mut [Vec<f32>; 2], mut run: impl FnMut(f32) -> [f32; 2]) {
    let run_up = RUN_UP * rate as usize;
    for &input in send.iter().cycle().skip(send.len() - run_up % send.len()).take(run_up) {
        run(input);
    }
    for (index, &input) in send.iter().enumerate() {
        let [left, right] = run(input);
        mix[0][index] += left;
        mix[1][index] += right;
    }
}

/// A delay that dulls what passes through it.
struct Delay {
    samples: Vec<f32>,
    at: usize,
    dull: Filter,
}

impl Delay {
    fn new(seconds: f32, cutoff: f32, rate: u32) -> Self {
        let samples = vec![0.0; (seconds * rate as f32) as usize];
        Self { samples, at: 0, dull: Filter::fixed(Pass::Low, cutoff, rate) }
    }

    fn read(&mut self) -> f32 {
        self.dull.run(self.samples[self.at])
    }

    fn write(&mut self, sample: f32) {
        self.samples[self.at] = flush(sample);
        self.at = if self.at + 1 == self.samples.len() { 0 } else { self.at + 1 };
    }
}
