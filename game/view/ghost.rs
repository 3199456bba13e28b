//! A see-through hero who plays a recorded run.

use std::f32::consts::FRAC_PI_2;

use bb_engine::Look;
use bb_engine::draw::{Colour, DrawList, Pose};
use bb_engine::input::Replay;
use bb_engine::prelude::*;

use crate::play::{Outcome, Play};
use crate::rules::{GLOWING, TILE};

const TINT: Colour = Colour::hex(0x8fd6f0);
const OPACITY: f32 = 0.7;
/// The opacity of its rim, as a share of that.
const RIM: f32 = 0.8;
/// It fades away in this many ticks after its run has ended.
const FADE: u32 = 30;

/// The hero as he was seen after one tick.
#[derive(Clone, Copy)]
struct Sighting {
    body: Rect,
    down: Dir,
    facing: Facing,
    tilt: f32,
    look: Look,
}

impl Sighting {
    fn of(play: &Play) -> Self {
        let hero = &play.world[play.world.state.hero];
        let (body, down, facing) = (hero.rect(), hero.down(), hero.facing);
        Self { body, down, facing, tilt: hero.tilt(), look: hero.look }
    }
}

/// A run to draw over another, or over the editor. It plays in a world of its own, only as far as
/// it is asked to, and remembers what it has played.
#[derive(Clone)]
pub struct Ghost {
    play: Play,
    buttons: Vec<Buttons>,
    /// At the start, and after each tick that has been played.
    sightings: Vec<Sighting>,
    now: Ticks,
    tint: Colour,
}

impl Ghost {
    /// One that is about to press the first buttons of `replay` in `start`.
    pub fn new(start: Play, replay: &Replay) -> Self {
        let (buttons, sightings) = (replay.ticks().collect(), vec![Sighting::of(&start)]);
        Self { play: start, buttons, sightings, now: Ticks::ZERO, tint: TINT }
    }

    /// The same in another colour.
    pub fn tinted(self, tint: Colour) -> Self {
        Self { tint, ..self }
    }

    /// Goes to this many ticks from its start, back or forth.
    pub fn seek(&mut self, tick: Ticks) {
        self.now = tick;
        while let Some(held) = self.next().filter(|_| self.sightings.len() <= tick.0 as usize) {
            self.play.step(held);
            self.sightings.push(Sighting::of(&self.play));
        }
    }

    /// Goes a tick on.
    pub fn tick(&mut self) {
        self.seek(Ticks(self.now.0.saturating_add(1)));
    }

    fn next(&self) -> Option<Buttons> {
        let held = self.buttons.get(self.sightings.len() - 1).copied();
        held.filter(|&held| self.play.goes_on_with(held))
    }

    /// Whether it has come to the end of its run.
    pub fn is_over(&self) -> bool {
        self.next().is_none() && self.now.0 as usize + 1 >= self.sightings.len()
    }

    /// The time in which it won, once it has been played that far.
    pub fn winning_time(&self) -> Option<Ticks> {
        (self.play.outcome() == Outcome::Won).then(|| self.play.ticks())
    }

    /// Draws it in the level. It shines in the dark.
    pub fn draw(&self, list: &mut DrawList) {
        let at = (self.now.0 as usize).min(self.sightings.len() - 1);
        let (seen, past) = (self.sightings[at], self.now.0 - at as u32);
        if past >= FADE || !seen.look.visible {
            return;
        }
        let step = seen.body.centre() - self.sightings[at.saturating_sub(1)].body.centre();
        let lag = if past == 0 && step.abs().max_element() < TILE { list.lag() } else { 0.0 };
        let body = seen.body.moved(-(step.as_vec2() * lag).round().as_ivec2());
        let Look { sheet, animation, age, .. } = seen.look;
        let picture = list.sheets.picture(&sheet, &animation, Ticks(age.0.saturating_add(past)));
        let posed = |body: Rect| {
            let pose =
                Pose::standing(picture, body, seen.down).mirrored(seen.facing == Facing::Left);
            pose.rotated(seen.tilt * FRAC_PI_2, body.middle() - pose.at().as_vec2())
        };
        let (opacity, mut pen) = (OPACITY * (1.0 - past as f32 / FADE as f32), list.world(GLOWING));
        // A rim of light sets it off from any scenery.
        for side in Dir::ALL {
            pen.sprite(posed(body.moved(side.vec())).silhouette(self.tint).faded(opacity * RIM));
        }
        let pose = posed(body);
        pen.sprite(pose.faded(opacity));
        pen.sprite(pose.silhouette(self.tint).faded(opacity / 3.0));
    }
}
