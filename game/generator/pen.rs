//! The pen that all pieces are drawn with. It goes along the level, facing any way in any gravity.
//!
//! `x` counts ahead of it and `y` up, so that things stand at 0 and the floor is at -1.

use std::collections::BTreeMap;
use std::ops::Range;

use bb_engine::Kiss;
use bb_engine::prelude::*;

use super::canvas::{AIR, Backing, Canvas, Perch, ROCK, Turf, WATER, field};
use super::monsters::Home;
use super::wish::{self, Wish};

/// The heat at which every jump is as long, and every foothold as small, as the hero can manage.
pub(crate) const HOTTEST: i32 = 9;
/// No piece is higher than this over its floor, or deeper than this under it.
pub(crate) const HEADROOM: i32 = 10;
pub(crate) const DEPTH: i32 = 4;
/// The headroom for a full jump.
pub(crate) const LOW_ROOM: i32 = 6;
/// The most that a rough ceiling rises over a level one.
pub(crate) const ROUGHNESS: i32 = 2;
/// The depth of lava, whose surface is then a tile under the brink.
const LAVA: i32 = DEPTH - 2;

/// What a missed jump ends in.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Bed {
    /// Nothing: the edge of the map, or the storey below.
    Void,
    Spikes,
    /// Spikes and flames.
    Embers,
    Lava,
    /// From these two he gets out at the lower end.
    Water,
    Ground,
}

impl Bed {
    pub(crate) fn forgives(self) -> bool {
        matches!(self, Self::Water | Self::Ground)
    }
}

pub(crate) struct Pen<'a> {
    pub canvas: Canvas,
    pub wish: &'a Wish,
    pub random: Kiss,
    pub backing: Backing,
    /// How hard the present piece is, up to [`HOTTEST`], and what is in its pits.
    pub heat: i32,
    pub bed: Bed,
    /// The height that the present piece needs.
    pub room: i32,
    /// The signals and colours that have been used so far.
    pub signals: usize,
    pub hues: usize,
    at: Cell,
    ahead: Dir,
    down: Dir,
    /// The height from which each column of the present piece is open.
    floors: BTreeMap<i32, i32>,
    /// The height of the floor in each of its columns that has lava.
    molten: BTreeMap<i32, i32>,
    /// How far the ceiling has wandered up.
    rough: i32,
}

impl<'a> Pen<'a> {
    pub(crate) fn new(wish: &'a Wish, backing: Backing, random: Kiss) -> Self {
        Self {
            canvas: Canvas::default(),
            wish,
            random,
            backing,
            heat: 0,
            bed: Bed::Ground,
            room: LOW_ROOM,
            signals: 0,
            hues: 0,
            at: Cell::default(),
            ahead: Dir::Right,
            down: Dir::Down,
            floors: BTreeMap::new(),
            molten: BTreeMap::new(),
            rough: 0,
        }
    }

    pub(crate) fn cell(&self, x: i32, y: i32) -> Cell {
        self.at.offset(self.ahead.vec() * x - self.down.vec() * y)
    }

    /// Where a direction of the pen's points on the screen. Right is ahead.
    pub(crate) fn screen(&self, local: Dir) -> Dir {
        match local {
            Dir::Right => self.ahead,
            Dir::Left => self.ahead.opposite(),
            Dir::Down => self.down,
            Dir::Up => self.down.opposite(),
        }
    }

    /// The `direction` field for one of the pen's.
    pub(crate) fn direction(&self, local: Dir) -> String {
        field("direction", self.screen(local))
    }

    pub(crate) fn is_upright(&self) -> bool {
        self.down == Dir::Down
    }

    pub(crate) fn roll(&mut self, range: Range<i32>) -> i32 {
        self.random.range(range)
    }

    pub(crate) fn pick<T: Copy>(&mut self, options: &[T]) -> T {
        wish::pick(options, &mut self.random).expect("there is an option")
    }

    /// A measure between that for no heat and that for the most.
    pub(crate) fn scale(&self, easy: i32, hard: i32) -> i32 {
        (easy * (HOTTEST - self.heat) + hard * self.heat + HOTTEST / 2) / HOTTEST
    }

    /// Moves without drawing.
    pub(crate) fn shift(&mut self, x: i32, y: i32) {
        self.at = self.cell(x, y);
    }

    /// Faces the way that it came.
    pub(crate) fn turn_back(&mut self) {
        self.shift(-1, 0);
        self.ahead = self.ahead.opposite();
    }

    /// Makes the wall ahead its floor.
    pub(crate) fn turn_up(&mut self) {
        (self.ahead, self.down) = (self.down.opposite(), self.ahead);
    }

    /// Ends a piece: opens the air over it, and moves to its far end.
    pub(crate) fn advance(&mut self, width: i32, rise: i32) {
        let is_vaulted = self.backing == Backing::Rock && self.room <= HEADROOM;
        for (x, floor) in std::mem::take(&mut self.floors) {
            let (mut room, from_end) = (self.room, x.min(width - 1 - x));
            if is_vaulted && self.wish.style.built {
                room = room.min(LOW_ROOM + (from_end + 1) / 2 * 2);
            } else if is_vaulted {
                self.rough = (self.rough + self.roll(-1..2)).clamp(0, ROUGHNESS);
                room = room.min(LOW_ROOM + from_end) + self.rough;
            }
            for y in floor..rise * (2 * x + 1) / (2 * width) + room {
                self.canvas.underlay(self.cell(x, y), AIR);
            }
        }
        self.pour_lava();
        self.room = LOW_ROOM;
        self.shift(width, rise);
    }

    /// A pit is drawn a stretch at a time, but has one pool.
    fn pour_lava(&mut self) {
        let molten = Vec::from_iter(std::mem::take(&mut self.molten));
        let fields = format!("hot = true, full = true, {}", self.direction(Dir::Up));
        for pool in molten.chunk_by(|a, b| (a.0 + 1, a.1) == *b) {
            let (x, floor) = pool[0];
            self.area(x..x + pool.len() as i32, floor..floor + LAVA, "flood", &fields);
        }
    }

    pub(crate) fn put(&mut self, x: i32, y: i32, symbol: char) {
        self.canvas.set(self.cell(x, y), symbol);
    }

    pub(crate) fn fill(&mut self, xs: Range<i32>, ys: Range<i32>, symbol: char) {
        ys.for_each(|y| xs.clone().for_each(|x| self.put(x, y, symbol)));
    }

    /// Opens some columns from a height up, with no ground under them.
    pub(crate) fn open(&mut self, xs: Range<i32>, y: i32) {
        self.floors.extend(xs.map(|x| (x, y)));
    }

    /// Ground on which things stand at `y`.
    pub(crate) fn ground(&mut self, xs: Range<i32>, y: i32) {
        let bottom = match (self.backing, self.bed) {
            (Backing::Air, Bed::Void) => y - 2,
            (Backing::Air, _) => -DEPTH,
            _ => y - 1,
        };
        self.open(xs.clone(), y);
        self.fill(xs.clone(), bottom..y, ROCK);
        for x in xs {
            let Cell { col, row } = self.cell(x, y - 1);
            self.canvas.ground.insert(col, row);
        }
    }

    /// A gap whose lower end is at `y`.
    pub(crate) fn pit(&mut self, xs: Range<i32>, y: i32) {
        let floor = y + 1 - DEPTH;
        match self.bed {
            Bed::Void => self.open(xs, y),
            Bed::Ground => self.ground(xs, y - 2),
            Bed::Water => {
                self.ground(xs.clone(), floor);
                self.fill(xs, floor..y, WATER);
            }
            Bed::Lava => {
                self.ground(xs.clone(), floor);
                self.molten.extend(xs.map(|x| (x, floor)));
            }
            Bed::Spikes | Bed::Embers => {
                self.ground(xs.clone(), floor);
                for x in xs {
                    // The hero would fit between two flames.
                    let burns = self.bed == Bed::Embers && x % 2 == 0;
                    self.thing(x, floor, if burns { "flame" } else { "spike" }, "hides = false");
                }
            }
        }
    }

    /// Rock from a height up: to the ceiling or, in the open, to more than a jump.
    pub(crate) fn roof(&mut self, xs: Range<i32>, y: i32) {
        let top = match self.backing {
            Backing::Rock => HEADROOM + ROUGHNESS,
            _ => (y + 2).max(LOW_ROOM),
        };
        self.room = self.room.max(top.min(HEADROOM));
        self.fill(xs, y..top, ROCK);
    }

    /// The character for a ledge in the pen's gravity.
    fn ledge_symbol(&mut self) -> char {
        self.canvas.symbol("one_way", &[&field("gravity", self.down)])
    }

    /// A ledge on which things stand at `y`.
    pub(crate) fn ledge(&mut self, xs: Range<i32>, y: i32) {
        let symbol = self.ledge_symbol();
        self.fill(xs, y - 1..y, symbol);
    }

    /// A slope that rises ahead, or falls. The pen is upright.
    pub(crate) fn slope(&mut self, x: i32, y: i32, rises: bool) {
        self.put(x, y, if rises == (self.ahead == Dir::Right) { '/' } else { '\\' });
    }

    /// A thing that stands on the floor, and faces ahead.
    pub(crate) fn thing(&mut self, x: i32, y: i32, kind: &str, fields: &str) {
        self.thing_facing(x, y, kind, fields, Dir::Right);
    }

    pub(crate) fn thing_facing(&mut self, x: i32, y: i32, kind: &str, fields: &str, way: Dir) {
        let turn = [field("gravity", self.down), field("facing", self.screen(way))];
        let symbol = self.canvas.symbol(kind, &[fields, &turn[0], &turn[1]]);
        self.put(x, y, symbol);
    }

    /// A spike that is always out, on the rock to one side of its cell.
    pub(crate) fn spike(&mut self, x: i32, y: i32, side: Dir) {
        let turn = field("gravity", self.screen(side));
        let symbol = self.canvas.symbol("spike", &["hides = false", &turn]);
        self.put(x, y, symbol);
    }

    /// Things of a kind that fills its cell.
    pub(crate) fn zone(&mut self, xs: Range<i32>, ys: Range<i32>, kind: &str, fields: &str) {
        let symbol = self.canvas.symbol(kind, &[fields]);
        self.fill(xs, ys, symbol);
    }

    /// One thing that fills a rectangle, over whatever is drawn there.
    pub(crate) fn area(&mut self, xs: Range<i32>, ys: Range<i32>, kind: &str, fields: &str) {
        let symbol = self.canvas.symbol(kind, &[fields]);
        let corners = [self.cell(xs.start, ys.start), self.cell(xs.end - 1, ys.end - 1)];
        self.canvas.stretch(corners, symbol);
    }

    /// A wind that lifts the hero until he can step off at `height`.
    pub(crate) fn updraft(&mut self, xs: Range<i32>, height: i32) {
        self.area(xs, 0..height + 1, "wind", &format!("{}, speed = 9", self.direction(Dir::Up)));
    }

    /// A signal that is on while the hero is in a rectangle.
    pub(crate) fn presence(&mut self, xs: Range<i32>, ys: Range<i32>) -> String {
        let signal = self.signal();
        self.area(xs, ys, "zone", &format!("sends = {signal}, stays = false"));
        signal
    }

    /// Zones that pull toward a side of the pen's, or with none that take all weight away.
    pub(crate) fn gravity(&mut self, x: i32, ys: Range<i32>, side: Option<Dir>) {
        let pull = side.map_or("direction = \"none\"".into(), |it| self.direction(it));
        self.zone(x..x + 1, ys, "gravity", &pull);
    }

    /// Lets monsters be placed in a row of cells.
    pub(crate) fn turf(&mut self, xs: Range<i32>, y: i32, home: Home) {
        for x in xs {
            // Those that fly do not hang in a row.
            let y = if home == Home::Air { y + self.roll(-1..2) } else { y };
            self.canvas.turf.push(Turf { at: self.cell(x, y), home, down: self.down });
        }
    }

    /// Offers a place for a prize. If it is taken, a ledge is added for the hero to stand at `step`.
    pub(crate) fn perch(&mut self, x: i32, y: i32, step: Option<(i32, i32)>) {
        let step = step.map(|(x, y)| (self.cell(x, y - 1), self.ledge_symbol()));
        self.canvas.perches.push(Perch { at: self.cell(x, y), step });
    }

    /// The colour after that which is solid when the hero comes here, as a field. It is then solid.
    pub(crate) fn next_hue(&mut self) -> String {
        self.hues += 1;
        self.hue()
    }

    pub(crate) fn hue(&self) -> String {
        format!("color = \"{}\"", ["blue", "gold", "violet"][self.hues % 3])
    }

    /// A name that no signal has yet.
    pub(crate) fn signal(&mut self) -> String {
        self.signals += 1;
        format!("\"signal {}\"", self.signals)
    }
}
