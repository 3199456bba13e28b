//! The crate is pushed by walking into it. It falls, stacks, floats and is stood on.

use bb_engine::prelude::*;
use serde::Serialize;

use crate::hero;
use crate::rules::buttons::{DOWN, LEFT, RIGHT, UP};
use crate::rules::{Cause, Cue, Debris, Hbf, Kind, Message, TILE, Thing, World, layers};

/// The crate's entry in the registry. It is narrower than a tile, so it drops into a hole of one.
pub(crate) const KIND: Kind = Kind {
    size: ivec2(TILE - 2, TILE),
    layer: layers::CRATE,
    depth: 44,
    ..Kind::new("crate", HELP, spawn)
};

const HELP: &str = "Pushed by whoever walks into it. It falls, stacks, floats, is stood on, and stops lasers and arrows. It crushes what it falls on, and nothing harms it.";

/// How fast it is pushed on land and by a swimmer, and how fast it bobs up, in pixels a tick.
const PUSH: f32 = 1.0;
const PADDLE: f32 = 0.6;
const RISE: f32 = 0.9;
/// How many pixels of it are under water when it floats.
const DRAFT: i32 = 11;
/// The speed that water gives it in a tick, and the share of its own that water or a drift leaves.
const LIFT: f32 = 0.2;
const DRAG: f32 = 0.8;
/// The ticks from one scrape to the next.
const SCRAPING: u32 = 12;

const SCRAPE: Cue = Cue::sound("crate_push").ground_effect("dust");
const LAND: Cue = Cue::sound("crate_land").ground_effect("land").stretch(-0.15).shake(1.0);
const THUD: Cue = Cue::sound("arrow_hit").debris(Debris::Chips).stretch(0.08);

#[derive(Clone, Serialize)]
struct Crate {
    /// Where its last turn left it.
    #[serde(skip)]
    was: Rect,
}

fn spawn(thing: &Thing, world: &mut World) -> SpriteId {
    let id = world.spawn(thing.sprite(), Crate { was: thing.sprite().rect() });
    world.set_pushable(id, PUSH);
    id
}

impl Behaviour<Hbf> for Crate {
    fn update(&mut self, me: SpriteId, world: &mut World) {
        let body = &world[me];
        let is_pushed = body.rect() != self.was && body.on_ground() && body.carrier().is_none();
        if is_pushed && world.tick().0.is_multiple_of(SCRAPING) {
            SCRAPE.give(me, world);
        }
        if advance(me, world).landed.is_some_and(|speed| speed > 2.0) {
            LAND.give(me, world);
        }
        self.was = world[me].rect();
    }

    fn notice(&mut self, me: SpriteId, notice: Notice<Message>, world: &mut World) {
        match notice {
            Notice::Message(Message::Hurt(Cause::Fell)) => _ = world.kill(me),
            Notice::Message(Message::Hurt(Cause::Arrow)) => THUD.give(me, world),
            _ => {}
        }
    }

    fn crush(&mut self, _me: SpriteId, _by: SpriteId, _world: &mut World) {}
}

fn advance(me: SpriteId, world: &mut World) -> Moved {
    let (sunk, paddled) = (sunk(&world[me], world), paddled(&world[me], world));
    let body = &mut world[me];
    if body.gravity() == Gravity::None {
        body.vel *= DRAG;
        return world.travel(me);
    }
    body.vel.x = match paddled {
        Some(way) if sunk > 0 => way.sign() * PADDLE,
        _ if body.on_ground() => 0.0,
        _ => body.vel.x * DRAG,
    };
    if sunk == 0 {
        // Were it slow to drop, it would be pushed on across a hole.
        if !body.on_ground() && body.vel.y == 0.0 {
            body.vel.y = PUSH;
        }
        return world.fall(me);
    }
    body.vel.y = match sunk - DRAFT {
        0 if body.vel.y.abs() <= RISE => 0.0,
        ..0 => body.vel.y * DRAG + LIFT,
        _ => (body.vel.y * DRAG - LIFT).max(-RISE),
    };
    world.travel(me)
}

/// How many pixels of it, from its foot up, are in water.
fn sunk(body: &Sprite, world: &World) -> i32 {
    let (down, rect) = (body.down(), body.rect());
    let foot = rect.edge(down, 1).centre();
    let is_wet = |at: IVec2| world.tiles.touches_water(Rect::between(at, at + 1));
    (0..KIND.size.y).take_while(|&up| is_wet(foot - down.vec() * up)).count() as i32
}

/// The way that the hero is steering into its side. The engine lets only those who stand push.
fn paddled(body: &Sprite, world: &World) -> Option<Facing> {
    let (hero, input) = (hero::target(world)?.rect(), world.input());
    let way =
        Facing::of(body.down().to_local(vec2(input.axis(LEFT, RIGHT), input.axis(UP, DOWN))).x)?;
    hero.beside(body.to_screen(way.dir()), 2).overlaps(body.rect()).then_some(way)
}
