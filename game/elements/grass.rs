//! Grass sways in the wind, and bends as sprites pass.

use bb_engine::prelude::*;
use serde::Serialize;

use crate::rules::{Cue, Hbf, Kind, Thing, World, layers};

/// The grass's entry in the registry.
pub(crate) const KIND: Kind = Kind {
    size: ivec2(14, 10),
    layer: layers::PLANT,
    depth: 26,
    shadow: false,
    ..Kind::new("grass", "A tuft that sways, and bends as things pass. It is only scenery.", spawn)
};

/// How far the wind swings its top, in pixels, and in what time.
const BREEZE: f32 = 1.3;
const GUST: Ticks = Ticks(130);
/// How far a passer-by bends its top, in pixels: for each pixel a tick of his speed, and at most.
const BEND: f32 = 2.5;
const FLATTEST: f32 = 5.0;
/// It is a spring: the share of its bend that pulls it back, and of its swing that it keeps, each tick.
const STIFFNESS: f32 = 0.12;
const SWING_KEPT: f32 = 0.86;
/// A bend or swing of less than this many pixels has died away.
const AT_REST: f32 = 0.05;

const RUSTLE: Cue = Cue::sound("rustle");

/// None of it can change play. All is in pixels toward its own right.
#[derive(Clone, Default, Serialize)]
struct Grass {
    #[serde(skip)]
    pushed_to: f32,
    #[serde(skip)]
    lean: f32,
    #[serde(skip)]
    swing: f32,
}

fn spawn(thing: &Thing, world: &mut World) -> SpriteId {
    let mut sprite = thing.sprite();
    // Each tuft is a little behind its neighbour, so a gust runs along a field.
    sprite.look.age = Ticks((-sprite.rect().min().element_sum()).rem_euclid(GUST.0 as i32) as u32);
    let id = world.spawn(sprite, Grass::default());
    bend(id, 0.0, world);
    id
}

fn bend(me: SpriteId, lean: f32, world: &mut World) {
    // A picture is bent before it is mirrored.
    let lean = lean * world[me].facing.sign();
    world.distort(me, Distortion::Sway { amplitude: BREEZE, period: GUST, lean });
}

impl Behaviour<Hbf> for Grass {
    fn update(&mut self, me: SpriteId, world: &mut World) {
        let strain = std::mem::take(&mut self.pushed_to) - self.lean;
        if strain.abs() + self.swing.abs() > AT_REST {
            self.swing = (self.swing + strain * STIFFNESS) * SWING_KEPT;
            self.lean += self.swing;
            bend(me, self.lean, world);
        }
    }

    fn touch_begin(&mut self, me: SpriteId, other: SpriteId, world: &mut World) {
        if other == world.state.hero {
            RUSTLE.give(me, world);
        }
    }

    /// One who moves drags it along, and one who stands parts it.
    fn touch(&mut self, me: SpriteId, other: SpriteId, world: &mut World) {
        let (tuft, passer) = (&world[me], &world[other]);
        let pace = tuft.down().to_local(passer.screen_vel()).x;
        let away = -tuft.offset_to(passer.rect()).x.signum();
        self.pushed_to = (BEND * if pace == 0.0 { away } else { pace }).clamp(-FLATTEST, FLATTEST);
    }
}
