//! A picture in palette colours.

use crate::{CLEAR, Colour};

/// A grid of palette colours. Outside it everything reads as clear, and drawing does nothing.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Canvas {
    width: i32,
    height: i32,
    pixels: Vec<Colour>,
}

impl Canvas {
    /// A clear canvas.
    pub fn new(width: i32, height: i32) -> Self {
        Self::from_fn(width, height, |_, _| CLEAR)
    }

    /// A canvas whose colours are `colour(x, y)`.
    pub fn from_fn(width: i32, height: i32, mut colour: impl FnMut(i32, i32) -> Colour) -> Self {
        let pixels = (0..width * height).map(|i| colour(i % width, i / width)).collect();
        Self { width, height, pixels }
    }

    /// A canvas from rows of palette characters. Short rows end in clear pixels.
    pub fn from_rows(rows: &[&str]) -> Self {
        let width = rows.iter().map(|row| row.len()).max().unwrap_or(0);
        Self::from_fn(width as i32, rows.len() as i32, |x, y| {
            rows[y as usize].as_bytes().get(x as usize).copied().unwrap_or(CLEAR)
        })
    }

    /// Width in pixels.
    pub fn width(&self) -> i32 {
        self.width
    }

    /// Height in pixels.
    pub fn height(&self) -> i32 {
        self.height
    }

    fn index(&self, x: i32, y: i32) -> Option<usize> {
        let inside = (0..self.width).contains(&x) && (0..self.height).contains(&y);
        inside.then(|| (y * self.width + x) as usize)
    }

    /// The colour of one pixel.
    pub fn get(&self, x: i32, y: i32) -> Colour {
        self.index(x, y).map_or(CLEAR, |i| self.pixels[i])
    }

    /// Colours one pixel.
    pub fn set(&mut self, x: i32, y: i32, colour: Colour) {
        if let Some(i) = self.index(x, y) {
            self.pixels[i] = colour;
        }
    }

    /// Every pixel that is not clear, as `(x, y, colour)`.
    pub fn drawn(&self) -> impl Iterator<Item = (i32, i32, Colour)> {
        (0..)
            .zip(&self.pixels)
            .filter(|&(_, &colour)| colour != CLEAR)
            .map(|(i, &colour)| (i % self.width, i / self.width, colour))
    }

    /// Lays `other` over this canvas with its top left at `(left, top)`.
    pub fn draw(&mut self, other: &Canvas, left: i32, top: i32) {
        for (x, y, colour) in other.drawn() {
            self.set(left + x, top + y, colour);
        }
    }

    /// A copy with left and right swapped.
    pub fn mirrored(&self) -> Self {
        Self::from_fn(self.width, self.height, |x, y| self.get(self.width - 1 - x, y))
    }

    /// A copy with top and bottom swapped.
    pub fn flipped(&self) -> Self {
        Self::from_fn(self.width, self.height, |x, y| self.get(x, self.height - 1 - y))
    }

    /// A copy turned a quarter clockwise.
    pub fn turned(&self) -> Self {
        Self::from_fn(self.height, self.width, |x, y| self.get(y, self.height - 1 - x))
    }

    /// A copy with every colour passed through `change`.
    pub fn recoloured(&self, change: impl Fn(Colour) -> Colour) -> Self {
        Self::from_fn(self.width, self.height, |x, y| change(self.get(x, y)))
    }

    /// A copy in which clear pixels that share a side with a drawn one take `colour`.
    pub fn outlined(&self, colour: Colour) -> Self {
        Self::from_fn(self.width, self.height, |x, y| {
            let sides = [(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)];
            match self.get(x, y) {
                CLEAR if sides.iter().any(|&(x, y)| self.get(x, y) != CLEAR) => colour,
                own => own,
            }
        })
    }
}
