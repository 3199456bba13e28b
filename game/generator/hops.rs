//! A row of footholds over a pit. No gap or step is more than the hero can jump, either way.

use std::ops::Range;

use bb_engine::prelude::*;

use super::canvas::{Backing, LADDER, ROCK};
use super::monsters::Home;
use super::pen::{Bed, HEADROOM, Pen};

/// From these heats on there are spikes to jump over, and spikes to keep under with a short press.
const THORNY: i32 = 6;
pub(crate) const CRAMPED: i32 = 8;
/// The gap that is jumped under a spike.
const CRAMPED_GAP: i32 = 4;
/// A rise over one row of footholds, in tiles.
const STEEP: i32 = 6;

/// What is jumped from.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Hop {
    Block,
    /// A block on which a kind hides and shows.
    Hearth(&'static str),
    Spring,
    Bubble,
    TrapDoor,
    Crumble,
    /// A block that is wide enough to wait on, in a wind that gusts over the whole row.
    Gust,
    Lift,
    Ladder,
    /// Solid once the hero has jumped through the switch before it, so it leads only one way.
    Colour,
    /// A block with a black hole before it.
    Orbit,
}

#[derive(Clone, Copy)]
struct Foothold {
    hop: Hop,
    /// The gap before it, and the most that it may differ in height from the last.
    gap: i32,
    step: i32,
    x: i32,
    y: i32,
    width: i32,
}

impl Hop {
    fn width(self, pen: &Pen) -> i32 {
        match self {
            Self::Block => pen.scale(4, 0).max(1),
            Self::Hearth(_) | Self::Lift | Self::Orbit => pen.scale(3, 2),
            Self::TrapDoor | Self::Crumble | Self::Colour => pen.scale(4, 1).max(2),
            Self::Gust => pen.scale(4, 3),
            Self::Spring => pen.scale(2, 0).max(1),
            Self::Bubble | Self::Ladder => 1,
        }
    }

    /// The widest gap that it is left by.
    fn reach(self, pen: &Pen) -> i32 {
        match self {
            Self::Block | Self::Hearth(_) | Self::TrapDoor | Self::Crumble | Self::Bubble => {
                pen.scale(2, 5)
            }
            Self::Spring => pen.scale(4, 6),
            Self::Lift | Self::Ladder | Self::Gust => pen.scale(2, 4),
            Self::Colour | Self::Orbit => pen.scale(3, 4),
        }
    }

    /// The most that a jump over a gap to `next` may rise or fall.
    fn step(self, next: Self, gap: i32, pen: &Pen) -> i32 {
        match (self, next, gap) {
            (Self::Spring, Self::Spring, ..=5) | (Self::Bubble, Self::Bubble, ..=4) => 3,
            (_, _, ..=2) => 2,
            (_, _, 3) if pen.heat >= 3 => 2,
            (_, _, 4) if pen.heat >= 6 => 2,
            _ => 1,
        }
    }
}

/// Crosses `width` on footholds of some sorts in turn, and returns the height of the far end,
/// which is as near to `lean` as the jumps allow.
pub(crate) fn cross(pen: &mut Pen, sorts: &[Hop], width: i32, lean: i32) -> i32 {
    let has_holes = sorts.contains(&Hop::Orbit);
    let others = Vec::from_iter(sorts.iter().copied().filter(|&hop| hop != Hop::Orbit));
    let holds = plan(pen, if others.is_empty() { sorts } else { &others }, width, lean);
    let (end, low) = (holds[holds.len() - 1], holds[holds.len() - 1].y.min(0));
    let is_lofty =
        has_holes || sorts.iter().any(|hop| !matches!(hop, Hop::Hearth(_) | Hop::Colour));
    pen.room = if is_lofty { HEADROOM } else { HEADROOM - 2 };
    pen.ground(end.x..width, end.y);

    let has_pillars = pen.backing == Backing::Islands
        || !pen.bed.forgives() && pen.backing != Backing::Air && pen.random.chance(0.65);
    let is_thorny = pen.heat >= THORNY && pen.wish.allows("spike") && !pen.bed.forgives();
    let mut last = Foothold { hop: Hop::Block, x: -1, y: 0, ..holds[0] };
    for (at, &hold) in holds.iter().enumerate() {
        let (is_end, middle) = (at + 1 == holds.len(), hold.x - hold.gap / 2 - 1);
        let is_inner = at > 0 && !is_end;
        if hold.hop == Hop::Colour {
            let hue = pen.next_hue();
            pen.thing(middle, last.y + 3, "color_switch", &hue);
        } else if has_holes && is_inner {
            black_hole(pen, middle, [last, hold], at);
        }
        let is_plain = hold.hop != Hop::Colour && !(has_holes && is_inner);
        if is_plain && is_thorny && hold.gap >= 4 {
            thorns(pen, middle, [last, hold], low, has_pillars);
        } else {
            pen.pit(hold.x - hold.gap..hold.x, low);
        }
        if is_plain && is_inner && !is_thorny {
            pen.turf(middle..middle + 1, last.y.max(hold.y) + 4, Home::Air);
        }
        if !is_end {
            foothold(pen, hold, at, low, has_pillars, is_thorny && !has_holes);
        }
        if at == (holds.len() - 1) / 2 {
            perch(pen, hold, has_holes || is_thorny);
        }
        last = hold;
    }
    if sorts.contains(&Hop::Gust) {
        let top = holds.iter().map(|hold| hold.y).fold(0, i32::max) + 4;
        let (way, speed) = (pen.direction(Dir::Left), pen.scale(2, 4));
        let fields = format!("{way}, speed = {speed}, gust = 1.5, lull = {}", pen.scale(3, 2));
        pen.area(0..width, low..top, "wind", &fields);
    }
    end.y
}

/// The last is the ground at the far end.
fn plan(pen: &mut Pen, sorts: &[Hop], width: i32, lean: i32) -> Vec<Foothold> {
    let (mut holds, mut x, mut last) = (Vec::new(), 0, Hop::Block);
    for &hop in sorts.iter().cycle() {
        let mut reach = last.reach(pen).min(hop.reach(pen));
        // The longest jumps gain too little height for a steep climb.
        if lean.abs() >= STEEP && (last, hop) != (Hop::Spring, Hop::Spring) {
            reach = reach.min(4 + pen.roll(0..3) / 2);
        }
        let mut gap = (reach - i32::from(pen.random.chance(0.3))).max(reach.min(3));
        let mut hold = Foothold { hop, gap, step: 0, x: x + gap, y: 0, width: hop.width(pen) };
        let is_end = hold.x + hold.width + 2 > width;
        if is_end {
            gap = last.reach(pen).min(Hop::Block.reach(pen)).min(width - x);
            hold = Foothold { hop: Hop::Block, gap, x: x + gap, ..hold };
        }
        hold.step = last.step(hold.hop, gap, pen);
        let is_firm =
            |hop| matches!(hop, Hop::Block | Hop::TrapDoor | Hop::Crumble | Hop::Hearth(_));
        let is_cramped = pen.heat >= CRAMPED && holds.len() % 3 == 1 && gap >= CRAMPED_GAP;
        if is_cramped && is_firm(last) && is_firm(hold.hop) {
            hold = Foothold { gap: CRAMPED_GAP, step: 0, x: x + CRAMPED_GAP, ..hold };
        }
        holds.push(hold);
        if is_end {
            break;
        }
        (x, last) = (hold.x + hold.width, hop);
    }

    let mut left: i32 = holds.iter().map(|hold| hold.step).sum();
    let (rise, mut y) = (lean.clamp(-left, left), 0);
    for hold in &mut holds {
        left -= hold.step;
        let wish = rise * hold.x / width + pen.roll(0..3);
        y = wish.clamp((y - hold.step).max(rise - left), (y + hold.step).min(rise + left));
        hold.y = y;
    }
    holds
}

fn foothold(
    pen: &mut Pen,
    hold: Foothold,
    at: usize,
    low: i32,
    has_pillars: bool,
    is_thorny: bool,
) {
    let Foothold { hop, x, y, width, .. } = hold;
    let xs = x..x + width;
    let stands = matches!(hop, Hop::Block | Hop::Hearth(_) | Hop::Spring | Hop::Orbit | Hop::Gust);
    if stands && has_pillars {
        pen.ground(xs.clone(), y);
    } else {
        pen.pit(xs.clone(), low);
        if stands && pen.bed.forgives() {
            pen.ledge(xs.clone(), y);
        } else if stands {
            pen.fill(xs.clone(), y - 1..y, ROCK);
        }
    }
    match hop {
        Hop::Block | Hop::Orbit | Hop::Gust => {}
        Hop::Hearth(kind) => {
            let hidden = pen.scale(25, 12) as f32 / 10.0;
            let fields = format!("out = 1, hidden = {hidden}, delay = {}", at as f32 * 0.75);
            xs.for_each(|x| pen.thing(x, y, kind, &fields));
        }
        Hop::Spring => xs.for_each(|x| pen.thing(x, y, "spring", "")),
        Hop::Bubble => {
            pen.thing(x, y - 1, "bubble", "lifetime = 2");
            if is_thorny {
                pen.put(x, y + 6, ROCK);
                pen.spike(x, y + 5, Dir::Up);
            }
        }
        Hop::TrapDoor => {
            let shut = pen.scale(35, 14) as f32 / 10.0;
            let fields = format!("shut = {shut}, wave = 0, delay = {}", at as f32 * 0.75);
            xs.for_each(|x| pen.thing(x, y - 1, "trap_door", &fields));
        }
        Hop::Crumble => crumble(pen, xs, y),
        Hop::Lift => {
            let (way, from) =
                if at.is_multiple_of(2) { (Dir::Up, y - 1) } else { (Dir::Down, y + 2) };
            let (way, speed) = (pen.direction(way), pen.scale(2, 4));
            let fields = format!("{way}, range = 3, width = {width}, speed = {speed}");
            pen.thing(x + (width - 1) / 2, from, "platform", &fields);
        }
        Hop::Ladder => {
            pen.fill(xs, y - 2..y + 2, LADDER);
            if is_thorny {
                pen.put(x, y + 3, ROCK);
                pen.spike(x, y + 2, Dir::Up);
            }
        }
        Hop::Colour => {
            let hue = pen.hue();
            xs.for_each(|x| pen.thing(x, y - 1, "color_block", &hue));
        }
    }
}

/// Crumbling blocks on which things stand at `y`. They always come back.
pub(crate) fn crumble(pen: &mut Pen, xs: Range<i32>, y: i32) {
    let fields = format!("hold = {}, gone = 2", pen.scale(12, 4) as f32 / 10.0);
    xs.for_each(|x| pen.thing(x, y - 1, "crumble", &fields));
}

/// One over a gap draws a jump out, and one in it cuts it short.
fn black_hole(pen: &mut Pen, x: i32, ends: [Foothold; 2], at: usize) {
    let (low, high) = (ends[0].y.min(ends[1].y), ends[0].y.max(ends[1].y));
    let is_firm = ends.iter().all(|end| !matches!(end.hop, Hop::Bubble | Hop::Ladder));
    let is_sprung = ends.iter().any(|end| end.hop == Hop::Spring);
    if is_sprung || is_firm && at % 2 == 1 && !pen.bed.forgives() {
        let y = if pen.bed.forgives() { low + 1 } else { low - 1 };
        pen.thing(x, y, "black_hole", "reach = 3");
    } else {
        pen.thing(x, high + pen.scale(7, 5), "black_hole", "reach = 4");
    }
}

/// Spikes in a gap: a hanging one that asks for a low jump, or a post that asks for a high one.
fn thorns(pen: &mut Pen, x: i32, [from, to]: [Foothold; 2], low: i32, has_pillars: bool) {
    let hangs = to.step == 0;
    let lift = if (from.hop, to.hop) == (Hop::Spring, Hop::Spring) { 3 } else { 1 };
    let y = from.y.min(to.y) + lift;
    pen.pit(to.x - to.gap..x, low);
    pen.pit(x + 1..to.x, low);
    if has_pillars && !hangs && pen.bed != Bed::Void {
        pen.ground(x..x + 1, y);
    } else {
        pen.pit(x..x + 1, low);
    }
    if hangs {
        pen.fill(x..x + 2, to.y + 4..to.y + 6, ROCK);
        (x..x + 2).for_each(|x| pen.spike(x, to.y + 3, Dir::Up));
    } else {
        pen.put(x, y - 1, ROCK);
        pen.spike(x, y, Dir::Down);
    }
}

/// A prize takes a higher line than the way across does.
fn perch(pen: &mut Pen, Foothold { hop, x, y, width, .. }: Foothold, is_crowded: bool) {
    match hop {
        Hop::Block if !is_crowded => pen.perch(x + width + 1, y + 6, Some((x + width - 1, y + 3))),
        Hop::Spring => pen.perch(x - 1, y + 7, None),
        Hop::Bubble if !is_crowded => pen.perch(x + 1, y + 7, None),
        Hop::Bubble => pen.perch(x, y + 3, None),
        Hop::Lift if !is_crowded => pen.perch(x, y + 6, None),
        Hop::Ladder if is_crowded => pen.perch(x + 1, y + 2, None),
        Hop::Ladder => pen.perch(x + 1, y + 5, None),
        _ => pen.perch(x, y + 3, None),
    }
}
