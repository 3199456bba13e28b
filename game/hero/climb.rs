//! On ladders.

use bb_engine::prelude::*;

use super::jump::Jump;
use crate::rules::{Cue, World};

/// Across and along the ladder, in pixels a tick.
const SPEED: Vec2 = vec2(1.0, 1.4);
/// He must reach this far past a ladder's edge to hold it, in pixels.
const GRASP: i32 = 3;
/// From one rung to the next.
const RUNG: u32 = 14;

const STEP: Cue = Cue::sound("climb");

/// The middle of his width, as tall as he is: the part that has to be on the ladder.
fn hands(hero: &Sprite) -> Rect {
    let [left, right] = [Dir::Left, Dir::Right].map(|side| hero.to_screen(side));
    let width = hero.rect().turned(hero.down().quarters()).w;
    hero.rect().edge(left, width - GRASP).edge(right, width - 2 * GRASP)
}

/// Takes or leaves a ladder, and returns whether he is on one.
pub fn holds_ladder(me: SpriteId, steer: Vec2, jump: &Jump, world: &mut World) -> bool {
    let hero = &world[me];
    let at_ladder = world.tiles.touches_ladder(hands(hero));
    let rung_below = world.tiles.touches_ladder(hands(hero).beside(hero.down(), 1));
    let over_ladder = hero.ground() == Some(Obstacle::Tile(Shape::Ladder)) && rung_below;
    let holds = if hero.gravity() == Gravity::None {
        false
    } else if hero.climbing {
        // He keeps hold of the top while something draws him back up as fast as he goes down.
        (at_ladder || steer.y > 0.0 && rung_below) && !(hero.on_ground() && steer.y >= 0.0)
    } else if steer.y < 0.0 {
        at_ladder && !jump.is_rising()
    } else {
        steer.y > 0.0 && over_ladder && !jump.is_wanted()
    };
    if hero.climbing && !holds {
        world[me].vel.y = 0.0;
    }
    world[me].climbing = holds;
    holds
}

pub fn climb(me: SpriteId, steer: Vec2, jump: &mut Jump, world: &mut World) {
    (world[me].vel, jump.lift) = (steer * SPEED, Vec2::ZERO);
    if jump.is_wanted() && steer.y > 0.0 {
        jump.spend();
        world[me].climbing = false;
    } else if jump.is_wanted() {
        jump.leap(me, world);
        jump.shape(&mut world[me]);
        world.fall(me);
        return;
    }

    // Drawing him to the ladder's middle lets him through a hole no wider than it.
    let hero = &world[me];
    let reach = hands(hero).union(hands(hero).beside(hero.down(), 1));
    let rungs =
        world.tiles.cells_in(reach).filter(|&cell| world.tiles.get(cell).shape == Shape::Ladder);
    let offsets = rungs.map(|cell| hero.offset_to(world.tiles.cell_rect(cell)).x);
    let nearest = offsets.min_by(|a, b| (a.abs().total_cmp(&b.abs())).then(a.total_cmp(b)));
    if let Some(offset) = nearest.filter(|_| steer.x == 0.0 && steer.y != 0.0) {
        world[me].vel.x = offset.clamp(-SPEED.x, SPEED.x);
    }
    world.travel(me);
    if steer != Vec2::ZERO && world.tick().0.is_multiple_of(RUNG) {
        STEP.give(me, world);
    }
}
