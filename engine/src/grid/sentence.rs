//! Placing things by the letters of a text.

use serde::Serialize;

use super::{GridSize, Snail};
use crate::geom::Cell;
use crate::hash;

const ALPHABET: u32 = 26;
const BYTE_ORDER_MARK: char = '\u{feff}';

/// A text that is read a letter at a time, and from its start again when it runs out.
///
/// A letter gives a coordinate: A the first column or row, Z the last, and the others evenly between.
/// Letter case and white space make no difference. Any other character, of any script, stands for
/// one of the 26 by its code point.
///
/// ```
/// use bb_engine::prelude::*;
///
/// let mut taken = Grid::new(GridSize { cols: 2, rows: 2 }, false);
/// let mut sentence = Sentence::new("Za").unwrap();
/// let mut placed = Vec::new();
/// while let Some(cell) = sentence.place(taken.size(), |cell| !taken[cell]) {
///     taken[cell] = true;
///     placed.push((cell.col, cell.row));
/// }
/// assert_eq!(placed, [(1, 0), (1, 1), (0, 1), (0, 0)]);
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Sentence {
    /// Never empty.
    characters: Vec<char>,
    next: usize,
}

impl Sentence {
    /// Starts to read a text, unless it is empty or all white space.
    pub fn new(text: &str) -> Option<Self> {
        let shown = text.chars().filter(|&c| !c.is_whitespace() && c != BYTE_ORDER_MARK);
        // Capitals, because a small letter can have two forms, as the Greek sigma has.
        let characters: Vec<_> = shown.flat_map(char::to_uppercase).collect();
        (!characters.is_empty()).then_some(Self { characters, next: 0 })
    }

    /// A seed for a [`Kiss`](crate::Kiss), made from the whole text however much has been read.
    pub fn seed(&self) -> u64 {
        hash::of(&self.characters).0
    }

    /// Reads a letter and gives an option: the first for A, the second for B, and round again.
    pub fn choose<'a, T>(&mut self, options: &'a [T]) -> Option<&'a T> {
        options.get((self.letter() as usize).checked_rem(options.len())?)
    }

    /// Reads a letter for the column and one for the row, and gives the first cell that `fits` on a
    /// [`Snail`] from there. It is `None` only if no cell of the grid fits.
    pub fn place(&mut self, size: GridSize, mut fits: impl FnMut(Cell) -> bool) -> Option<Cell> {
        let wish = Cell { col: self.coordinate(size.cols), row: self.coordinate(size.rows) };
        Snail::new(size, wish).find(|&cell| fits(cell))
    }

    fn coordinate(&mut self, count: i32) -> i32 {
        let (last, z) = (i64::from(count) - 1, i64::from(ALPHABET - 1));
        ((i64::from(self.letter()) * last + z / 2) / z) as i32
    }

    /// 0 for A, up to 25 for Z.
    fn letter(&mut self) -> u32 {
        let character = self.characters[self.next];
        self.next = (self.next + 1) % self.characters.len();
        (character as i32 - 'A' as i32).rem_euclid(ALPHABET as i32) as u32
    }
}
