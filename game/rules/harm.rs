//! Who is hurt by what, and how enemies die.

use bb_engine::geom::Area;
use bb_engine::prelude::*;

use super::state::Wounds;
use super::{Cause, Cue, Debris, EnemyType, Message, World, kind_of};

const BLEED: Cue = Cue::sound("splat").effect("blood").shake(1.5).freeze(3).debris(Debris::Blood);
const EXPLODE: Cue =
    Cue::sound("explode").effect("explosion").shake(4.0).freeze(4).debris(Debris::Scrap);
const WOUND: Cue = Cue::sound("hurt").effect("hit").flash().freeze(2);
const DENT: Cue = Cue::sound("clang").effect("hit").flash().freeze(2).debris(Debris::Sparks);
const GLANCE: Cue = Cue::sound("clang").debris(Debris::Sparks);
const SHRUG: Cue = Cue::sound("arrow_hit").effect("dust");

/// The hero's hurt box is this many pixels inside his body on every side.
const HURT_INSET: i32 = 2;

/// The part of the hero that can be hurt.
pub(crate) fn hurt_box(hero: &Sprite) -> Rect {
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
    let wounds = wounds(world, id);
    if wounds.guarded != guarded {
        set_wounds(world, id, Wounds { guarded, ..wounds });
    }
}

/// Counts a wound against a boss.
pub(crate) fn wound(world: &mut World, id: SpriteId) {
    let wounds = wounds(world, id);
    set_wounds(world, id, Wounds { hits: wounds.hits + 1, ..wounds });
}

/// How many more arrows or stomps would kill a living enemy, or wounds end a boss's phase.
pub fn hits_left(world: &World, id: SpriteId) -> i32 {
    kind_of(world, id).hits - wounds(world, id).hits
}

/// Makes it take so many hits to kill an enemy that is unhurt.
pub(super) fn set_strength(world: &mut World, id: SpriteId, hits: i32) {
    let hits = kind_of(world, id).hits - hits;
    world.state.wounds.insert(id, Wounds { hits, guarded: false });
}

fn wounds(world: &World, id: SpriteId) -> Wounds {
    world.state.wounds.get(&id).copied().unwrap_or_default()
}

/// Also forgets the dead, however they died.
fn set_wounds(world: &mut World, id: SpriteId, wounds: Wounds) {
    let mut all = std::mem::take(&mut world.state.wounds);
    all.retain(|&id, _| world.is_alive(id));
    all.insert(id, wounds);
    world.state.wounds = all;
}

/// Hurts a sprite. An enemy takes it by its type, and anything else is told and decides for itself.
pub fn hurt(world: &mut World, id: SpriteId, cause: Cause) {
    let Some(enemy) = enemy_type(world, id) else { return world.send(id, Message::Hurt(cause)) };
    let wounds = wounds(world, id);
    let hits = match (cause, enemy) {
        (Cause::Fell, _) => {
            world.kill(id);
            return;
        }
        (_, EnemyType::Boss) => {
            if cause == Cause::Arrow {
                GLANCE.give(id, world);
            }
            return world.send(id, Message::Hurt(cause));
        }
        (Cause::Arrow, EnemyType::Indestructible) | (Cause::Stomp, EnemyType::Mechanical) => {
            return GLANCE.give(id, world);
        }
        (_, EnemyType::Indestructible) => return,
        (Cause::Arrow | Cause::Stomp, _) if wounds.guarded => {
            return SHRUG.give(id, world);
        }
        (Cause::Arrow | Cause::Stomp, _) => wounds.hits + 1,
        _ => i32::MAX,
    };
    let organic = enemy == EnemyType::Organic;
    if hits >= kind_of(world, id).hits {
        if organic { &BLEED } else { &EXPLODE }.give(id, world);
        world.kill(id);
    } else {
        if organic { &WOUND } else { &DENT }.give(id, world);
        set_wounds(world, id, Wounds { hits, ..wounds });
        world.send(id, Message::Hurt(cause));
    }
}

/// Hits a sprite with an arrow that flies toward `heading`, unless it parries that.
pub(crate) fn shoot(world: &mut World, id: SpriteId, heading: Dir) {
    if kind_of(world, id).parries && world[id].ahead() == heading.opposite() {
        GLANCE.give(id, world);
        world.send(id, Message::Parried);
    } else {
        hurt(world, id, Cause::Arrow);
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
    let reaches = |rect| area.bounds().overlaps(rect) && area.meets(rect);
    world.each_at(area, layers, |world, id| {
        if id != from && (id != world.state.hero || reaches(hurt_box(&world[id]))) {
            hurt(world, id, cause);
        }
    });
}
