//! The secret is a zone that looks like ground. The view draws it, and fades it while the hero is in it.

use bb_engine::prelude::*;
use serde::Serialize;

use crate::rules::{Cue, Hbf, Kind, Message, World};

/// The secret's entry in the registry.
pub(crate) const KIND: Kind =
    Kind::new("secret", HELP, |thing, world| world.spawn(thing.sprite(), Secret::default()))
        .unseen();

const HELP: &str = "A zone of any size that looks like ground and hides what is in it. It is not solid, and fades while the hero is in it, with every secret that touches it.";

const FIND: Cue = Cue::jingle("secret").effect("sparkle");

/// None of it can change play.
#[derive(Clone, Default, Serialize)]
struct Secret {
    #[serde(skip)]
    is_found: bool,
}

impl Secret {
    /// Returns whether it is news. All that touch it are found too, so a room chimes only once.
    fn find(&mut self, me: SpriteId, world: &mut World) -> bool {
        let is_news = !std::mem::replace(&mut self.is_found, true);
        if is_news {
            world.each_at(world[me].rect().grown(1), KIND.layer, |world, next| {
                if world.behaviour::<Self>(next).is_some_and(|secret| !secret.is_found) {
                    world.send(next, Message::Opened);
                }
            });
        }
        is_news
    }
}

impl Behaviour<Hbf> for Secret {
    fn touch_begin(&mut self, me: SpriteId, hero: SpriteId, world: &mut World) {
        if self.find(me, world) {
            FIND.give(hero, world);
        }
    }

    fn notice(&mut self, me: SpriteId, notice: Notice<Message>, world: &mut World) {
        if notice == Notice::Message(Message::Opened) {
            self.find(me, world);
        }
    }
}
