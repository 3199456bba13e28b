//! The cannon stays where it is put, and fires shells to a beat.

use bb_engine::draw::{Colour, Light};
use bb_engine::prelude::*;
use serde::Serialize;

use super::ai::Beat;
use super::shell;
use crate::rules::wiring::NEEDS;
use crate::rules::{
    Cue, Debris, EnemyType, Hbf, Kind, Property, TILE, Thing, Timing, World, layers, per_tick,
};

/// The cannon's entry in the registry.
pub(crate) const KIND: Kind = Kind {
    layer: layers::TURRET,
    hums: true,
    light: |world, me| {
        let warns = matches!(world.behaviour::<Cannon>(me)?.state, State::Warning(_));
        Some(Light::new(Colour::hex(0xff9a48), if warns { 56 } else { 26 }))
    },
    endangers: |world, rect| lines_of_fire(world).any(|line| line.overlaps(rect)),
    phase: |world, me| {
        let warns = |cannon: &Cannon| matches!(cannon.state, State::Warning(_));
        world.behaviour(me).is_some_and(warns).into()
    },
    properties: &[OVERHEAD.spec, EVERY.spec, Beat::DELAY.spec, SPEED.spec, RANGE.spec, NEEDS.spec],
    ..Kind::new("cannon", HELP, spawn).enemy(EnemyType::Mechanical)
};

const HELP: &str = "Stays where it is put, and fires slow shells the way it faces, each after a warning. The hero can bounce on a shell. It kills an enemy, sets off a bomb, works a lever or a switch, breaks a crumbling block, and pops bubbles as it goes.";
const OVERHEAD: Property<bool> =
    Property::flag("overhead", false, "True fires straight away from the side that it stands on.");
const EVERY: Property<Ticks> =
    Property::seconds("every", 2.5, [1.0, 60.0], "Seconds from one shell to the next.");
const SPEED: Property<f32> =
    Property::number("speed", 4.0, [1.0, 12.0], "Of its shells, in tiles a second.");
const RANGE: Property<f32> = Property::number(
    "range",
    30.0,
    [1.0, 200.0],
    "The tiles after which a shell bursts by itself.",
);

/// Its fuse burns for this long before a shot.
const WARNING: Ticks = Ticks(36);
static RECOIL: Timing = Timing::length("cannon", "fire");

const FIZZ: Cue = Cue::sound("cannon_warn");
const BOOM: Cue = Cue::sound("cannon").effect("puff").debris(Debris::Sparks);

#[derive(Clone, Copy, Serialize)]
enum State {
    Loaded,
    Warning(Ticks),
    Recoiling(Ticks),
}

#[derive(Clone, Serialize)]
struct Cannon {
    overhead: bool,
    beat: Beat,
    /// In pixels a tick, and pixels.
    speed: f32,
    range: i32,
    state: State,
}

fn spawn(thing: &Thing, world: &mut World) -> SpriteId {
    let cannon = Cannon {
        overhead: thing.get(OVERHEAD),
        beat: Beat::new(thing, thing.get(EVERY), WARNING),
        speed: per_tick(thing.get(SPEED)),
        range: (thing.get(RANGE) * TILE as f32) as i32,
        state: State::Loaded,
    };
    world.spawn(thing.sprite().playing(cannon.tag()), cannon)
}

/// For each cannon, the box through which its shells fly until rock or dirt stops them.
pub(crate) fn lines_of_fire(world: &World) -> impl Iterator<Item = Rect> {
    world.find_all(KIND.name).filter_map(|id| {
        let cannon = world.behaviour::<Cannon>(id)?;
        let (aim, shell) = (cannon.aim(&world[id]), shell::loaded(&world[id]));
        let wall = world.first_solid(shell, aim, cannon.range);
        Some(shell.beside(aim, wall.map_or(cannon.range, |wall| wall.distance)))
    })
}

impl Cannon {
    fn aim(&self, me: &Sprite) -> Dir {
        if self.overhead { me.down().opposite() } else { me.ahead() }
    }

    fn tag(&self) -> &'static str {
        let tags = match self.state {
            State::Loaded => ["idle", "idle_up"],
            State::Warning(_) => ["warn", "warn_up"],
            State::Recoiling(_) => ["fire", "fire_up"],
        };
        tags[usize::from(self.overhead)]
    }
}

impl Behaviour<Hbf> for Cannon {
    fn update(&mut self, me: SpriteId, world: &mut World) {
        if let State::Warning(left) | State::Recoiling(left) = &mut self.state {
            left.count_down();
        }
        self.state = match self.state {
            _ if !world.state.signals.is_met(me) => State::Loaded,
            _ if self.beat.is_due(world.tick()) => {
                FIZZ.give(me, world);
                State::Warning(WARNING)
            }
            State::Warning(Ticks::ZERO) => {
                let aim = self.aim(&world[me]);
                BOOM.give_at(world[me].rect().beside(aim, TILE / 2).middle(), me, world);
                shell::fire(me, aim, self.speed, self.range, world);
                State::Recoiling(RECOIL.get())
            }
            State::Recoiling(Ticks::ZERO) => State::Loaded,
            state => state,
        };
        world[me].play(self.tag());
    }
}
