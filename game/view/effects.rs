//! The small answers to actions: puffs and particles, squash and stretch, flashes.

use bb_engine::draw::{Colour, Depth, DrawList, Light, Particles, Pose};
use bb_engine::prelude::{Facing, IVec2, Rect, SpriteId, Ticks, vec2};

use super::debris;
use super::splashes::{self, Splashes};
use crate::rules::{Debris, Event, GLOWING, World};

/// No effect or reaction lasts longer.
const LONGEST: Ticks = Ticks(60);
/// A stretch has eased away after this many ticks.
const STRETCH: u32 = 10;
const FLASH: u32 = 5;
const EFFECTS: Depth = Depth(90);
const MOST_PARTICLES: usize = 1024;

pub(crate) struct Effects {
    /// The events in view that are still being shown, oldest first, each with its age.
    shown: Vec<(Event, Ticks)>,
    particles: Particles,
    splashes: Splashes,
    /// Whether blood is shown, rather than a puff.
    pub blood: bool,
    /// Whether hits and blasts flash.
    pub flashing: bool,
    /// The longest freeze that the last tick asked for.
    pub freeze: Ticks,
}

impl Default for Effects {
    fn default() -> Self {
        Self {
            shown: Vec::new(),
            particles: Particles::new(MOST_PARTICLES),
            splashes: Splashes::default(),
            blood: true,
            flashing: true,
            freeze: Ticks::ZERO,
        }
    }
}

impl Effects {
    /// Ends all that is being shown.
    pub(crate) fn clear(&mut self) {
        self.shown.clear();
        self.particles.clear();
        self.splashes.clear();
        self.freeze = Ticks::ZERO;
    }

    pub(crate) fn tick(&mut self, world: &World, in_view: Rect) {
        self.shown.retain_mut(|(_, age)| {
            age.count_up();
            *age < LONGEST
        });
        let seen = world.events().iter().filter(|event| in_view.contains(event.at.as_ivec2()));
        self.freeze = seen.clone().map(|event| event.cue.freeze).max().unwrap_or_default();
        for event in seen.copied().chain(self.splashes.find(world, in_view)) {
            self.shown.push((event, Ticks::ZERO));
            let debris = event.cue.debris.filter(|&debris| self.blood || debris != Debris::Blood);
            for spray in debris.into_iter().flat_map(debris::sprays) {
                self.particles.burst(spray, event.at, event.down);
            }
        }
        splashes::breathe(world, &mut self.particles);
        self.particles.step(world);
    }

    /// The dying light of blasts and sparks.
    pub(crate) fn flashes(&self) -> impl Iterator<Item = (IVec2, Light)> {
        self.shown.iter().filter(|_| self.flashing).filter_map(|(event, age)| {
            let (light, ticks) = debris::flash(event.cue.debris?)?;
            let left = ticks.saturating_sub(age.0) as f32 / ticks as f32;
            Some((event.at.as_ivec2(), light.strength(light.strength * left * left)))
        })
    }

    /// A sprite's pose with its latest squash and flash.
    pub(crate) fn react<'a>(&self, id: SpriteId, mut pose: Pose<'a>) -> Pose<'a> {
        let recent = |ticks| {
            let young = self.shown.iter().rev().take_while(move |(_, age)| age.0 < ticks);
            young.filter(move |(event, _)| event.source == id)
        };
        if let Some((event, age)) = recent(STRETCH).find(|(event, _)| event.cue.stretch != 0.0) {
            let left = 1.0 - age.0 as f32 / STRETCH as f32;
            let stretch = event.cue.stretch * left * left;
            pose = pose.scaled(vec2(1.0 - stretch, 1.0 + stretch));
        }
        if self.flashing && recent(FLASH).any(|(event, _)| event.cue.flash) {
            pose.silhouette(Colour::WHITE)
        } else {
            pose
        }
    }

    pub(crate) fn draw(&self, list: &mut DrawList) {
        for (event, age) in &self.shown {
            let Some(tag) = event.cue.effect else { continue };
            let tag = if tag == "blood" && !self.blood { "puff" } else { tag };
            let sheet = list.sheets.get("fx");
            let animation = list.sheets.animation(sheet, tag);
            if *age < list.sheets.length(animation) {
                let sprite = Pose::new(list.sheets.play(animation, *age), event.at.as_ivec2());
                let sprite =
                    sprite.turned(event.down.quarters()).mirrored(event.facing == Facing::Left);
                let glows = event.cue.debris.and_then(debris::flash).is_some();
                list.world(if glows { GLOWING } else { EFFECTS }).sprite(sprite);
            }
        }
        list.particles(&self.particles, EFFECTS, GLOWING);
    }
}
