//! Where the hero stands in safety: at a flag, and with the gems that he carries.

use bb_engine::prelude::*;

use super::{Hero, KIND};
use crate::rules::harm::enemy_type;
use crate::rules::{Hbf, Message, TILE, World, layers};

/// Enemies cannot hurt him for this long at a checkpoint, which one of them may be standing on.
const GRACE: Ticks = Ticks(60);
/// He has stood once he has been on his feet for this long.
const STOOD: Ticks = Ticks::seconds(0.1);

/// Stands him afresh at a flag, in its gravity. If he has no room there the answer is false, and
/// the world is of no more use.
pub(crate) fn stand_at(flag: SpriteId, world: &mut World) -> bool {
    let me = world.state.hero;
    let (area, model) = (world[flag].rect(), if hangs_his_way(flag, world) { me } else { flag });
    let down = world[model].down();
    // A flag stands on a floor even where nothing falls, and must not give him weight there.
    let gravity = world[if world[me].gravity() == Gravity::None { me } else { model }].gravity();
    // A box turns with its gravity only when it has room to, which a dot always has.
    world.place(me, Rect::around(world[me].rect().centre(), IVec2::ONE));
    (world[me].vel, world[me].climbing) = (Vec2::ZERO, false);
    world.set_gravity(me, down.into());
    world.set_gravity(me, gravity);
    world.travel(me);

    // The ground at a flag may be a slope, or have something on it.
    let foot = area.stand(KIND.size, down);
    let higher = (0..).map(|by| foot.moved(down.vec() * -by));
    let mut places = higher.take_while(|place| place.overlaps(area));
    let Some(place) = places.find(|&place| world.fits(me, place)) else { return false };
    let ground = world.probe_from(me, place, down, TILE);
    world.place(me, place.moved(down.vec() * ground.map_or(0, |ground| ground.distance)));
    world.send(me, Message::Return);
    true
}

/// Whether a flag has no ground under it, and is nearer to what the hero falls onto: it is on a wall
/// or a ceiling, and was not turned.
fn hangs_his_way(flag: SpriteId, world: &World) -> bool {
    let (me, middle) = (world.state.hero, Rect::around(world[flag].rect().centre(), IVec2::ONE));
    let furthest = world.tiles.bounds().size().max_element();
    let drop =
        |dir| world.probe_from(me, middle, dir, furthest).map_or(furthest, |hit| hit.distance);
    let (own, his) = (drop(world[flag].down()), world[me].gravity().dir().map(drop));
    own > 2 * TILE && his.is_some_and(|his| his < own)
}

impl Hero {
    pub(super) fn start_afresh(&mut self, me: SpriteId, world: &mut World) {
        world.travel(me);
        world.state.air = Hbf::FULL_AIR;
        *self = Self { wet: world.in_water(me), grace: GRACE, idle: true, ..Self::default() };
    }

    /// Makes the gems that he carries his, once he has stood safely.
    pub(super) fn secure_gems(&mut self, me: SpriteId, world: &mut World) {
        if world.state.carried.is_empty() || !is_safe(me, world) {
            self.stood = Ticks::ZERO;
            return;
        }
        self.stood.count_up();
        if self.stood >= STOOD {
            world.state.keep_gems();
        }
    }
}

/// On ground that stays, with air to breathe, and clear of all that would kill him for waiting there.
fn is_safe(me: SpriteId, world: &World) -> bool {
    let hero = &world[me];
    // A spike that is hiding meets nothing.
    let mut near = world.sprites_at(hero.rect(), layers::HAZARD | layers::ENEMY | layers::APART);
    hero.on_ground()
        && hero.carrier().is_none()
        && (!world.in_water(me) || world.state.air == Hbf::FULL_AIR)
        && !near.any(|other| enemy_type(world, other).is_some())
        && !world.state.kinds.iter().any(|kind| (kind.endangers)(world, hero.rect()))
}
