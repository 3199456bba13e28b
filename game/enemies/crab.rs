//! The crab patrols on land and under water, and its claws stop arrows from the front.

use bb_engine::Weight;
use bb_engine::prelude::*;
use serde::Serialize;

use super::ai::Patrol;
use crate::rules::{EnemyType, Hbf, Kind, Message, Property, Thing, Windage, World, per_tick};

/// The crab's entry in the registry.
pub(crate) const KIND: Kind = Kind {
    size: ivec2(16, 12),
    parries: true,
    windage: Windage::Airborne,
    phase: |world, me| world.behaviour::<Crab>(me).is_some_and(|it| it.braced.is_running()).into(),
    properties: &[SPEED.spec, Patrol::DROPS.spec],
    ..Kind::new("crab", HELP, spawn).enemy(EnemyType::Organic)
};

const HELP: &str = "Patrols on land and under water, and pushes crates. An arrow from the front glances off its claws, and makes it stand still for a second. Shoot it from behind, or stomp it.";
const SPEED: Property<f32> =
    Property::number("speed", 2.0, [0.0, 6.0], "In tiles a second. With 0 it stands guard.");

/// It hides behind its claws for this long after an arrow.
const BRACED: Ticks = Ticks(60);
const SINKING: Weight = Weight { pull: 0.12, top_speed: 1.5 };

#[derive(Clone, Serialize)]
struct Crab {
    /// A guard has none.
    patrol: Option<Patrol>,
    braced: Ticks,
}

fn spawn(thing: &Thing, world: &mut World) -> SpriteId {
    let (mut sprite, speed) = (thing.sprite(), per_tick(thing.get(SPEED)));
    sprite.wet_weight = Some(SINKING);
    let patrol = (speed > 0.0).then(|| Patrol::new(thing, speed));
    world.spawn(sprite, Crab { patrol, braced: Ticks::ZERO })
}

impl Behaviour<Hbf> for Crab {
    fn update(&mut self, me: SpriteId, world: &mut World) {
        self.braced.count_down();
        let braces = self.braced.is_running();
        match &mut self.patrol {
            Some(patrol) if !braces => patrol.advance(me, world),
            _ => world.walk(me, 0.0),
        };
        world[me].play(match &self.patrol {
            _ if braces => "guard",
            Some(patrol) if patrol.is_going() => "walk",
            _ => "idle",
        });
    }

    fn notice(&mut self, _me: SpriteId, notice: Notice<Message>, _world: &mut World) {
        if let Notice::Message(Message::Parried) = notice {
            self.braced = BRACED;
        }
    }
}
