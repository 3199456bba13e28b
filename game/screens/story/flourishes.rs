//! What fills the air of a scene: bubbles, hearts, gems and fireworks.

use std::f32::consts::TAU;

use bb_engine::draw::{Pen, Pose};
use bb_engine::prelude::*;

use crate::screens::swing;

const FILM: Colour = Colour::hex(0x8fd6f0).faded(0.28);
const RIM: [Colour; 2] = [Colour::hex(0x2f76c4), Colour::hex(0xd0f3f5)];
const SHEEN: Colour = Colour::hex(0xdc9be6);
/// Where the bubbles of the Falls rise from, and the ticks from one to the next.
const POOL: Rect = Rect::new(10, 204, 170, 1);
const FIZZ_EVERY: u32 = 5;
const BLOW_EVERY: u32 = 11;
/// By this age any bubble has left the view.
const BUBBLE_LIFE: u32 = 500;
/// A wave of pops spreads by this many pixels in a tick.
const POP_SPEED: i32 = 5;
/// Each heart rises for this many ticks.
const HEART_LIFE: u32 = 120;
/// The ring of gems: how many it has, its middle and radii, and the ticks that one takes to get there.
const GEMS: u32 = 24;
const RING: [Vec2; 2] = [vec2(240.0, 92.0), vec2(96.0, 46.0)];
const GEM_FLIGHT: f32 = 50.0;
/// A rocket goes up every so many ticks, and is gone after so many.
const ROCKET_EVERY: u32 = 24;
const ROCKET_LIFE: u32 = 100;
const ROCKET_CLIMB: u32 = 30;
const SPARKS: [u32; 4] = [0xffe873, 0xf27fb2, 0x2fd0b5, 0x8fd6f0];

/// Draws a soap bubble of any size.
pub(in crate::screens) fn draw_bubble(pen: &mut Pen<'_>, middle: IVec2, radius: i32) {
    pen.circle(middle, radius, FILM);
    if radius > 10 {
        pen.ring(middle, radius - 1, radius - 3, FILM);
        pen.circle(middle + radius * ivec2(4, 4) / 7, radius / 12, SHEEN);
    }
    pen.circle_outline(middle + IVec2::Y, radius, RIM[0]);
    pen.circle_outline(middle, radius, RIM[1]);
    pen.circle(middle - radius * 4 / 7, (radius / 6).min(2), Colour::WHITE);
}

struct Bubble {
    from: IVec2,
    /// In pixels a tick.
    drift: Vec2,
    radius: i32,
    age: u32,
    /// The age at which it pops.
    doom: Option<u32>,
}

impl Bubble {
    fn place(&self) -> IVec2 {
        let wobble = swing(self.age as i32, 60 + 8 * self.radius, 3.0);
        self.from + (self.drift * self.age as f32).as_ivec2() + IVec2::X * wobble
    }
}

#[derive(Default)]
pub(super) struct Bubbles {
    all: Vec<Bubble>,
    is_fizzing: bool,
    time: u32,
}

impl Bubbles {
    pub(super) fn fizz(&mut self, is_on: bool, has_been: bool) {
        self.is_fizzing = is_on;
        (0..BUBBLE_LIFE).filter(|_| has_been).for_each(|_| _ = self.tick(None));
    }

    pub(super) fn pop_all(&mut self, from: IVec2) {
        self.is_fizzing = false;
        for bubble in &mut self.all {
            let far = (bubble.place() - from).as_vec2().length() as i32;
            bubble.doom = Some(bubble.age + 1 + (far / POP_SPEED) as u32);
        }
    }

    /// `lips` is where more are blown from, and which way. Returns where any have popped.
    pub(super) fn tick(&mut self, lips: Option<(IVec2, i32)>) -> Vec<IVec2> {
        self.time += 1;
        let random = &mut fastrand::Rng::with_seed(self.time.into());
        let mut add =
            |from, drift, radius, doom| self.all.push(Bubble { from, drift, radius, age: 0, doom });
        if self.is_fizzing && self.time.is_multiple_of(FIZZ_EVERY) {
            let drift = vec2(random.f32() * random.f32() * 0.9 - 0.08, -0.45 - random.f32() * 0.5);
            add(POOL.min() + IVec2::X * random.i32(0..POOL.w), drift, random.i32(2..9), None);
        }
        if let Some((at, ahead)) = lips.filter(|_| self.time.is_multiple_of(BLOW_EVERY)) {
            let drift = vec2(ahead as f32 * random.f32() * 0.3, -0.15 - random.f32() * 0.3);
            add(at, drift, random.i32(2..5), Some(random.u32(130..200)));
        }
        self.all.retain_mut(|bubble| {
            bubble.age += 1;
            bubble.age < BUBBLE_LIFE
        });
        let popped = self.all.extract_if(.., |bubble| bubble.doom == Some(bubble.age));
        popped.map(|bubble| bubble.place()).collect()
    }

    pub(super) fn draw(&self, pen: &mut Pen<'_>) {
        for bubble in &self.all {
            draw_bubble(pen, bubble.place(), bubble.radius.min(1 + bubble.age as i32 / 4));
        }
    }
}

pub(super) fn gems(pen: &mut Pen<'_>, from: IVec2, time: u32) {
    for (gem, age) in (0..GEMS).filter_map(|gem| Some((gem, time.checked_sub(6 * gem)?))) {
        let (sin, cos) = libm::sincosf((gem as f32 / GEMS as f32 + time as f32 / 700.0) * TAU);
        let flown = Ease::QuadOut.at(age as f32 / GEM_FLIGHT);
        let at = from.as_vec2().lerp(RING[0] + RING[1] * vec2(cos, sin), flown);
        let picture = pen.sheets().picture("gem", "idle", Ticks(age));
        pen.picture(picture, at.as_ivec2());
    }
}

pub(super) fn hearts(pen: &mut Pen<'_>, from: IVec2, time: u32) {
    let heart = pen.sheets().picture("menu", "heart", Ticks::ZERO);
    for since in (0..3).filter_map(|number| time.checked_sub(number * HEART_LIFE / 3)) {
        let age = (since % HEART_LIFE) as i32;
        let at = from + ivec2(swing(age, 70, 4.0), -age / 3);
        pen.sprite(Pose::new(heart, at).faded(3.0 - 3.0 * age as f32 / HEART_LIFE as f32));
    }
}

/// Each rocket follows from its number alone, so nothing has to be kept.
pub(super) fn fireworks(pen: &mut Pen<'_>, time: u32) {
    for rocket in time.saturating_sub(ROCKET_LIFE).div_ceil(ROCKET_EVERY)..=time / ROCKET_EVERY {
        let random = &mut fastrand::Rng::with_seed(rocket.into());
        let (top, age) =
            (ivec2(random.i32(24..370), random.i32(30..110)), time - rocket * ROCKET_EVERY);
        let (colour, reach) =
            (Colour::hex(SPARKS[rocket as usize % SPARKS.len()]), random.i32(26..44));
        let Some(open) = age.checked_sub(ROCKET_CLIMB) else {
            let left = (ROCKET_CLIMB - age) as i32;
            pen.rect(Rect::new(top.x, top.y + left * left / 7, 1, 2 + left / 4), colour);
            continue;
        };
        for (spark, trail) in (0..32).flat_map(|spark| (0..5).map(move |trail| (spark, trail))) {
            let share = open.saturating_sub(2 * trail) as f32 / (ROCKET_LIFE - ROCKET_CLIMB) as f32;
            let (sin, cos) = libm::sincosf(spark as f32 * TAU / 32.0);
            let (left, ring) = (1.0 - share, if spark % 2 == 0 { 1.0 } else { 0.6 });
            let out = vec2(cos, sin) * reach as f32 * ring * (1.0 - left * left * left);
            let at = top + (out + vec2(0.0, 16.0 * share * share)).as_ivec2();
            let side = if trail == 0 && share < 0.6 { 2 } else { 1 };
            pen.rect(
                Rect::new(at.x, at.y, side, side),
                colour.faded(2.0 * left / (1 + trail) as f32),
            );
        }
    }
}
