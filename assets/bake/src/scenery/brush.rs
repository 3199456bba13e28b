//! The marks that the generators share, and the forms in which a recipe gives sizes, colours and pictures.

use serde::{Deserialize, Deserializer, de};

use crate::{Canvas, Colour};

/// The longest side of a recipe's frame, in pixels.
const LONGEST_SIDE: i32 = 2048;

/// Reads the width and height of a frame.
pub fn size<'de, D: Deserializer<'de>>(from: D) -> Result<(i32, i32), D::Error> {
    let (width, height) = Deserialize::deserialize(from)?;
    if [width, height].iter().all(|side| (1..=LONGEST_SIDE).contains(side)) {
        Ok((width, height))
    } else {
        Err(de::Error::custom(format!("a side must be 1 to {LONGEST_SIDE} pixels")))
    }
}

/// `N` palette characters written as one word, from dark to light.
#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "String")]
pub struct Ramp<const N: usize>(pub [Colour; N]);

impl<const N: usize> TryFrom<String> for Ramp<N> {
    type Error = String;

    fn try_from(word: String) -> Result<Self, String> {
        let colours = word.as_bytes().try_into();
        colours.map(Self).map_err(|_| format!("`{word}` should be {N} palette characters"))
    }
}

/// Pictures written as rows of palette characters, side by side with spaces between.
#[derive(Deserialize)]
#[serde(try_from = "String")]
pub struct Pictures(pub Vec<Canvas>);

impl TryFrom<String> for Pictures {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        let rows: Vec<Vec<&str>> =
            text.trim().lines().map(|line| line.split_whitespace().collect()).collect();
        let count = rows.first().ok_or("there is no picture here")?.len();
        if rows.iter().any(|row| row.len() != count) {
            return Err("every row needs a part of every picture");
        }
        let picture = |i| Canvas::from_rows(&rows.iter().map(|row| row[i]).collect::<Vec<_>>());
        Ok(Self((0..count).map(picture).collect()))
    }
}

/// The offsets from its centre of the pixels of an ellipse with these half axes.
pub fn oval(across: i32, down: i32) -> impl Iterator<Item = (i32, i32)> {
    // The extra half pixel avoids a lone pixel at each pole.
    let (a, b) = (across as f32 + 0.5, down as f32 + 0.5);
    (-down..=down).flat_map(move |y| (-across..=across).map(move |x| (x, y))).filter(
        move |&(x, y)| {
            let (u, v) = (x as f32 / a, y as f32 / b);
            u * u + v * v < 1.0
        },
    )
}

/// Fills an ellipse.
pub fn blot(canvas: &mut Canvas, (x, y): (i32, i32), (across, down): (i32, i32), colour: Colour) {
    for (dx, dy) in oval(across, down) {
        canvas.set(x + dx, y + dy, colour);
    }
}

/// Fills a rectangle.
pub fn block(canvas: &mut Canvas, (x, y): (i32, i32), (w, h): (i32, i32), colour: Colour) {
    for (dx, dy) in (0..h).flat_map(|dy| (0..w).map(move |dx| (dx, dy))) {
        canvas.set(x + dx, y + dy, colour);
    }
}

/// Draws on a canvas that repeats sideways: what leaves one side comes in at the other.
pub fn draw_round(canvas: &mut Canvas, picture: &Canvas, left: i32, top: i32) {
    for (x, y, colour) in picture.drawn() {
        canvas.set((left + x).rem_euclid(canvas.width()), top + y, colour);
    }
}
