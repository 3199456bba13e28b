//! Who is hurt by what, and how enemies die.

use bb_engine::geom::Area;
use bb_engine::prelude::*;

use super::{Cause, Cue, Debris, EnemyType, Message, World, kind_of};

const BLEED: Cue = Cue::sound("splat").effect("blood").shake(1.5).freeze(3).debris(Debris::Blood);
const EXPLODE: Cue =
    Cue::sound("explode").effect("explosion").shake(4.0).freeze(4).debris(Debris::Scrap);
const WOUND: Cue = Cue::sound("hurt").effect("hit").flash().freeze(2);
const DENT: Cue = Cue::sound("clang").effect("hit").flash().freeze(2).debris(Debris::Sparks);
const GLANCE: Cue = Cue::sound("clang").debris(Debris::Sparks);
const SHRUG: Cue = Cue::sound("arrow_hit").effect("dust");

/// The variable in which an enemy's hits are counted.
pub(crate) const HITS: &str = "hits";
/// The variable that is 1 while an enemy is on its guard.
const GUARDED: &str = "guarded";

/// The hero's hurt box is this many pixels inside his body on every side.
const HURT_INSET: i32 = 2;

/// The part of the hero that can be hurt.
pub fn hurt_box(hero: &Sprite) -> Rect {
    hero.rect().grown(-HURT_INSET)
}

/// A living sprite's type, if it is an enemy or a hazard.
pub(crate) fn enemy_type(world: &World, id: SpriteId) -> Option<EnemyType> {
    world.is_alive(id).then(|| kind_of(world, id).enemy)?
}

/// Presses a sprite against a wall. An enemy takes that by its type, and anything else is gone.
pub(super) fn crush(world: &mut World, id: SpriteId) {
    match enemy_type(world, id) {
        Some(_) => hurt(world, id, Cause::Crushed),
        None => _ = world.kill(id),
    }
}

/// Makes arrows and stomps do an enemy no harm, or lets them count again.
pub(crate) fn guard(world: &mut World, id: SpriteId, guarded: bool) {
    world.set_variable(id, GUARDED, i32::from(guarded));
}

/// Hurts a sprite. An enemy takes it by its type, and anything else is told and decides for itself.
pub fn hurt(world: &mut World, id: SpriteId, cause: Cause) {
    let Some(enemy) = enemy_type(world, id) else { return world.send(id, Message::Hurt(cause)) };
    let hits = match (cause, enemy) {
        (Cause::Fell, _) => {
            world.kill(id);
            return;
        }
        (Cause::Arrow, EnemyType::Indestructible) | (Cause::Stomp, EnemyType::Mechanical) => {
            return GLANCE.give(id, world);
        }
        (_, EnemyType::Indestructible) => return,
        (Cause::Arrow | Cause::Stomp, _) if world.variable(id, GUARDED) == Some(1) => {
            return SHRUG.give(id, world);
        }
        (Cause::Arrow | Cause::Stomp, _) => world.variable(id, HITS).unwrap_or(0) + 1,
        _ => i32::MAX,
    };
    let organic = enemy == EnemyType::Organic;
    if hits >= kind_of(world, id).hits {
        if organic { &BLEED } else { &EXPLODE }.give(id, world);
        world.kill(id);
    } else {
        if organic { &WOUND } else { &DENT }.give(id, world);
        world.set_variable(id, HITS, hits);
        world.send(id, Message::Hurt(cause));
    }
}

/// Hurts all on `layers` in an area, oldest first, except the one it comes `from`. The hero is hit
/// only in his hurt box.
pub(crate) fn hurt_all(
    world: &mut World,
    area: impl Area,
    layers: Layers,
    cause: Cause,
    from: SpriteId,
) {
    world.each_at(area, layers, |world, id| {
        if id != from && (id != world.state.hero || area.meets(hurt_box(&world[id]))) {
            hurt(world, id, cause);
        }
    });
}
