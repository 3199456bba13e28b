//! A boss's name, and how much is left of each of his phases.

use bb_engine::draw::{Colour, Pen};
use bb_engine::prelude::*;

use super::SIZE;
use super::lettering::{CENTRED, DANGER, GOLD, HEADING, INK, NIGHT, WHITE};
use crate::bosses::{self, PHASES, Stage, Status};
use crate::rules::World;

/// The box of one phase, the gap to the next, and how far the bar is from the top of the view.
const PHASE: IVec2 = ivec2(48, 8);
const GAP: i32 = 4;
const TOP: i32 = SIZE.y - 13;
/// It slides in and out in this many ticks.
const SLIDE: u32 = 26;
/// The phases that are still to come.
const LATER: Colour = Colour::hex(0xa8173f);
const RIM: Colour = Colour::hex(0xe07f24);

pub(super) fn draw(world: &World, pen: &mut Pen<'_>) {
    let Some(fight) = bosses::under_way(world) else { return };
    let hidden = match fight.stage {
        Stage::Entering => SLIDE.saturating_sub(fight.age.0),
        Stage::Fleeing | Stage::Defeated => fight.age.0.saturating_sub(SLIDE).min(SLIDE + 4),
        _ => 0,
    };
    if fight.stage == Stage::Entering && fight.phases_won == 0 && fight.age.0 > SLIDE {
        pen.text(fight.title, ivec2(SIZE.x / 2, 56), HEADING);
    }
    let width = PHASES * (PHASE.x + GAP) - GAP;
    let corner = ivec2((SIZE.x - width) / 2, TOP + hidden as i32);
    pen.text(fight.title, corner + ivec2(width / 2, -11), CENTRED);
    for phase in 0..PHASES {
        // The bar empties toward the left.
        let at = corner + ivec2((PHASES - 1 - phase) * (PHASE.x + GAP), 0);
        draw_phase(phase, Rect::between(at, at + PHASE), fight, pen);
    }
}

fn draw_phase(phase: i32, frame: Rect, fight: Status, pen: &mut Pen<'_>) {
    let (inside, is_present) = (frame.grown(-1), phase == fight.phases_won);
    pen.rect(frame.grown(1), INK);
    pen.rect(frame, if is_present { GOLD } else { RIM.mixed(NIGHT, 0.5) });
    pen.rect(inside, NIGHT);
    let (hits, left, colour) = match is_present {
        true => (fight.hits, fight.hits_left, DANGER),
        false => (1, i32::from(phase > fight.phases_won), LATER),
    };
    let is_fresh = is_present && fight.stage == Stage::Reeling;
    for hit in 0..left + i32::from(is_fresh) {
        let [from, to] = [hit, hit + 1].map(|it| (inside.w + 1) * it / hits);
        let (colour, gone) =
            if hit == left { (WHITE, fight.age.0 as i32 / 2) } else { (colour, 0) };
        let cell = Rect { x: inside.x + from, w: (to - from - 1 - gone).max(0), ..inside };
        pen.rect(cell, colour);
        pen.rect(cell.edge(Dir::Up, 2), colour.mixed(WHITE, 0.5));
    }
}
