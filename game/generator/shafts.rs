//! The ways up from one room to the next. The way down is always to drop past them.

use std::ops::Range;

use bb_engine::prelude::*;

use super::canvas::{AIR, BUBBLE, Canvas, LADDER, LEDGE, SPRING};

/// The width of a room, in tiles.
pub(crate) const ROOM: i32 = 9;
/// Whatever stands at the foot of a shaft stands here, where the lid of a shaft below holds it.
const MIDDLE: i32 = ROOM / 2;
/// The most that one jump and one spring are asked to climb, in tiles.
const JUMP: i32 = 3;
const THROW: i32 = 6;

/// Fits a shaft out.
pub(crate) type Shaft = fn(&mut Well);

/// A pen for a shaft. `x` counts from the side of its lid, and `y` up from the floor below.
pub(crate) struct Well<'a> {
    canvas: &'a mut Canvas,
    /// The left end of the lower room's floor.
    foot: Cell,
    /// From floor to floor. The lid is at `height - 1`.
    height: i32,
    mirrored: bool,
}

impl<'a> Well<'a> {
    /// Digs up from a floor, and leaves a lid at the top with a gap beside it.
    pub(crate) fn dig(canvas: &'a mut Canvas, foot: Cell, height: i32) -> Self {
        let mirrored = canvas.random.chance(0.5);
        let mut well = Self { canvas, foot, height, mirrored };
        well.fill(2..ROOM - 2, 0..height, AIR);
        well.fill(1..ROOM - 1, 0..height - 3, AIR);
        well.fill(2..MIDDLE + 1, height - 1..height, LEDGE);
        well
    }

    fn cell(&self, x: i32, y: i32) -> Cell {
        self.foot.offset(ivec2(if self.mirrored { ROOM - 1 - x } else { x }, -1 - y))
    }

    fn put(&mut self, x: i32, y: i32, symbol: char) {
        let cell = self.cell(x, y);
        self.canvas.cells[cell] = symbol;
    }

    fn fill(&mut self, xs: Range<i32>, ys: Range<i32>, symbol: char) {
        ys.for_each(|y| xs.clone().for_each(|x| self.put(x, y, symbol)));
    }

    /// The heights of the landings that split the climb evenly into steps of at most `step`.
    fn landings(&self, step: i32) -> impl Iterator<Item = i32> + use<> {
        let (height, steps) = (self.height, (self.height + step - 1) / step);
        (1..steps).map(move |at| height * at / steps)
    }
}

/// Two ladders with a landing between them.
pub(crate) fn ladders(well: &mut Well) {
    let landing = well.height / 2;
    well.fill(1..MIDDLE, landing - 1..landing, LEDGE);
    well.fill(MIDDLE..MIDDLE + 1, 0..landing, LADDER);
    well.fill(2..3, landing..well.height, LADDER);
}

/// Ledges from side to side.
pub(crate) fn ledges(well: &mut Well) {
    let landings: Vec<_> = well.landings(JUMP).collect();
    for (from_top, &y) in landings.iter().rev().enumerate() {
        let xs = if from_top % 2 == 0 { MIDDLE + 1..ROOM - 2 } else { 2..MIDDLE };
        well.fill(xs, y - 1..y, LEDGE);
    }
}

/// A spring on the floor, and one on each landing.
pub(crate) fn springs(well: &mut Well) {
    well.put(MIDDLE, 0, SPRING);
    for y in well.landings(THROW) {
        well.fill(1..MIDDLE, y - 1..y, LEDGE);
        well.put(2, y, SPRING);
    }
}

/// A bubble to ride, with a perch on the way that it takes a jump off it to reach.
pub(crate) fn bubble(well: &mut Well) {
    well.put(MIDDLE, 0, BUBBLE);
    let y = well.height / 2 + 1;
    well.put(1, y - 1, LEDGE);
    well.canvas.perches.push(well.cell(1, y));
}

/// A platform that goes up and down.
pub(crate) fn lift(well: &mut Well) {
    let fields = format!("direction = \"up\", speed = 5, pause = 0.8, range = {}", well.height - 1);
    let platform = well.canvas.symbol("platform", &fields);
    well.put(MIDDLE, 0, platform);
}
