//! A column of things to choose from.

use bb_engine::draw::{Align, Pen};
use bb_engine::prelude::*;

use crate::screens::commands::Command;
use crate::screens::context::{CONFIRM, Context};
use crate::screens::paint::{self, BASELINE, ROW};

/// Between the rows and the edges of the room that they are given, in pixels.
const MARGIN: IVec2 = ivec2(14, 6);

pub struct Choices<T> {
    pub rows: Vec<(&'static str, T)>,
    pub cursor: usize,
}

impl<T: Copy> Choices<T> {
    pub fn new(rows: impl IntoIterator<Item = (&'static str, T)>) -> Self {
        Self { rows: rows.into_iter().collect(), cursor: 0 }
    }

    /// Returns what has been chosen. Going back puts the cursor on the last row, the way out.
    pub fn command(&mut self, command: Command, context: &mut Context) -> Option<T> {
        match command {
            Command::Move(way @ (Dir::Up | Dir::Down)) => {
                context.step(&mut self.cursor, self.rows.len(), way);
            }
            Command::Back if self.cursor + 1 < self.rows.len() => {
                self.cursor = 0;
                context.step(&mut self.cursor, self.rows.len(), Dir::Up);
            }
            Command::Confirm => {
                context.audio.play(CONFIRM);
                return Some(self.rows[self.cursor].1);
            }
            _ => {}
        }
        None
    }

    pub fn height(&self) -> i32 {
        self.rows.len() as i32 * ROW + 2 * MARGIN.y
    }

    /// Draws the rows at the bottom of `room`.
    pub fn draw(&self, pen: &mut Pen<'_>, room: Rect, age: Ticks) {
        let top = room.bottom() - self.height() + MARGIN.y;
        for (at, (label, _)) in self.rows.iter().enumerate() {
            let row =
                Rect::new(room.x + MARGIN.x, top + at as i32 * ROW, room.w - 2 * MARGIN.x, ROW);
            let style = paint::row(pen, row, at == self.cursor, age).aligned(Align::Centre);
            pen.text(label, ivec2(row.centre().x, row.y + BASELINE), style);
        }
    }
}
