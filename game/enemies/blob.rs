//! The blob creeps to and fro, and jumps out of any pit that traps it.

use bb_engine::prelude::*;
use serde::Serialize;

use super::ai::{at_edge, is_perched, leap_out};
use crate::rules::{Cue, EnemyType, Hbf, Kind, Property, TILE, Thing, Windage, World, per_tick};

/// The blob's entry in the registry.
pub(crate) const KIND: Kind = Kind {
    size: ivec2(12, 9),
    phase: |world, me| world.behaviour::<Blob>(me).map_or(0, |blob| blob.leap.is_some().into()),
    properties: &[SPEED.spec, PIT.spec, DROPS.spec],
    windage: Windage::Airborne,
    ..Kind::new("blob", HELP, spawn).enemy(EnemyType::Organic)
};

const HELP: &str = "Creeps between walls and edges, and jumps out of a pit of any size.";
const SPEED: Property<f32> = Property::number("speed", 2.0, [0.5, 6.0], "In tiles a second.");
const PIT: Property<i32> = Property::whole(
    "pit",
    1000,
    [0, 1000],
    "The widest floor between two walls that is a pit to it, in tiles. With 0 it never jumps.",
);
const DROPS: Property<bool> = Property::flag("drops", false, "True lets it creep off ledges.");

/// It stops for this long when it turns or lands, and for the second before it jumps.
const PAUSE: Ticks = Ticks(14);
const CROUCH: Ticks = Ticks(28);
/// While it is trapped it looks for a way out once in so many ticks.
const LOOK_EVERY: u32 = 4;

const GATHER: Cue = Cue::sound("blob_squelch");
const JUMP: Cue = Cue::sound("enemy_jump").ground_effect("jump").stretch(0.4);
const LAND: Cue = Cue::sound("blob_squelch").stretch(-0.4);

#[derive(Clone, Default, Serialize)]
struct Blob {
    speed: f32,
    widest_pit: i32,
    drops: bool,
    still: Ticks,
    /// Where it last met a wall on its left and its right, unless it has since found an edge.
    walls: [Option<Rect>; 2],
    /// The pace and rising speed of the leap that it is crouching for, or is in.
    leap: Option<Vec2>,
}

fn spawn(thing: &Thing, world: &mut World) -> SpriteId {
    let (speed, widest_pit) = (per_tick(thing.get(SPEED)), thing.get(PIT) * TILE);
    let blob = Blob { speed, widest_pit, drops: thing.get(DROPS), still: PAUSE, ..Blob::default() };
    world.spawn(thing.sprite().playing("creep"), blob)
}

impl Behaviour<Hbf> for Blob {
    fn update(&mut self, me: SpriteId, world: &mut World) {
        if let (true, true, Some(leap)) =
            (self.still.count_down(), world[me].on_ground(), self.leap)
        {
            JUMP.give(me, world);
            world.launch(me, leap.y);
        }
        let drops_straight = world[me].vel.x == 0.0 && world[me].vel.y > 0.0 && self.leap.is_none();
        let rests = self.still.is_running() || drops_straight || is_perched(me, world);
        let pace = self.leap.map_or(self.speed, |leap| leap.x);
        let moved = world.walk(me, if rests { 0.0 } else { pace });
        let floats = world[me].gravity() == Gravity::None;
        if moved.landed.is_some_and(|speed| speed > 2.0 || self.leap.is_some()) {
            LAND.give(me, world);
            (self.leap, self.walls, self.still) = (None, [None; 2], PAUSE);
        } else if floats {
            (self.leap, self.walls) = (None, [None; 2]);
        }
        if (floats || world[me].on_ground()) && self.leap.is_none() && !self.still.is_running() {
            self.feel_the_way(me, rests, moved, world);
        }

        let blob = &mut world[me];
        blob.play(match self.leap {
            _ if !blob.on_ground() && !floats => "jump",
            Some(_) => "crouch",
            None if rests => "idle",
            None => "creep",
        });
    }
}

impl Blob {
    fn feel_the_way(&mut self, me: SpriteId, rests: bool, moved: Moved, world: &mut World) {
        let (rect, facing) = (world[me].rect(), world[me].facing);
        if rests {
            let wall = |side| world.probe(me, world[me].to_screen(side), TILE).map(|_| rect);
            if let walls @ [Some(_), Some(_)] = [Dir::Left, Dir::Right].map(wall) {
                self.walls = walls;
            }
        }
        let looks = moved.hit_wall() || world.tick().0.is_multiple_of(LOOK_EVERY);
        if let Some(above) = self.trapped(me, world).filter(|_| looks) {
            self.leap = leap_out(me, above, world);
            if self.leap.is_none() && rests {
                world[me].turn_round();
                self.leap = leap_out(me, above, world);
                world[me].facing = if self.leap.is_some() { facing.opposite() } else { facing };
            }
        }
        let balks = !rests && !self.drops && at_edge(me, world);
        if self.leap.is_some() {
            GATHER.give(me, world);
            self.still = CROUCH;
        } else if moved.hit_wall() || balks {
            world[me].turn_round();
            self.still = PAUSE;
            // Noting the wall only now has it leave a pit the way it was going when it fell in.
            self.walls[usize::from(facing == Facing::Right)] = Some(rect);
            self.walls = if balks { [None; 2] } else { self.walls };
        }
    }

    /// If it is in a pit, how much higher the floor is at the wall ahead. A ride is no pit, and nor
    /// is a floor that runs from one side of the level to the other.
    fn trapped(&self, me: SpriteId, world: &World) -> Option<i32> {
        let (blob, [Some(left), Some(right)]) = (&world[me], self.walls) else { return None };
        let across = |area: Rect| area.turned(blob.down().quarters()).w;
        let width = across(left.union(right));
        let is_pit = width <= self.widest_pit && width < across(world.tiles.bounds());
        let ahead = if blob.facing == Facing::Right { right } else { left };
        (is_pit && blob.on_ground() && world.carrier_vel(me) == Vec2::ZERO)
            .then(|| (-blob.offset_to(ahead).y as i32).max(0))
    }
}
