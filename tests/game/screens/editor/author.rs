//! Someone who works the editor with no window.

use std::ops::{Deref, DerefMut};
use std::time::Duration;

use bb_engine::input::{DeviceEvent, Key, Mouse, TouchPhase};
use bb_engine::prelude::*;
use hbf::editor::{Document, Editor};
use hbf::rules::Thing;
use hbf::screens::Programme;

use super::super::player::Player;
use crate::scene::level;

/// A cell, as its column and row.
pub type At = (i32, i32);

/// It derefs to its [`Player`].
pub struct Author(pub Player);

impl Author {
    /// In the editor, on a sketch, with the solver off.
    pub fn of(sketch: &str) -> Self {
        Self::with(Document::of(&level(sketch).unwrap()))
    }

    pub fn with(document: Document) -> Self {
        let editor = Some(Editor::of(document, Default::default()));
        let mut author = Self(Player::of(Programme { editor, ..Programme::default() }, &[]));
        author.key(Key::O);
        author
    }

    pub fn editor(&self) -> &Editor {
        self.0.edited()
    }

    pub fn document(&self) -> &Document {
        self.editor().document()
    }

    pub fn pixel(&self, (col, row): At) -> IVec2 {
        self.editor().pixel_of(Cell { col, row })
    }

    pub fn key(&mut self, key: Key) -> &mut Self {
        self.0.tap(&[key]);
        self
    }

    pub fn keys(&mut self, keys: &[Key]) -> &mut Self {
        keys.iter().fold(self, |author, &key| author.key(key))
    }

    pub fn control(&mut self, key: Key) -> &mut Self {
        self.0.control(key);
        self
    }

    pub fn write(&mut self, text: &str) -> &mut Self {
        self.0.frame(&Vec::from_iter(text.chars().map(DeviceEvent::Typed)));
        self
    }

    /// Takes a part from the palette, by typing its name.
    pub fn take(&mut self, part: &str) -> &mut Self {
        self.key(Key::C).write(part).key(Key::Enter)
    }

    pub fn point(&mut self, at: At) -> &mut Self {
        let pixel = self.pixel(at);
        self.0.frame(&[DeviceEvent::Pointer(pixel)]);
        self
    }

    /// Presses a button of the mouse on the first pixel, and lets go on the last.
    pub fn slide(&mut self, button: Mouse, pixels: &[IVec2]) -> &mut Self {
        self.0.frame(&[DeviceEvent::Pointer(pixels[0])]).down(button);
        pixels[1..].iter().for_each(|&at| _ = self.0.frame(&[DeviceEvent::Pointer(at)]));
        self.0.up(button);
        self
    }

    pub fn drag_with(&mut self, button: Mouse, cells: &[At]) -> &mut Self {
        let pixels = Vec::from_iter(cells.iter().map(|&at| self.pixel(at)));
        self.slide(button, &pixels)
    }

    pub fn drag(&mut self, cells: &[At]) -> &mut Self {
        self.drag_with(Mouse::Left, cells)
    }

    /// Clicks a button by its name.
    #[track_caller]
    pub fn press(&mut self, name: &str) -> &mut Self {
        let at = self.editor().button(name).unwrap().centre();
        self.slide(Mouse::Left, &[at])
    }

    /// Taps one.
    #[track_caller]
    pub fn finger_on(&mut self, name: &str) -> &mut Self {
        let at = self.editor().button(name).unwrap().centre();
        self.0.touch(&[at.into()]);
        self
    }

    /// Slides a finger over some cells.
    pub fn finger(&mut self, cells: &[At]) -> &mut Self {
        let pixels = Vec::from_iter(cells.iter().map(|&at| self.pixel(at).into()));
        self.0.touch(&pixels);
        self
    }

    /// Moves two fingers from one pair of pixels to another. The first slides a little before the second lands.
    pub fn pinch(&mut self, from: [IVec2; 2], to: [IVec2; 2]) -> &mut Self {
        use TouchPhase::*;
        let steps = [(0, Began, from[0] + 20), (0, Moved, from[0]), (1, Began, from[1])];
        let more = [(0, Moved, to[0]), (1, Moved, to[1]), (0, Ended, to[0]), (1, Ended, to[1])];
        for (finger, phase, at) in steps.into_iter().chain(more) {
            self.0.frame(&[DeviceEvent::Touch(finger, phase, at)]);
        }
        self
    }

    /// Waits for the checks, and for the solver if that is on.
    pub fn reviewed(&mut self) -> &mut Self {
        self.await_editor(|editor| !editor.is_reviewing())
    }

    /// Lets frames pass in real time, since the editor has a thread at work.
    #[track_caller]
    pub fn await_editor(&mut self, is_done: impl Fn(&Editor) -> bool) -> &mut Self {
        self.0.frame(&[]);
        for _ in 0..30_000 {
            if is_done(self.editor()) {
                return self;
            }
            std::thread::sleep(Duration::from_millis(5));
            self.0.frame(&[]);
        }
        panic!("the editor is still at {:?}", self.editor().verdict());
    }

    pub fn shot(&mut self, name: &str) -> &mut Self {
        self.0.wait(12).look(&format!("editor-{name}"));
        self
    }

    pub fn things(&self, kind: &str) -> Vec<&Thing> {
        self.document().things.iter().filter(|thing| thing.kind.name == kind).collect()
    }

    /// The level as a character a cell: a thing's initial, and a wet ladder as `h`.
    pub fn rows(&self) -> Vec<String> {
        let Document { tiles, things, .. } = self.document();
        let character = |cell| {
            let thing = things.iter().find(|it| it.area.contains(tiles.cell_rect(cell).centre()));
            let plain = r".#=H~/\".chars().find(|&it| Tile::from_char(it) == Some(tiles.get(cell)));
            match (thing.map(|thing| thing.kind.name), tiles.get(cell).shape) {
                (Some("hero"), _) => '@',
                (Some(kind), _) => kind.chars().next().unwrap(),
                (_, Shape::Ladder) if plain.is_none() => 'h',
                _ => plain.unwrap_or('?'),
            }
        };
        (0..tiles.rows())
            .map(|row| (0..tiles.cols()).map(|col| character(Cell { col, row })).collect())
            .collect()
    }

    /// Asserts that the level is as `rows` has it.
    #[track_caller]
    pub fn has(&mut self, expected: &str) -> &mut Self {
        assert_eq!(self.rows(), Vec::from_iter(expected.split_whitespace()));
        self
    }
}

impl Deref for Author {
    type Target = Player;

    fn deref(&self) -> &Player {
        &self.0
    }
}

impl DerefMut for Author {
    fn deref_mut(&mut self) -> &mut Player {
        &mut self.0
    }
}
