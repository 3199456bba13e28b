//! The bomb is pushed into place and lit, hurts all near it, and digs a round hole in dirt.

mod home;
mod show;

use bb_engine::prelude::*;
use serde::Serialize;

use self::home::Home;
use super::regrowth::waits_to_grow;
use crate::rules::harm::hurt_all;
use crate::rules::{
    Cause, Cue, Hbf, Kind, Message, Property, TILE, Thing, Timing, Windage, World, layers,
};

/// The bomb's entry in the registry.
pub(crate) const KIND: Kind = Kind {
    size: ivec2(12, 12),
    layer: layers::BOMB,
    depth: 48,
    phase: |world, me| {
        world.behaviour::<Bomb>(me).map_or(0, |bomb| (bomb.state == State::Held).into())
    },
    properties: &[FUSE.spec, RADIUS.spec],
    light: show::light,
    paint: Some(show::paint),
    windage: Windage::Light,
    ..Kind::new("bomb", HELP, spawn)
};

const HELP: &str = "The hero can push it and stand on it. An arrow, a laser or a blast lights it. It hurts all near it and digs a round hole in dirt, and a new one appears in its place.";
const FUSE: Property<Ticks> =
    Property::seconds("fuse", 2.0, [0.5, 30.0], "Seconds from being lit to the blast.");
const RADIUS: Property<f32> =
    Property::number("radius", 2.0, [1.0, 6.0], "How far it hurts and digs, in tiles.");

/// The fuse that another's blast leaves it, so that a chain is seen to run.
const CHAIN: Ticks = Ticks(12);
/// How long its blast is shown. It hurts only in the first tick.
const BURST: Ticks = Ticks(20);
/// Nothing meets it meanwhile.
static GROWING: Timing = Timing::length("bomb", "grow");
/// The share of its speed along the floor that it keeps in a tick.
const ROLL: f32 = 0.75;
/// The hero pushes it only if he is no more than this many pixels into it. Once a wall has stopped
/// it he walks through, so it never bars his way, nor follows him as he flees.
const GRIP: i32 = 5;

const IGNITE: Cue = Cue::sound("bomb_light").flash().stretch(0.3);
const LAND: Cue = Cue::sound("land").ground_effect("land").stretch(-0.25);

#[derive(Clone, Serialize)]
struct Bomb {
    fuse: Ticks,
    /// In pixels.
    radius: f32,
    /// Noted in its first tick, when the level has made room for it.
    home: Option<Home>,
    state: State,
}

#[derive(Clone, Copy, PartialEq, Serialize)]
enum State {
    Growing(Ticks),
    /// Afloat in a bubble over the hole that the last one dug.
    Held,
    Loose,
    Lit(Ticks),
    Bursting(Ticks),
}

fn spawn(thing: &Thing, world: &mut World) -> SpriteId {
    let (fuse, radius) = (thing.get(FUSE), thing.get(RADIUS) * TILE as f32);
    let bomb = Bomb { fuse, radius, home: None, state: State::Loose };
    world.spawn(thing.sprite().with_surface(Surface::Landing), bomb)
}

/// What a bomb's blast would reach from where it lies, and the time to that: what is left if it is
/// lit, and its whole fuse if not.
pub(crate) fn coming_blast(world: &World, id: SpriteId) -> Option<(Circle, Ticks)> {
    let bomb = world.behaviour::<Bomb>(id)?;
    Some((bomb.blast(id, world), fuse_left(world, id).unwrap_or(bomb.fuse)))
}

/// The blast that is still to be had of a bomb: from where it lies or, if it `burns` or has burst,
/// from where the next one will appear.
pub(crate) fn next_blast(world: &World, id: SpriteId, burns: bool) -> Option<Circle> {
    let bomb = world.behaviour::<Bomb>(id)?;
    let home = bomb.home.filter(|_| burns || matches!(bomb.state, State::Bursting(_)));
    let centre = home.map_or(world[id].rect(), |home| home.rect).middle();
    Some(Circle { centre, radius: bomb.radius })
}

/// The time to a bomb's blast, if it is lit.
pub(crate) fn fuse_left(world: &World, id: SpriteId) -> Option<Ticks> {
    let State::Lit(left) = world.behaviour::<Bomb>(id)?.state else { return None };
    Some(left)
}

impl Behaviour<Hbf> for Bomb {
    fn update(&mut self, me: SpriteId, world: &mut World) {
        let home = self.home.get_or_insert_with(|| Home::of(me, world));
        if matches!(self.state, State::Growing(_)) && waits_to_grow(me, world) {
            self.state = State::Growing(GROWING.get());
            return;
        }
        if let State::Growing(left) | State::Lit(left) | State::Bursting(left) = &mut self.state {
            left.count_down();
        }
        match self.state {
            State::Growing(Ticks::ZERO) if take_room(me, world) => {
                self.state = if home.is_undermined(me, world) { State::Held } else { State::Loose };
            }
            State::Held if home::is_wanted_below(me, world) => self.let_go(me, world),
            State::Loose if home.calls_back(me, world) => return show::vanish(me, world),
            State::Lit(Ticks::ZERO) => self.explode(me, world),
            State::Bursting(Ticks::ZERO) => _ = world.kill(me),
            State::Loose | State::Lit(_) => roll(me, world),
            State::Growing(_) | State::Held | State::Bursting(_) => {}
        }
        show::act(self, me, world);
    }

    fn touch(&mut self, me: SpriteId, other: SpriteId, world: &mut World) {
        if other != world.state.hero {
            return;
        }
        self.let_go(me, world);
        let (bomb, hero) = (&world[me], &world[other]);
        let Some(way) = Facing::of(bomb.down().to_local(hero.screen_vel()).x) else { return };
        let dir = bomb.to_screen(way.dir());
        let sunk = -hero.rect().gap_to(bomb.rect(), dir);
        if sunk <= GRIP {
            world[me].vel.x = way.sign() * sunk as f32;
        }
    }

    fn notice(&mut self, me: SpriteId, notice: Notice<Message>, world: &mut World) {
        match notice {
            Notice::Boarded(_) => self.let_go(me, world),
            Notice::Message(Message::Hurt(cause)) => match cause {
                Cause::Arrow | Cause::Laser => self.ignite(me, self.fuse, world),
                Cause::Blast | Cause::Burned => self.ignite(me, CHAIN, world),
                _ => show::vanish(me, world),
            },
            _ => {}
        }
    }

    fn crush(&mut self, me: SpriteId, _by: SpriteId, world: &mut World) {
        self.ignite(me, CHAIN, world);
    }

    fn death(&mut self, me: SpriteId, world: &mut World) {
        if let Some(home) = self.home.map(Home::forgetting) {
            let next = Self { home: Some(home), state: State::Growing(GROWING.get()), ..*self };
            let sprite = home.sprite(world[me].look.shadow);
            world.spawn(sprite.on(layers::APART).playing("grow"), next);
        }
    }
}

impl Bomb {
    fn let_go(&mut self, me: SpriteId, world: &mut World) {
        if self.state == State::Held {
            show::POP.give(me, world);
            self.state = State::Loose;
        }
    }

    fn ignite(&mut self, me: SpriteId, fuse: Ticks, world: &mut World) {
        self.let_go(me, world);
        match self.state {
            State::Loose => {
                IGNITE.give(me, world);
                self.state = State::Lit(fuse);
            }
            State::Lit(left) => self.state = State::Lit(left.min(fuse)),
            _ => {}
        }
    }

    fn blast(&self, me: SpriteId, world: &World) -> Circle {
        Circle { centre: world[me].rect().middle(), radius: self.radius }
    }

    fn explode(&mut self, me: SpriteId, world: &mut World) {
        let blast = self.blast(me, world);
        let dug = world.terrain.remove(blast);
        show::explode(me, dug, world);
        world.set_layer(me, layers::APART);
        world.place(me, world[me].rect());
        hurt_all(world, blast, layers::TARGETS | layers::HERO | layers::SOLID, Cause::Blast, me);
        self.state = State::Bursting(BURST);
    }
}

/// Makes a new bomb a body, unless something solid, such as a crate, has taken its place.
fn take_room(me: SpriteId, world: &mut World) -> bool {
    world.set_layer(me, KIND.layer);
    let fits = world.fits(me, world[me].rect());
    if !fits {
        world.set_layer(me, layers::APART);
    }
    fits
}

/// It keeps its speed in the air only for as long as on the ground, so it drops close by an edge.
fn roll(me: SpriteId, world: &mut World) {
    if world.fall(me).landed.is_some_and(|speed| speed > 2.0) {
        LAND.give(me, world);
    }
    let bomb = &mut world[me];
    bomb.vel.x = if bomb.vel.x.abs() < 0.1 { 0.0 } else { bomb.vel.x * ROLL };
}
