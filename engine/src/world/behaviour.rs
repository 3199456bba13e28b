//! What a game and its sprites give the world.

use std::any::TypeId;

use serde::Serialize;

use super::{FrameEvent, SpriteId, Strike, World};
use crate::swarm::SwarmHit;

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
/// the world's clones and, with the name of its type, of its hash. Hooks never nest. One that is set
/// off by another runs as soon as that has returned.
#[expect(unused_variables, reason = "the names document the hooks")]
pub trait Behaviour<G: Game>: Send + Sync + 'static {
    /// Once a tick. A behaviour that leaves this out is not called for it again.
    fn update(&mut self, me: SpriteId, world: &mut World<G>) {
        world.hooks.idler = Some(TypeId::of::<Self>());
    }

    /// Once a tick, after all updates, for each sprite that overlaps this one on a layer it meets.
    fn touch(&mut self, me: SpriteId, other: SpriteId, world: &mut World<G>) {}

    /// Just before the first `touch` of a pair.
    fn touch_begin(&mut self, me: SpriteId, other: SpriteId, world: &mut World<G>) {}

    /// In the first tick in which a pair no longer overlaps. `other` may be dead.
    fn touch_end(&mut self, me: SpriteId, other: SpriteId, world: &mut World<G>) {}

    /// After all updates and before any `touch`, for each member of a swarm that has met this sprite.
    /// Hits are told by the age of the swarm, then of the sprite, and then of the member.
    fn swarm_hit(&mut self, me: SpriteId, hit: SwarmHit, world: &mut World<G>) {}

    /// For each frame of an [animation that is part of play](World::animate), and for its end.
    fn frame(&mut self, me: SpriteId, event: FrameEvent, world: &mut World<G>) {}

    /// After all updates, when a hitbox of this sprite has met another. It is once a swing for each target.
    fn hit(&mut self, me: SpriteId, strike: Strike, world: &mut World<G>) {}

    /// Just after another's `hit`, when this sprite is the target.
    fn hurt(&mut self, me: SpriteId, strike: Strike, world: &mut World<G>) {}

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
