//! What an edit has changed, which is all that undo keeps.

use std::mem::{replace, swap};

use bb_engine::prelude::*;

use super::Document;
use super::things::is_same;
use crate::level::About;
use crate::rules::Thing;

enum Tiles {
    Cells(Vec<(Cell, Tile)>),
    /// A map of another size.
    Whole(Box<TileMap>),
}

/// The way from one state of a document to another.
pub(super) struct Change {
    tiles: Tiles,
    /// How many things stay as they are at the start and at the end, and those that go between.
    kept: (usize, usize),
    things: Vec<Thing>,
    about: About,
    shift: IVec2,
    /// The number of the state that it leads to.
    pub revision: u64,
}

impl Change {
    /// What takes `now` to `then`, if they differ.
    pub(super) fn between(now: &Document, then: Document, revision: u64) -> Option<Self> {
        let tiles = match now.tiles.bounds() == then.tiles.bounds() {
            true => Tiles::Cells(then.tiles.changes_from(&now.tiles)),
            false => Tiles::Whole(Box::new(then.tiles)),
        };
        let first = now.things.iter().zip(&then.things).take_while(|(a, b)| is_same(a, b)).count();
        let ends = now.things[first..].iter().rev().zip(then.things[first..].iter().rev());
        let last = ends.take_while(|(a, b)| is_same(a, b)).count();
        let things = then.things[first..then.things.len() - last].to_vec();
        let is_nothing = matches!(&tiles, Tiles::Cells(cells) if cells.is_empty())
            && things.is_empty()
            && now.things.len() == first + last
            && (&now.about, now.shift) == (&then.about, then.shift);
        let (about, shift) = (then.about, then.shift);
        (!is_nothing).then_some(Self { tiles, kept: (first, last), things, about, shift, revision })
    }

    /// Makes it, and returns the change that leads back.
    pub(super) fn apply(mut self, document: &mut Document, revision: &mut u64) -> Self {
        match &mut self.tiles {
            Tiles::Whole(tiles) => swap(&mut **tiles, &mut document.tiles),
            Tiles::Cells(cells) => cells.iter_mut().for_each(|(cell, tile)| {
                let tile = replace(tile, document.tiles.get(*cell));
                document.tiles.set(*cell, tile);
            }),
        }
        let replaced = self.kept.0..document.things.len() - self.kept.1;
        self.things = document.things.splice(replaced, self.things).collect();
        swap(&mut self.about, &mut document.about);
        swap(&mut self.shift, &mut document.shift);
        swap(&mut self.revision, revision);
        self
    }

    /// A pixel at which it changes something, if it has a place.
    pub(super) fn place(&self, document: &Document) -> Option<IVec2> {
        let Tiles::Cells(cells) = &self.tiles else { return None };
        let replaced = &document.things[self.kept.0..document.things.len() - self.kept.1];
        let thing = self.things.last().or(replaced.last()).map(|thing| thing.area);
        cells.first().map(|it| document.tiles.cell_rect(it.0)).or(thing).map(Rect::centre)
    }
}
