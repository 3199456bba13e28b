//! The checkpoint's flag. What a run keeps at one, and when, is decided in `play`.

use bb_engine::draw::{Colour, Light};
use bb_engine::prelude::*;
use serde::Serialize;

use crate::hero;
use crate::rules::{Cue, Debris, Hbf, Kind, Message, TILE, Timing, World, layers};

/// The checkpoint's entry in the registry.
pub(crate) const KIND: Kind = Kind {
    size: ivec2(12, 24),
    depth: 8,
    light: |world, me| {
        Some(if world.state.checkpoint == Some(me) { GLOW } else { GLOW.strength(0.5) })
    },
    ..Kind::new("checkpoint", HELP, |thing, world| {
        world.spawn(thing.sprite(), Checkpoint::default())
    })
};

const GLOW: Light = Light::new(Colour::hex(0xb0ffe0), 60).strength(1.0);
const HELP: &str = "After a death or a retry the hero stands here, in the flag's gravity unless he was weightless, with the level as it was when he last touched it. Jumping or swimming over it counts too. It is not taken while a hero who came back and did nothing would die within 3 seconds.";
/// It is taken by a hero who passes this far above it, in pixels: more than a jump, and less than a spring.
const REACH: i32 = 4 * TILE;
static RAISING: Timing = Timing::length("checkpoint", "raise");

const SAVE: Cue = Cue::jingle("checkpoint").effect("sparkle").debris(Debris::Sparkles);

#[derive(Clone, Default, Serialize)]
struct Checkpoint {
    /// For how much longer its flag is going up.
    raising: Ticks,
}

impl Behaviour<Hbf> for Checkpoint {
    fn update(&mut self, me: SpriteId, world: &mut World) {
        self.raising.count_down();
        if world.state.checkpoint != Some(me) {
            world[me].play("idle");
        } else if !self.raising.is_running() {
            world[me].play("active");
        }
    }

    fn notice(&mut self, me: SpriteId, notice: Notice<Message>, world: &mut World) {
        if notice == Notice::Message(Message::Raised) {
            self.raising = RAISING.get();
            world[me].replay("raise");
            SAVE.give(me, world);
        }
    }
}

/// The nearest flag that the hero is touching or passing over.
pub(crate) fn reached(world: &World) -> Option<SpriteId> {
    let hero = hero::target(world)?;
    let near = world.sprites_at(hero.rect().grown(REACH), layers::MARKER);
    near.filter(|&id| world[id].kind() == KIND.name)
        .filter(|&id| world[id].rect().overlaps(hero.rect()) || is_over(hero, &world[id], world))
        .min_by_key(|&id| {
            (world[id].rect().centre().distance_squared(hero.rect().centre()), world[id].serial())
        })
}

/// Whether the hero is just above a flag, with nothing between that would hold him. One who falls
/// another way is on a wall or a ceiling, and so on another route.
fn is_over(hero: &Sprite, flag: &Sprite, world: &World) -> bool {
    let (rect, down) = (hero.rect(), flag.down());
    hero.gravity().dir().is_none_or(|his| his == down)
        && rect.overlaps(flag.rect().beside(down.opposite(), REACH))
        && world.probe(world.state.hero, down, rect.gap_to(flag.rect(), down) + 1).is_none()
}

/// Makes a flag the one that is raised, and lets the save be seen and heard.
pub(crate) fn raise(flag: SpriteId, world: &mut World) {
    world.state.checkpoint = Some(flag);
    world.send(flag, Message::Raised);
}
