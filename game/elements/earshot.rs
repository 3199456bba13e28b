//! Telling what the hero has set off from what works by itself, far from him.

use bb_engine::geom::Area;
use bb_engine::prelude::*;

use super::timer;
use crate::rules::World;

/// Sounds further from the hero than this are dropped, in pixels: a little past the edge of the view.
pub(crate) const EARSHOT: f32 = 320.0;

/// Whether the player should learn what a thing does, however far off it is: it waits for enemies,
/// for a sender that is near him, or for a timer that he started.
pub(crate) fn is_news(world: &World, id: SpriteId) -> bool {
    let is_timer = |id| world.get(id).is_some_and(|sprite| sprite.kind() == timer::KIND.name);
    if is_timer(id) {
        return timer::is_heeded(world, id);
    }
    waits_for(world, id, |it| if is_timer(it) { is_news(world, it) } else { is_near(world, it) })
}

/// Whether a timer that starts now does so for him. One that timers start is clockwork.
pub(super) fn starts_for_hero(world: &World, id: SpriteId) -> bool {
    let is_his = |it| world[it].kind() != timer::KIND.name && is_near(world, it);
    world.state.signals.needs(id).is_empty() || waits_for(world, id, is_his)
}

fn waits_for(world: &World, id: SpriteId, is_his: impl Fn(SpriteId) -> bool) -> bool {
    let signals = &world.state.signals;
    signals.needs(id).iter().any(|need| {
        !signals.foes(need.signal).is_empty()
            || signals.senders(need.signal).iter().any(|&sender| is_his(sender))
    })
}

fn is_near(world: &World, id: SpriteId) -> bool {
    let hero = world[world.state.hero].rect().middle();
    Circle { centre: hero, radius: EARSHOT }.meets(world[id].rect())
}
