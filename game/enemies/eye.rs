//! The eye is fixed. It follows the hero with its pupil, and then fires a laser at where he was.

use bb_engine::draw::{Depth, DrawList, Pose};
use bb_engine::prelude::*;
use serde::Serialize;

use super::ai::laser::{GUN_LIGHT, Laser, RANGE, would_hit_hero};
use crate::hero;
use crate::rules::{Cue, EnemyType, Hbf, Kind, Property, TILE, Thing, World, layers};

/// The eye's entry in the registry.
pub(crate) const KIND: Kind = Kind {
    size: ivec2(14, 14),
    layer: layers::TURRET,
    light: |_, _| Some(GUN_LIGHT),
    phase: |world, me| world.behaviour::<Eye>(me).map_or(0, |eye| eye.state.lid() as u8),
    properties: &[RANGE.spec, REST.spec],
    paint: Some(paint),
    ..Kind::new("eye", HELP, spawn).enemy(EnemyType::Mechanical)
};

const HELP: &str = "Stays where it is put. It tracks the hero while it sees him, locks its aim, and fires a laser that kills enemies too.";
const REST: Property<Ticks> =
    Property::seconds("rest", 1.0, [0.25, 60.0], "Seconds that it stays shut after a shot.");

/// It must see him for this long before it locks its aim. While he hides, the count runs back.
const TRACKING: Ticks = Ticks(45);
/// How far the pupil goes from the middle, in pixels.
const PUPIL_TRAVEL: f32 = 3.0;

const SPOT: Cue = Cue::sound("eye_spot").stretch(0.25);

#[derive(Clone, Serialize)]
struct Eye {
    /// In pixels.
    range: f32,
    rest: Ticks,
    /// A unit vector on the screen.
    gaze: Vec2,
    state: State,
}

#[derive(Clone, Copy, Serialize)]
enum State {
    Watching { seen: Ticks },
    Shooting(SpriteId),
    Resting(Ticks),
}

/// A [`State`] without its count.
#[derive(Clone, Copy)]
enum Lid {
    Drowsy,
    Open,
    Charging,
    Shut,
}

impl State {
    fn lid(self) -> Lid {
        match self {
            Self::Watching { seen: Ticks::ZERO } => Lid::Drowsy,
            Self::Watching { .. } => Lid::Open,
            Self::Shooting(_) => Lid::Charging,
            Self::Resting(_) => Lid::Shut,
        }
    }
}

const IDLE: State = State::Watching { seen: Ticks::ZERO };

fn spawn(thing: &Thing, world: &mut World) -> SpriteId {
    let (range, rest) = (thing.get(RANGE) * TILE as f32, thing.get(REST));
    world.spawn(thing.sprite(), Eye { range, rest, gaze: Vec2::X, state: IDLE })
}

impl Behaviour<Hbf> for Eye {
    fn update(&mut self, me: SpriteId, world: &mut World) {
        self.state = match self.state {
            State::Watching { seen } => self.watch(me, seen, world),
            State::Shooting(shot) if world.is_alive(shot) => self.state,
            State::Shooting(_) => State::Resting(self.rest),
            State::Resting(Ticks(..=1)) => IDLE,
            State::Resting(Ticks(left)) => State::Resting(Ticks(left - 1)),
        };
        world[me].play(match self.state.lid() {
            Lid::Drowsy => "idle",
            Lid::Open => "open",
            Lid::Charging => "charge",
            Lid::Shut => "shut",
        });
    }
}

impl Eye {
    fn watch(&mut self, me: SpriteId, mut seen: Ticks, world: &mut World) -> State {
        let middle = world[me].rect().middle();
        let toward = |hero: &Sprite| (hero.rect().middle() - middle).try_normalize();
        let gaze = hero::target(world).and_then(toward);
        if let Some(gaze) = gaze.filter(|&gaze| would_hit_hero(middle, gaze * self.range, world)) {
            if !seen.is_running() {
                SPOT.give(me, world);
            }
            self.gaze = gaze;
            seen.count_up();
        } else {
            seen.count_down();
        }
        if seen < TRACKING {
            return State::Watching { seen };
        }
        State::Shooting(Laser::charge(me, middle + self.gaze * PUPIL_TRAVEL, self.gaze, world))
    }
}

fn paint(world: &World, me: SpriteId, list: &mut DrawList) {
    let Some(eye) = world.behaviour::<Eye>(me) else { return };
    let tag = match eye.state.lid() {
        Lid::Open => "pupil",
        Lid::Charging => "pupil_hot",
        Lid::Drowsy | Lid::Shut => return,
    };
    let picture = list.sheets.picture(&world[me].look.sheet, tag, world[me].look.age);
    let pupil = Pose::standing(picture, world[me].rect(), world[me].down());
    list.world(Depth(KIND.depth + 1))
        .sprite(pupil.moved((eye.gaze * PUPIL_TRAVEL).round().as_ivec2()));
}
