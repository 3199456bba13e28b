//! What a game and its sprites give the world.

use std::any::Any;

use serde::Serialize;

use super::{SpriteId, World};
use crate::hash::Hasher;

/// A game's shared state, and the types that its sprites speak in. `()` is a game with none.
///
/// `Serialize` is how state enters the state hash, so it must not hold a hash map, whose order
/// differs between platforms.
pub trait Game: Clone + Serialize + Send + Sync + 'static {
    /// What sprites send each other with [`World::send`] and [`World::report`].
    type Message: Clone + Serialize + Send + Sync;
    /// What they [`World::emit`] to be seen or heard.
    type Event: Clone + Send + Sync;

    /// What becomes of a crushed sprite whose behaviour has no [`Behaviour::crush`] of its own.
    fn crush(sprite: SpriteId, world: &mut World<Self>) {
        world.kill(sprite);
    }
}

impl Game for () {
    type Message = ();
    type Event = ();
}

/// What a sprite can be told.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Notice<M> {
    /// A message sent to this sprite.
    Message(M),
    /// A sprite that this one observes reported something.
    Report(SpriteId, M),
    /// A sprite that this one observes, or was riding, has died.
    Died(SpriteId),
    /// Another sprite has landed on this one, or stepped onto it.
    Boarded(SpriteId),
}

/// What a sprite does. Every hook is optional, and gets the whole world to change.
///
/// To be spawned, a behaviour must also derive `Clone` and `serde::Serialize`: its fields are part of
/// the world's clones and its hash. Hooks never nest. One that is set off by another runs as soon as
/// that has returned.
#[expect(unused_variables, reason = "the names document the hooks")]
pub trait Behaviour<G: Game>: Send + Sync + 'static {
    /// Once a tick.
    fn update(&mut self, me: SpriteId, world: &mut World<G>) {}

    /// Once a tick, after all updates, for each sprite that overlaps this one on a layer it meets.
    fn touch(&mut self, me: SpriteId, other: SpriteId, world: &mut World<G>) {}

    /// Just before the first `touch` of a pair.
    fn touch_begin(&mut self, me: SpriteId, other: SpriteId, world: &mut World<G>) {}

    /// In the first tick in which a pair no longer overlaps. `other` may be dead.
    fn touch_end(&mut self, me: SpriteId, other: SpriteId, world: &mut World<G>) {}

    /// For a message, a rider, or news of a sprite that this one observes.
    fn notice(&mut self, me: SpriteId, notice: Notice<G::Message>, world: &mut World<G>) {}

    /// When the solid sprite `by` has pushed this one against something and no nudge could free it.
    /// The solid waits for as long as this sprite stays in its way.
    fn crush(&mut self, me: SpriteId, by: SpriteId, world: &mut World<G>) {
        G::crush(me, world);
    }

    /// After the sprite was killed, before its watchers are told.
    fn death(&mut self, me: SpriteId, world: &mut World<G>) {}
}

impl<G: Game> Behaviour<G> for () {}

/// A behaviour with what the world needs of its concrete type.
pub(super) trait Erased<G: Game>: Behaviour<G> {
    fn boxed(&self) -> Box<dyn Erased<G>>;
    fn add_to(&self, hasher: &mut Hasher);
    fn as_any(&self) -> &dyn Any;
    fn prefetch(&self);
}

impl<G: Game, B: Behaviour<G> + Clone + Serialize> Erased<G> for B {
    fn boxed(&self) -> Box<dyn Erased<G>> {
        Box::new(self.clone())
    }

    fn add_to(&self, hasher: &mut Hasher) {
        hasher.add(self);
    }

    fn as_any(&self) -> &dyn Any {
        self
    }

    fn prefetch(&self) {
        crate::prefetch::prefetch(self);
    }
}

impl<G: Game> Clone for Box<dyn Erased<G>> {
    fn clone(&self) -> Self {
        (**self).boxed()
    }
}
