//! The buttons that are worth holding where the hero is. Leaving out the rest only saves time.

use bb_engine::prelude::*;

use crate::rules::buttons::{DOWN, JUMP, LEFT, RIGHT, SHOOT, UP};
use crate::rules::{TILE, World, layers};

/// How far an arrow flies, and how far off its line a target is worth a shot, in pixels.
pub(crate) const RANGE: i32 = 18 * TILE;
const AIM: i32 = TILE;
/// Falling slower than this he may just have left a ledge, or be at the top of a jump, in pixels a tick.
const OFF_A_LEDGE: f32 = 2.2;

/// The button that steers him toward a side of his own frame.
pub(crate) fn toward(hero: &Sprite, side: Dir) -> Buttons {
    match hero.to_screen(side) {
        Dir::Left => LEFT,
        Dir::Right => RIGHT,
        Dir::Up => UP,
        Dir::Down => DOWN,
    }
    .into()
}

/// Whether there is anything to shoot at, on one side of him.
fn has_target(world: &World, side: Dir) -> bool {
    let hero = &world[world.state.hero];
    let reach = world.first_solid(hero.rect().grown(-4), hero.to_screen(side), RANGE);
    let line = hero.rect().beside(hero.to_screen(side), reach.map_or(RANGE, |wall| wall.distance));
    world.first_at(line.grown(AIM), layers::TARGETS).is_some()
}

pub(crate) fn choices(world: &World) -> Vec<Buttons> {
    let (me, input) = (world.state.hero, world.input());
    let hero = &world[me];
    let [left, right, up, down] =
        [Dir::Left, Dir::Right, Dir::Up, Dir::Down].map(|side| toward(hero, side));
    let level = [right, left, Buttons::NONE];
    let floats = hero.gravity() == Gravity::None;
    let mut choices = level.to_vec();

    if floats || world.in_water(me) {
        choices.extend([up, down, up | right, up | left, down | right, down | left]);
    } else if world.tiles.touches_ladder(hero.rect().grown(TILE / 2)) {
        choices.extend([up, down, up | right, up | left]);
    }

    let stands = hero.on_ground() || hero.climbing;
    let jump_tells = if input.held(JUMP) {
        !stands && (hero.vel.y < OFF_A_LEDGE || world.in_water(me))
    } else {
        let near_footing = || world.probe(me, hero.down(), TILE).is_some();
        stands || world.in_water(me) || (0.0..OFF_A_LEDGE).contains(&hero.vel.y) || near_footing()
    };
    if jump_tells && !floats {
        choices.extend(level.map(|steer| steer | JUMP));
        let on_rock = hero.ground() == Some(Obstacle::Tile(Shape::Solid));
        if stands && !on_rock {
            choices.push(down | JUMP);
        }
    }

    if !input.held(SHOOT) {
        let shoot = if input.held(JUMP) && !stands { SHOOT | JUMP } else { SHOOT.into() };
        for (side, steer) in [(Dir::Right, right), (Dir::Left, left)] {
            if has_target(world, side) {
                choices.push(shoot | steer);
                choices.extend((hero.facing.dir() == side).then_some(shoot));
            }
        }
    }
    choices
}
