//! What bodies stir up in water without giving a cue: the hero's breath, and enemies' splashes.

use bb_engine::draw::Particles;
use bb_engine::prelude::*;

use super::debris::BUBBLES;
use crate::hero;
use crate::rules::{Cue, Debris, Event, World, kind_of};

/// The bubbles that the hero lets out in a tick, with a full breath and with none left.
const BREATH: [f32; 2] = [0.035, 0.16];
/// A slower crossing of the surface makes no splash, in pixels a tick.
const SPLASH_SPEED: i32 = 2;

const SPLASH: Cue = Cue::SILENT.effect("splash").debris(Debris::Droplets);

fn is_wet(pixel: IVec2, world: &World) -> bool {
    world.tiles.touches_water(Rect::between(pixel, pixel + 1))
}

/// Lets bubbles rise from the hero's mouth. Out of water they are gone before they are seen.
pub(crate) fn breathe(world: &World, particles: &mut Particles) {
    let Some(hero) = hero::target(world) else { return };
    let mouth = hero.rect().middle() + (hero.ahead().vec() * 4 - hero.down().vec() * 3).as_vec2();
    if is_wet(mouth.as_ivec2(), world) {
        let air = world.state.air_percent() as f32 / 100.0;
        particles.trickle(&BUBBLES, BREATH[1] + (BREATH[0] - BREATH[1]) * air, mouth, Dir::Down);
    }
}

/// Watches enemies cross the surface of water.
#[derive(Default)]
pub(crate) struct Splashes {
    /// The middle of each enemy in view, a tick ago and now.
    before: Vec<(SpriteId, IVec2)>,
    now: Vec<(SpriteId, IVec2)>,
}

impl Splashes {
    /// Forgets where they were, for when the level is set back.
    pub(crate) fn clear(&mut self) {
        self.now.clear();
    }

    /// The splashes of the tick that has just run.
    pub(crate) fn find(&mut self, world: &World, in_view: Rect) -> impl Iterator<Item = Event> {
        std::mem::swap(&mut self.before, &mut self.now);
        self.now.clear();
        let seen = world.sprites_at(in_view, Layers::ALL);
        let enemies = seen.filter(|&id| kind_of(world, id).enemy.is_some());
        self.now.extend(enemies.map(|id| (id, world[id].rect().centre())));
        self.now.sort_unstable_by_key(|&(id, _)| id);

        self.now.iter().filter_map(|&(source, at)| {
            let from = self.before[self.before.binary_search_by_key(&source, |was| was.0).ok()?].1;
            let (upper, lower) = if from.y < at.y { (from, at) } else { (at, from) };
            let crossed = !is_wet(upper, world) && is_wet(lower, world);
            let surface = || (upper.y..lower.y).find(|&y| is_wet(ivec2(lower.x, y), world));
            (crossed && lower.y - upper.y >= SPLASH_SPEED).then(|| Event {
                cue: &SPLASH,
                source,
                at: ivec2(at.x, surface().unwrap_or(lower.y)).as_vec2(),
                down: Dir::Down,
                facing: Facing::Right,
            })
        })
    }
}
