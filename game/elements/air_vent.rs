//! The air vent refills the air of a hero in its plume.

use bb_engine::prelude::*;
use serde::Serialize;

use crate::hero;
use crate::rules::{Cue, Debris, Hbf, Kind, World};

/// The air vent's entry in the registry.
pub(crate) const KIND: Kind = Kind {
    size: ivec2(16, 6),
    depth: 30,
    shadow: false,
    ..Kind::new("air_vent", HELP, |thing, world| world.spawn(thing.sprite(), Vent))
};

const HELP: &str = "Refills the hero's air while he is in the two tiles over it.";
/// The height of its plume over its box, in pixels.
const PLUME: i32 = 26;
/// The air that it gives in a tick: a full breath takes a second.
const BREATH: Ticks = Ticks(13);
/// The ticks from one gulp to the next.
const GULPING: u32 = 15;

const GULP: Cue = Cue::sound("vent").debris(Debris::Bubbles);

#[derive(Clone, Serialize)]
struct Vent;

impl Behaviour<Hbf> for Vent {
    fn update(&mut self, me: SpriteId, world: &mut World) {
        let Some(hero) = hero::target(world).map(Sprite::rect) else { return };
        let (rect, up) = (world[me].rect(), world[me].to_screen(Dir::Up));
        let reaches = |height| rect.union(rect.beside(up, height)).overlaps(hero);
        let room = || world.first_solid(rect, up, PLUME).map_or(PLUME, |wall| wall.distance);
        if reaches(PLUME) && reaches(room()) {
            world.state.breathe(BREATH);
            if world.state.air < Hbf::FULL_AIR && world.tick().0.is_multiple_of(GULPING) {
                GULP.give(world.state.hero, world);
            }
        }
    }
}
