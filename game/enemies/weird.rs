//! The weird takes hold of the nearest wall, and crawls along it and round every corner.
//!
//! While it holds on, its sprite's gravity points at what it holds.

use bb_engine::prelude::*;
use serde::Serialize;

use super::ai::{at_edge, is_boxed_in, is_perched};
use crate::rules::{EnemyType, Hbf, Kind, Message, Property, TILE, Thing, World, per_tick};

/// The weird's entry in the registry.
pub(crate) const KIND: Kind = Kind {
    size: ivec2(12, 12),
    clings: true,
    properties: &[SPEED.spec],
    ..Kind::new("weird", HELP, spawn).enemy(EnemyType::Organic)
};

const HELP: &str = "Takes hold of the nearest wall, floor or ceiling, and crawls round corners. A gravity zone shakes it off.";
const SPEED: Property<f32> = Property::number("speed", 2.5, [0.5, 9.0], "In tiles a second.");

/// It goes this many times as fast while its middle hangs over a corner, so it is not seen to float.
const SCUTTLE: f32 = 2.5;

#[derive(Clone, Serialize)]
struct Weird {
    speed: f32,
    /// The way it falls when it has nothing to hold.
    pull: Gravity,
    attached: bool,
    /// The part of a pixel that it has yet to crawl.
    owed: f32,
}

fn spawn(thing: &Thing, world: &mut World) -> SpriteId {
    let (sprite, speed) = (thing.sprite().playing("crawl"), per_tick(thing.get(SPEED)));
    let pull = sprite.gravity();
    world.spawn(sprite, Weird { speed, pull, attached: false, owed: 0.0 })
}

impl Behaviour<Hbf> for Weird {
    fn update(&mut self, me: SpriteId, world: &mut World) {
        // This waits for the first tick, when the carriers that were placed after it are there too.
        if !std::mem::replace(&mut self.attached, true) {
            attach(me, world);
        }
        if !world[me].on_ground() {
            world.set_gravity(me, self.pull);
            world.fall(me);
            return world[me].play("fall");
        }
        let rests = is_boxed_in(me, world)
            || !has_sides(world[me].ground()) && is_perched(me, world) && !has_a_wall(me, world);
        let (rect, down) = (world[me].rect(), world[me].down());
        let overhangs = world.probe_from(me, rect.grown(-5), down, TILE).is_none();
        self.owed += self.speed * if overhangs { SCUTTLE } else { 1.0 } * f32::from(!rests);
        step(me, 0.0, world);
        while self.owed >= 1.0 && world[me].on_ground() {
            self.owed -= 1.0;
            crawl(me, world);
        }
        let weird = &mut world[me];
        weird.vel.x = weird.facing.sign() * self.speed * f32::from(!rests);
        weird.play(if rests { "idle" } else { "crawl" });
    }

    fn notice(&mut self, me: SpriteId, notice: Notice<Message>, world: &mut World) {
        if let Notice::Message(Message::Pulled(pull)) = notice
            && std::mem::replace(&mut self.pull, pull) != pull
            && pull != Gravity::None
        {
            world.set_gravity(me, pull);
        }
    }
}

fn attach(me: SpriteId, world: &mut World) {
    let (rect, bounds) = (world[me].rect(), world.tiles.bounds());
    // The walls at the sides of the map are not seen, so they are not held.
    let wall =
        |dir| Some((dir, world.probe(me, dir, bounds.front(dir) - rect.front(dir))?.distance));
    let walls = (0..4).filter_map(|turn| wall(world[me].down().turned(turn)));
    if let Some((dir, distance)) = walls.min_by_key(|wall| wall.1) {
        world.move_by(me, dir.vec() * distance);
        world.set_gravity(me, dir.into());
        step(me, 0.0, world);
    }
}

/// Whether it can crawl from this onto its side. A ledge, a ladder and a carrier have only a top.
fn has_sides(obstacle: Option<Obstacle>) -> bool {
    obstacle == Some(Obstacle::Terrain)
        || matches!(obstacle, Some(Obstacle::Tile(shape)) if shape.has_solid())
}

/// Whether there is a wall to climb beside a perch that keeps still.
fn has_a_wall(me: SpriteId, world: &World) -> bool {
    let wall = |side| world.probe(me, world[me].to_screen(side), TILE / 2).map(|hit| hit.obstacle);
    world.carrier_vel(me) == Vec2::ZERO
        && [Dir::Left, Dir::Right].map(wall).into_iter().any(has_sides)
}

fn crawl(me: SpriteId, world: &mut World) {
    let (ahead, rect) = (world[me].ahead(), world[me].rect());
    let leaves_map = rect.front(ahead) >= world.tiles.bounds().front(ahead);
    if leaves_map || !has_sides(world[me].ground()) && at_edge(me, world) {
        return world[me].turn_round();
    }
    match step(me, 1.0, world) {
        Moved { wall: Some(Obstacle::Sprite(_)), .. } => world[me].turn_round(),
        Moved { wall: Some(_), .. } => {
            world.set_gravity(me, ahead.into());
            step(me, 0.0, world);
        }
        Moved { floor: None, .. } => {
            world.set_gravity(me, ahead.opposite().into());
            step(me, 1.0, world);
        }
        _ => {}
    }
}

/// Goes whole pixels ahead without falling, and learns what it then holds.
fn step(me: SpriteId, pixels: f32, world: &mut World) -> Moved {
    world[me].vel = vec2(world[me].facing.sign() * pixels, 0.0);
    world.travel(me)
}
