//! A level as it is being drawn: a sketch's characters, and notes for those who draw later.

use std::fmt::Write;
use std::ops::Range;

use bb_engine::Kiss;
use bb_engine::prelude::*;

pub(crate) const ROCK: char = '#';
pub(crate) const AIR: char = '.';
pub(crate) const WATER: char = '~';
pub(crate) const LEDGE: char = '=';
pub(crate) const LADDER: char = 'H';
pub(crate) const SPRING: char = 's';
pub(crate) const BUBBLE: char = 'o';

/// The legend's characters start here, clear of all that a sketch knows already.
const FIRST_SYMBOL: char = 'α';

pub(crate) struct Canvas {
    /// At first all rock.
    pub cells: Grid<char>,
    /// Where a monster leaves room to fight it or get past it.
    pub turf: Grid<bool>,
    /// Places that can be reached, off the beaten track.
    pub perches: Vec<Cell>,
    pub random: Kiss,
    legend: Vec<String>,
}

impl Canvas {
    pub(crate) fn new(size: GridSize, random: Kiss) -> Self {
        let (cells, turf) = (Grid::new(size, ROCK), Grid::new(size, false));
        Self { cells, turf, perches: Vec::new(), random, legend: Vec::new() }
    }

    /// The character for a thing. `fields` is the inside of its entry in a legend.
    pub(crate) fn symbol(&mut self, kind: &str, fields: &str) -> char {
        let comma = if fields.is_empty() { "" } else { ", " };
        let entry = format!("{{ kind = \"{kind}\"{comma}{fields} }}");
        let at = self.legend.iter().position(|known| *known == entry).unwrap_or_else(|| {
            self.legend.push(entry);
            self.legend.len() - 1
        });
        (FIRST_SYMBOL..).nth(at).expect("there are more characters than cells")
    }

    /// Beyond the edges is rock.
    pub(crate) fn get(&self, cell: Cell) -> char {
        self.cells.get(cell).copied().unwrap_or(ROCK)
    }

    pub(crate) fn fill(&mut self, cols: Range<i32>, rows: Range<i32>, symbol: char) {
        for row in rows {
            cols.clone().for_each(|col| self.cells[Cell { col, row }] = symbol);
        }
    }

    pub(crate) fn pick<T: Copy>(&mut self, options: &[T]) -> T {
        options[self.random.range(0..options.len() as i32) as usize]
    }

    pub(crate) fn to_sketch(&self) -> String {
        let mut text = String::from("[legend]\n");
        for (symbol, entry) in (FIRST_SYMBOL..).zip(&self.legend) {
            let _ = writeln!(text, "\"{symbol}\" = {entry}");
        }
        text.push_str("---");
        for (cell, &symbol) in self.cells.iter() {
            text.extend((cell.col == 0).then_some('\n').into_iter().chain([symbol]));
        }
        text
    }
}

/// Gives options in a random order, and none twice until all have been given.
pub(crate) struct Deck<T: 'static> {
    all: &'static [T],
    left: Vec<T>,
}

impl<T: Copy> Deck<T> {
    pub(crate) fn new(all: &'static [T]) -> Self {
        Self { all, left: Vec::new() }
    }

    pub(crate) fn draw(&mut self, random: &mut Kiss) -> T {
        if self.left.is_empty() {
            self.left = self.all.to_vec();
        }
        self.left.remove(random.range(0..self.left.len() as i32) as usize)
    }
}
