//! The shape of a level: rooms on a lattice, which of them are joined, and what each is for.
//!
//! A cell of the plan with an even column and row is a room. One between two rooms is a passage if
//! they are side by side, and a shaft if one is above the other.

use bb_engine::Kiss;
use bb_engine::prelude::*;

/// Rooms across and down, from the smallest level to the largest.
const SHAPES: [(i32, i32); 7] = [(4, 2), (2, 4), (3, 3), (5, 2), (3, 4), (6, 2), (4, 3)];
/// A sentence picks among this many shapes, and moves one up the list for each so many characters.
const SHAPE_CHOICE: i32 = 4;
const CHARACTERS_A_SHAPE: usize = 8;
/// How much likelier a passage is than a shaft.
const SIDEWAYS: u8 = 6;
/// Of this many mazes, that with the best walk is kept.
const MAZES: u32 = 8;
/// A level with fewer passages than this is too thin.
const PASSAGES: usize = 4;
/// The walk has a checkpoint in every so many rooms.
const CHECKPOINT_EVERY: usize = 3;

pub(crate) struct Plan {
    pub open: Grid<bool>,
    pub start: Cell,
    pub key: Cell,
    pub door: Cell,
}

pub(crate) fn is_room(cell: Cell) -> bool {
    cell.col % 2 == 0 && cell.row % 2 == 0
}

impl Plan {
    pub(crate) fn new(characters: usize, random: &mut Kiss) -> Self {
        let smallest = (characters / CHARACTERS_A_SHAPE).min(SHAPES.len() - SHAPE_CHOICE as usize);
        let (cols, rows) = SHAPES[smallest + random.range(0..SHAPE_CHOICE) as usize];
        let size = GridSize { cols: 2 * cols - 1, rows: 2 * rows - 1 };
        let plans = (0..MAZES).map(|_| Self::furnish(maze(size, random), random));
        plans.max_by_key(Self::merit).expect("there is a maze")
    }

    /// The start and the door are as far apart as the flood can put them, and the key is as far
    /// from the way between them.
    fn furnish(open: Grid<bool>, random: &mut Kiss) -> Self {
        let furthest = |from: Vec<Cell>| {
            let steps = open.flood(from);
            let rooms = steps.iter().filter(|(cell, _)| is_room(*cell));
            rooms.max_by_key(|(_, steps)| **steps).expect("there is a room").0
        };
        let start = furthest(open.pick(random).into_iter().collect());
        let door = furthest(vec![start]);
        let way = open.route(start, door, Moves::Four).cells;
        let aside = furthest(way.clone());
        let key = if way.contains(&aside) { way[way.len() / 4 * 2] } else { aside };
        Self { open, start, key, door }
    }

    /// Enough passages count most, then a key that is off the way, then a dead end for a gem, and
    /// then the passages on the walk.
    fn merit(&self) -> (bool, bool, bool, usize) {
        let is_passage = |cell: &Cell| cell.col % 2 == 1 && self.is_open(*cell);
        (
            self.open.size().cells().filter(is_passage).count() >= PASSAGES,
            self.is_dead_end(self.key),
            self.spare_dead_ends().next().is_some(),
            self.walk().filter(is_passage).count(),
        )
    }

    /// From the start, which is left out, to the key and on to the door.
    fn walk(&self) -> impl Iterator<Item = Cell> {
        let leg = |from, to| self.open.route(from, to, Moves::Four).cells.into_iter().skip(1);
        leg(self.start, self.key).chain(leg(self.key, self.door))
    }

    pub(crate) fn is_open(&self, cell: Cell) -> bool {
        self.open.get(cell) == Some(&true)
    }

    fn is_dead_end(&self, cell: Cell) -> bool {
        let ways = Dir::ALL.into_iter().filter(|&dir| self.is_open(cell.step(dir)));
        is_room(cell) && self.is_open(cell) && ways.count() == 1
    }

    /// The dead ends that hold neither the start, the key nor the door.
    pub(crate) fn spare_dead_ends(&self) -> impl Iterator<Item = Cell> {
        let spare = |cell: &Cell| ![self.start, self.key, self.door].contains(cell);
        self.open.size().cells().filter(|&cell| self.is_dead_end(cell)).filter(spare)
    }

    /// Rooms at even steps along the walk.
    pub(crate) fn checkpoints(&self) -> Vec<Cell> {
        let (mut rooms, mut since) = (Vec::new(), 1);
        for room in self.walk().filter(|&cell| is_room(cell) && cell != self.door) {
            since += 1;
            if rooms.contains(&room) || since >= CHECKPOINT_EVERY {
                rooms.extend((!rooms.contains(&room)).then_some(room));
                since = 0;
            }
        }
        rooms
    }
}

/// A tree that grows from one room until it has all but one or two of them.
fn maze(size: GridSize, random: &mut Kiss) -> Grid<bool> {
    let mut open = Grid::new(size, false);
    let rooms = Grid::from_fn(size, is_room);
    open[rooms.pick(random).expect("there is a room")] = true;
    let count = size.cells().filter(|&cell| is_room(cell)).count() as i32;
    let ends = |link: Cell| {
        let dir = if link.col % 2 == 1 { Dir::Left } else { Dir::Up };
        [link.step(dir), link.step(dir.opposite())]
    };
    for _ in 1..count - random.range(0..1 + count / 5) {
        let chance = Grid::from_fn(size, |link| match (link.col % 2, link.row % 2) {
            (0, 0) | (1, 1) => 0,
            _ if open[ends(link)[0]] == open[ends(link)[1]] => 0,
            (1, _) => SIDEWAYS,
            _ => 1,
        });
        let Some(link) = chance.pick(random) else { break };
        ends(link).into_iter().chain([link]).for_each(|cell| open[cell] = true);
    }
    open
}
