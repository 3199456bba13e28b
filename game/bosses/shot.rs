//! What bosses throw. What comes from above has a mark on the spot where it will land.

use bb_engine::prelude::*;
use serde::Serialize;

use super::fight::{age, is_done};
use super::part::strike;
use super::shifted;
use crate::rules::{Cue, Debris, Hbf, Kind, Message, Placing, TILE, World, layers};

/// The entry of a boss's shot in the registry.
pub(crate) const KIND: Kind = Kind {
    size: ivec2(10, 10),
    placing: Placing::Never,
    layer: layers::HAZARD,
    depth: 72,
    shadow: false,
    ..Kind::new("boss_shot", HELP, |thing, world| world.spawn(thing.sprite(), ()))
};

const HELP: &str =
    "A wave of sand, a stone, slag or a burr from a boss, or the mark where one will land.";

/// In pixels a tick.
const WAVE_SPEED: f32 = 2.1;
const BURR_SPEED: f32 = 1.6;
/// How long slag is in the air, and the most that anything else lasts.
const SLAG_FLIGHT: u32 = 66;
const LIFE: u32 = 220;
const SLAG_WEIGHT: Weight = Weight { pull: 0.2, top_speed: 16.0 };
/// A floor or a ceiling is looked for within this many pixels.
const REACH: i32 = 13 * TILE;

const SHATTER: Cue = Cue::sound("boss_shatter").effect("puff").debris(Debris::Chips).shake(1.0);
const SPLASH: Cue = Cue::sound("boss_shatter").effect("hit").debris(Debris::Sparks).shake(1.0);
const FADE: Cue = Cue::SILENT.effect("puff");

#[derive(Clone, Copy, PartialEq, Serialize)]
enum Shot {
    Wave,
    /// A stone that is still in the ceiling.
    Loose,
    Stone,
    Slag,
    Burr,
    /// It lasts for so many ticks, or until what it belongs to is gone.
    Mark(u32),
}

/// Sends a wave of sand along the floor from a point on it.
pub(super) fn wave(from: Vec2, way: Facing, boss: SpriteId, world: &mut World) {
    let size = KIND.size.y as f32;
    let place = shifted(Rect::around(from.as_ivec2(), KIND.size), vec2(0.0, -size), &world[boss]);
    if !world.is_solid(place) {
        let id = put(Shot::Wave, "wave", place, boss, world);
        world[id].facing = way;
    }
}

/// Shakes a stone loose over a point that is so many pixels along from the hero.
pub(super) fn stone(aside: f32, boss: SpriteId, world: &mut World) {
    let Some(spot) = floor_by_hero(aside, boss, world) else { return };
    let up = world[boss].to_screen(Dir::Up);
    let height = world.first_solid(spot, up, REACH).map_or(REACH, |ceiling| ceiling.distance);
    let id = put(Shot::Loose, "loose", spot.moved(up.vec() * height), boss, world);
    mark(spot, LIFE, id, world);
}

/// Lobs slag over everything, onto the floor so many pixels along from the hero.
pub(super) fn slag(from: Vec2, aside: f32, boss: SpriteId, world: &mut World) {
    let Some(spot) = floor_by_hero(aside, boss, world) else { return };
    let id = put(Shot::Slag, "slag", Rect::around(from.as_ivec2(), KIND.size), boss, world);
    let (slag, ticks) = (&mut world[id], SLAG_FLIGHT as f32);
    slag.vel = slag.offset_to(spot) / ticks - vec2(0.0, SLAG_WEIGHT.pull * (ticks + 1.0) / 2.0);
    (slag.weight, slag.ghost) = (SLAG_WEIGHT, true);
    mark(spot, LIFE, id, world);
}

/// Throws a burr along a unit vector on the screen.
pub(super) fn burr(from: Vec2, way: Vec2, boss: SpriteId, world: &mut World) {
    let place = Rect::around(from.as_ivec2(), KIND.size);
    if !world.is_solid(place) {
        let id = put(Shot::Burr, "burr", place, boss, world);
        world.set_gravity(id, Gravity::None);
        world[id].set_screen_vel(way * BURR_SPEED);
    }
}

/// Marks a spot for some ticks, or until `owner` is wounded or gone.
pub(super) fn mark(spot: Rect, ticks: u32, owner: SpriteId, world: &mut World) {
    let id = put(Shot::Mark(ticks), "mark", spot, owner, world);
    world.set_layer(id, layers::APART);
}

/// A shot's box on what the hero would stand on, if he were so many pixels along.
pub(super) fn floor_by_hero(aside: f32, boss: SpriteId, world: &World) -> Option<Rect> {
    let (hero, down) = (world.state.hero, world[boss].down());
    let place = shifted(world[hero].rect(), vec2(aside, 0.0), &world[boss]);
    let floor = world.fits(hero, place).then(|| world.probe_from(hero, place, down, REACH))??;
    Some(place.moved(down.vec() * floor.distance).stand(KIND.size, down))
}

fn put(shot: Shot, tag: &str, place: Rect, owner: SpriteId, world: &mut World) -> SpriteId {
    let id = world.spawn(KIND.sprite(place, world[owner].down()), shot);
    world.observe(id, owner);
    world.animate(id, tag);
    id
}

impl Behaviour<Hbf> for Shot {
    fn update(&mut self, me: SpriteId, world: &mut World) {
        let age = age(me, world).0;
        let is_met = |layer| {
            let mut others = world.sprites_at(world[me].rect(), layer);
            others.any(|id| world[id].surface == Surface::Solid)
        };
        let (is_barred, is_shot) = (is_met(layers::SOLID), is_met(layers::ARROW));
        let end = match *self {
            Self::Wave => (is_barred || world.walk(me, WAVE_SPEED).hit_wall()).then_some(&FADE),
            Self::Loose if is_done(me, None, world) => {
                *self = Self::Stone;
                return world.animate(me, "stone");
            }
            Self::Loose => None,
            Self::Stone => world.fall(me).floor.map(|_| &SHATTER),
            Self::Slag => {
                world.fall(me);
                (age >= SLAG_FLIGHT).then_some(&SPLASH)
            }
            Self::Burr => {
                (is_barred || is_shot || world.travel(me).obstacle().is_some()).then_some(&FADE)
            }
            Self::Mark(ticks) => (age >= ticks).then_some(&Cue::SILENT),
        };
        if let Some(cue) = end.or((age >= LIFE).then_some(&FADE)) {
            cue.give(me, world);
            world.kill(me);
        }
    }

    fn notice(&mut self, me: SpriteId, notice: Notice<Message>, world: &mut World) {
        if matches!(notice, Notice::Report(..) | Notice::Died(_)) {
            if !matches!(self, Self::Mark(_)) {
                FADE.give(me, world);
            }
            world.kill(me);
        }
    }

    fn hit(&mut self, _me: SpriteId, blow: Strike, world: &mut World) {
        strike(blow, world);
    }
}
