//! A level as it is being drawn: characters with no bounds yet, and notes for those who draw later.

use std::collections::BTreeMap;
use std::fmt::Write;

use bb_engine::Kiss;
use bb_engine::prelude::*;

use super::monsters::Home;

pub(crate) const ROCK: char = '#';
pub(crate) const AIR: char = '.';
pub(crate) const WATER: char = '~';
pub(crate) const LADDER: char = 'H';
pub(crate) const DIRT: char = '%';

/// The legend's characters start here, clear of all that a sketch knows already.
const FIRST_SYMBOL: char = '一';
/// The cells round what was drawn.
const MARGIN: i32 = 3;
/// The most that the rock under an island hangs down, in tiles.
const KEEL: i32 = 8;
/// Ground that differs by more than this in height is not of one island.
const CLIFF: i32 = 5;

/// What lies where nothing was drawn.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Backing {
    Rock,
    /// Sky, and earth from the ground to the bottom of the map.
    Earth,
    /// Sky, and a keel of rock under the ground.
    Islands,
    /// Sky alone.
    Air,
}

/// A place for a prize, and the ledge to add if it gets one.
pub(crate) struct Perch {
    pub at: Cell,
    pub step: Option<(Cell, char)>,
}

/// A place for a monster, and the way that things fall there.
#[derive(Clone, Copy)]
pub(crate) struct Turf {
    pub at: Cell,
    pub home: Home,
    pub down: Dir,
}

#[derive(Default)]
pub(crate) struct Canvas {
    /// By column and row.
    cells: BTreeMap<(i32, i32), char>,
    /// The row of the top of the ground, by column.
    pub ground: BTreeMap<i32, i32>,
    pub turf: Vec<Turf>,
    /// Places that take some skill to reach, and those that take none.
    pub perches: Vec<Perch>,
    pub spare_perches: Vec<Cell>,
    /// Where the hero starts or comes back.
    pub havens: Vec<Cell>,
    legend: Vec<String>,
    /// The things that are larger than a cell, each with two opposite corners.
    areas: Vec<(char, [Cell; 2])>,
}

impl Canvas {
    /// The character for a kind. Those of the `fields` that are not empty go into its entry in the legend.
    pub(crate) fn symbol(&mut self, kind: &str, fields: &[&str]) -> char {
        let fields = fields.iter().filter(|field| !field.is_empty());
        let fields: String = fields.flat_map(|field| [", ", field]).collect();
        let entry = format!("{{ kind = \"{kind}\"{fields} }}");
        let at = self.legend.iter().position(|known| *known == entry).unwrap_or_else(|| {
            self.legend.push(entry);
            self.legend.len() - 1
        });
        (FIRST_SYMBOL..).nth(at).expect("there are more characters than cells")
    }

    pub(crate) fn get(&self, cell: Cell) -> Option<char> {
        self.cells.get(&(cell.col, cell.row)).copied()
    }

    pub(crate) fn set(&mut self, cell: Cell, symbol: char) {
        self.cells.insert((cell.col, cell.row), symbol);
    }

    /// One thing over all the cells between two corners, which keep what is drawn in them.
    pub(crate) fn stretch(&mut self, corners: [Cell; 2], symbol: char) {
        self.areas.push((symbol, corners));
    }

    /// Leaves alone what has been drawn.
    pub(crate) fn underlay(&mut self, cell: Cell, symbol: char) {
        self.cells.entry((cell.col, cell.row)).or_insert(symbol);
    }

    /// The first cell and the size of all that has been drawn.
    pub(crate) fn bounds(&self) -> (Cell, GridSize) {
        let cells = self.cells.keys().map(|&(col, row)| ivec2(col, row));
        let (min, max) =
            cells.fold((IVec2::MAX, IVec2::MIN), |(min, max), it| (min.min(it), max.max(it)));
        (
            Cell { col: min.x, row: min.y },
            GridSize { cols: max.x - min.x + 1, rows: max.y - min.y + 1 },
        )
    }

    /// Fills in all that was not drawn, with a margin.
    pub(crate) fn back(&mut self, backing: Backing, random: &mut Kiss) {
        if backing == Backing::Islands {
            self.hang_keels(random);
        }
        let (first, size) = self.bounds();
        let (side, under) = match backing {
            Backing::Rock | Backing::Islands => (MARGIN, MARGIN),
            Backing::Earth => (0, MARGIN),
            Backing::Air => (0, 0),
        };
        for col in first.col - side..first.col + size.cols + side {
            let ground = self.ground.get(&col).copied().unwrap_or(i32::MAX);
            for row in first.row - MARGIN..first.row + size.rows + under {
                let is_rock =
                    backing == Backing::Rock || backing == Backing::Earth && row >= ground;
                self.underlay(Cell { col, row }, if is_rock { ROCK } else { AIR });
            }
        }
    }

    /// An island is thickest in its middle, and holds in what lies in its dips.
    fn hang_keels(&mut self, random: &mut Kiss) {
        let ground = Vec::from_iter(self.ground.clone());
        for island in ground.chunk_by(|a, b| a.0 + 1 == b.0 && (a.1 - b.1).abs() <= CLIFF) {
            let usual = island.iter().map(|it| it.1).sum::<i32>() / island.len() as i32;
            for (at, &(col, top)) in island.iter().enumerate() {
                let inland = at.min(island.len() - 1 - at) as i32;
                let near = &island[at.saturating_sub(1)..island.len().min(at + 2)];
                let lowest = near.iter().map(|it| it.1).max().unwrap_or(top);
                let keel = (1 + inland).min(KEEL / 2 + inland / 3).min(KEEL) + random.range(0..2);
                (top..=(usual + keel).max(lowest + 1))
                    .for_each(|row| self.underlay(Cell { col, row }, ROCK));
            }
        }
    }

    pub(crate) fn to_sketch(&self) -> String {
        let mut text = String::from("[legend]\n");
        for (symbol, entry) in (FIRST_SYMBOL..).zip(&self.legend) {
            let _ = writeln!(text, "\"{symbol}\" = {entry}");
        }
        let (first, size) = self.bounds();
        let mut places = BTreeMap::<char, Vec<[i32; 4]>>::new();
        for &(symbol, corners) in &self.areas {
            let [a, b] = corners.map(|it| ivec2(it.col - first.col, it.row - first.row));
            let (at, size) = (a.min(b), (a - b).abs() + 1);
            places.entry(symbol).or_default().push([at.x, at.y, size.x, size.y]);
        }
        text.push_str("[places]\n");
        for (symbol, boxes) in places {
            let _ = writeln!(text, "\"{symbol}\" = {boxes:?}");
        }
        text.push_str("---");
        for cell in size.cells() {
            let symbol = self.get(cell.offset(ivec2(first.col, first.row))).unwrap_or(AIR);
            text.extend((cell.col == 0).then_some('\n').into_iter().chain([symbol]));
        }
        text
    }
}

/// The field of a legend's entry that gives a direction.
pub(crate) fn field(name: &str, dir: Dir) -> String {
    format!("{name} = \"{}\"", ["down", "left", "up", "right"][dir.quarters() as usize])
}
