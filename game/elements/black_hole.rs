//! The black hole pulls what can move, more strongly when near, and swallows it at its centre.
//!
//! Bodies set their own speed afresh each tick, so it moves them instead, as a current would.

use std::f32::consts::TAU;

use bb_engine::draw::{Colour, Depth, DrawList, Light};
use bb_engine::geom::Area;
use bb_engine::prelude::*;
use serde::Serialize;

use super::current::whole_pixels;
use super::dormant::show_whether_working;
use crate::rules::harm::{enemy_type, hurt};
use crate::rules::wiring::NEEDS;
use crate::rules::{Cause, Cue, EnemyType, Hbf, Kind, Property, TILE, Thing, World, layers};

/// The black hole's entry in the registry.
pub(crate) const KIND: Kind = Kind {
    size: ivec2(12, 12),
    depth: 25,
    shadow: false,
    hums: true,
    light: |world, me| world.state.signals.is_met(me).then_some(Light::new(GLOW, 64)),
    endangers: pulls_at,
    properties: &[REACH.spec, STRENGTH.spec, NEEDS.spec],
    paint: Some(paint),
    ..Kind::new("black_hole", HELP, spawn)
};

const HELP: &str = "Pulls the hero, enemies, balls, bombs, crates, bubbles and arrows, and swallows them at its centre. No shield helps.";
const REACH: Property<f32> =
    Property::number("reach", 5.0, [1.0, 20.0], "The tiles from its centre to its rim.");
const STRENGTH: Property<f32> = Property::number(
    "strength",
    1.0,
    [0.1, 3.0],
    "Multiplies its pull. At 1 a swimmer gets away from all but the inner third.",
);

/// Its pull at the rim and at the centre, in pixels a tick. The hero swims at 1.6 and runs at 2.4.
const RIM_PULL: f32 = 0.25;
const CORE_PULL: f32 = 3.0;
/// A weaker pull than this, in pixels a tick, lifts nobody off the ground.
const PLUCK: f32 = 1.6;
/// The share of the pull by which an arrow's speed changes each tick, and the most that it reaches.
const ARROW_BEND: f32 = 0.3;
const ARROW_TOP_SPEED: f32 = 7.0;
/// What it swallows must reach this many pixels into its box.
const LIP: i32 = 2;

/// Asleep it lies behind whatever shares its place, such as a door or one that is awake.
const ASLEEP_DEPTH: i32 = 3;

const GLOW: Colour = Colour::hex(0xdc9be6);
const TRAIL: Colour = Colour::hex(0x6a3391);
/// The specks that show its reach: how many for each tile of that, and the ticks that each falls.
const MOTES: f32 = 9.0;
const MOTE_FALL: u32 = 110;

const SWALLOW: Cue = Cue::sound("swallow").stretch(0.25);

#[derive(Clone, Serialize)]
struct BlackHole {
    /// In pixels.
    reach: f32,
    strength: f32,
}

fn spawn(thing: &Thing, world: &mut World) -> SpriteId {
    let hole = BlackHole { reach: thing.get(REACH) * TILE as f32, strength: thing.get(STRENGTH) };
    world.spawn(thing.sprite(), hole)
}

/// Whether any black hole reaches a box.
fn pulls_at(world: &World, rect: Rect) -> bool {
    world.find_all(KIND.name).filter(|&id| world.state.signals.is_met(id)).any(|id| {
        let centre = world[id].rect().middle();
        world
            .behaviour(id)
            .is_some_and(|&BlackHole { reach, .. }| Circle { centre, radius: reach }.meets(rect))
    })
}

/// The cells that a black hole reaches, each with its pull there in pixels a tick.
pub(crate) fn field(world: &World, id: SpriteId) -> impl Iterator<Item = (Cell, f32)> {
    let hole = world.behaviour::<BlackHole>(id).filter(|_| world.state.signals.is_met(id));
    hole.into_iter().flat_map(move |hole| {
        let (rect, tiles) = (world[id].rect(), &world.tiles);
        tiles.cells_in(rect.grown(hole.reach as i32)).filter_map(move |cell| {
            let distance = tiles.cell_rect(cell).middle().distance(rect.middle());
            (distance < hole.reach).then(|| (cell, hole.pull(distance)))
        })
    })
}

impl BlackHole {
    /// Its pull so many pixels from its centre, in pixels a tick.
    fn pull(&self, distance: f32) -> f32 {
        let near = (1.0 - distance / self.reach).max(0.0);
        self.strength * (RIM_PULL + (CORE_PULL - RIM_PULL) * near * near)
    }
}

impl Behaviour<Hbf> for BlackHole {
    fn update(&mut self, me: SpriteId, world: &mut World) {
        let works = show_whether_working(me, world);
        world[me].look.depth = if works { KIND.depth } else { ASLEEP_DEPTH };
        if !works {
            return;
        }
        let (core, centre) = (world[me].rect().grown(-LIP), world[me].rect().middle());
        let pulled = layers::BODIES | layers::BUBBLE | layers::ARROW;
        world.each_at(Circle { centre, radius: self.reach }, pulled, |world, prey| {
            if enemy_type(world, prey) == Some(EnemyType::Boss) {
                return;
            }
            let toward = centre - world[prey].rect().middle();
            pull(prey, toward.clamp_length_max(self.pull(toward.length())), world);
            if world[prey].rect().overlaps(core) {
                SWALLOW.give(me, world);
                if prey == world.state.hero {
                    hurt(world, prey, Cause::Swallowed);
                } else {
                    world.kill(prey);
                }
            }
        });
    }
}

fn pull(prey: SpriteId, vel: Vec2, world: &mut World) {
    let sprite = &mut world[prey];
    let (down, mut vel) = (sprite.down(), sprite.down().to_local(vel));
    if sprite.layer() == layers::ARROW {
        sprite.vel = (sprite.vel + vel * ARROW_BEND).clamp_length_max(ARROW_TOP_SPEED);
        return sprite.face(sprite.vel.x);
    }
    if sprite.on_ground() && vel.y <= -PLUCK {
        world.launch(prey, -vel.y);
    } else if sprite.on_ground() {
        vel.y = 0.0;
    }
    world.move_by(prey, down.to_screen(whole_pixels(vel, world.tick())).as_ivec2());
}

fn paint(world: &World, me: SpriteId, list: &mut DrawList) {
    let Some(&BlackHole { reach, .. }) = world.behaviour(me) else { return };
    let is_seen = world[me].rect().grown(reach as i32 + TILE).overlaps(list.view());
    if !is_seen || !world.state.signals.is_met(me) {
        return;
    }
    let (centre, mut pen) = (world[me].rect().middle(), list.world(Depth(KIND.depth - 1)));
    let count = (MOTES * reach) as u32 / TILE as u32;
    for mote in 0..count {
        let fallen = (world.tick().0 + mote * MOTE_FALL / count) % MOTE_FALL;
        let place = |ticks: u32| {
            let share = ticks as f32 / MOTE_FALL as f32;
            // The golden angle spreads any number of them evenly.
            let (sin, cos) = libm::sincosf(TAU * (0.382 * mote as f32 + 0.25 * share * share));
            (centre + vec2(cos, sin) * reach * (1.0 - share * share)).as_ivec2()
        };
        let opacity = (0.3 + fallen as f32 / 30.0).min(0.9);
        let [tail, neck, head] = [7, 2, 0].map(|ago| place(fallen.saturating_sub(ago)));
        // One tone shows against a day sky and the other against a cave.
        pen.line(tail, neck, TRAIL.faded(opacity));
        pen.line(neck, head, GLOW.faded(opacity));
    }
}
