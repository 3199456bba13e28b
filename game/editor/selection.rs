//! What is selected, and a piece of a level that has been copied or lifted.

use bb_engine::prelude::*;

use super::cells::{area_of, cell_at, snapped};
use super::document::is_hero;
use super::things::{self, Transform};
use super::{Document, stamp};
use crate::rules::{Placing, Thing};

/// Some things, and perhaps a box of tiles.
#[derive(Clone, Default)]
pub(super) struct Selection {
    pub tiles: Option<Rect>,
    /// Their places in the document, in order.
    pub things: Vec<usize>,
}

impl Selection {
    pub(super) fn of_thing(place: usize) -> Self {
        Self { tiles: None, things: vec![place] }
    }

    /// All that is in a box of cells. A zone is taken only if all of it is.
    pub(super) fn of_area(document: &Document, area: Rect) -> Self {
        let is_inside = |thing: &Thing| match thing.kind.placing {
            Placing::Fills => area.union(thing.area) == area,
            _ => area.contains(thing.area.centre()),
        };
        let things = (0..document.things.len()).filter(|&place| is_inside(&document.things[place]));
        Self { tiles: area.intersection(document.tiles.bounds()), things: things.collect() }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.tiles.is_none() && self.things.is_empty()
    }

    /// Its thing, if that is all that it has.
    pub(super) fn only(&self) -> Option<usize> {
        self.things.first().copied().filter(|_| self.things.len() == 1 && self.tiles.is_none())
    }

    pub(super) fn each<'a>(&'a self, document: &'a Document) -> impl Iterator<Item = &'a Thing> {
        self.things.iter().map(|&place| &document.things[place])
    }

    /// The first of its things, if they are all of one kind and so have one form.
    pub(super) fn model<'a>(&self, document: &'a Document) -> Option<&'a Thing> {
        let first = &document.things[*self.things.first()?];
        self.each(document).all(|thing| thing.kind.name == first.kind.name).then_some(first)
    }

    /// The cells that it spans.
    pub(super) fn area(&self, document: &Document) -> Option<Rect> {
        let things = self.each(document).map(|thing| snapped(thing.area));
        self.tiles.or_else(|| things.reduce(Rect::union))
    }

    pub(super) fn holds(&self, document: &Document, pixel: IVec2) -> bool {
        self.tiles.is_some_and(|area| area.contains(pixel))
            || things::at(&document.things, pixel, |_| true)
                .is_some_and(|it| self.things.contains(&it))
    }

    /// Adds a thing, or takes it out.
    pub(super) fn toggle(&mut self, place: usize) {
        match self.things.binary_search(&place) {
            Ok(at) => _ = self.things.remove(at),
            Err(at) => self.things.insert(at, place),
        }
    }

    /// Erases all of it but the hero.
    pub(super) fn remove(self, document: &mut Document) {
        let cells = self.tiles.map(|area| document.tiles.cells_in(area));
        cells.into_iter().flatten().for_each(|cell| document.tiles.set(cell, Tile::EMPTY));
        let mut places = 0..;
        document.things.retain(|thing| {
            places.next().is_some_and(|it| self.things.binary_search(&it).is_err())
                || is_hero(thing)
        });
    }

    /// Lifts it, changes it, and puts it down again with its corner moved by some pixels, as far as
    /// the level goes. Returns it as it then is.
    pub(super) fn moved(
        self,
        document: &mut Document,
        by: IVec2,
        change: impl FnOnce(&mut Clip),
    ) -> Self {
        let Some((area, mut clip)) = self.area(document).zip(Clip::of(document, &self)) else {
            return self;
        };
        change(&mut clip);
        self.remove(document);
        let room = (document.tiles.bounds().size() - clip.size).max(IVec2::ZERO);
        clip.put(document, (area.min() + by).clamp(IVec2::ZERO, room))
    }
}

/// Tiles and things, placed from the corner of a box of cells. Its empty cells are not part of it.
#[derive(Clone)]
pub(super) struct Clip {
    pub size: IVec2,
    /// `None` if it is of things alone.
    pub tiles: Option<Vec<(Cell, Tile)>>,
    pub things: Vec<Thing>,
}

impl Clip {
    pub(super) fn of(document: &Document, selection: &Selection) -> Option<Self> {
        let area = selection.area(document)?;
        let tiles = selection.tiles.map(|area| {
            let tiles = document.tiles.cells_in(area).map(|cell| (cell, document.tiles.get(cell)));
            tiles.filter(|(_, tile)| *tile != Tile::EMPTY).collect()
        });
        let mut clip =
            Self { size: area.size(), tiles, things: selection.each(document).cloned().collect() };
        clip.transform(Transform::Shift(-area.min()));
        Some(clip)
    }

    pub(super) fn flip(&mut self) {
        self.transform(Transform::Flip(self.size.x));
    }

    pub(super) fn turn(&mut self) {
        self.transform(Transform::Turn(self.size.y));
        self.size = ivec2(self.size.y, self.size.x);
    }

    fn transform(&mut self, transform: Transform) {
        for (cell, tile) in self.tiles.iter_mut().flatten() {
            (*cell, *tile) = (cell_at(transform.area(area_of(*cell)).min()), transform.tile(*tile));
        }
        self.things.iter_mut().for_each(|thing| transform.thing(thing));
    }

    /// Its corner when it is held by the middle at a cell.
    pub(super) fn corner_for(&self, cell: Cell) -> IVec2 {
        area_of(cell).min() - area_of(cell_at((self.size - 1) / 2)).min()
    }

    /// Puts it down with its corner at a pixel, less what falls outside the level. Returns it there.
    pub(super) fn put(mut self, document: &mut Document, corner: IVec2) -> Selection {
        self.transform(Transform::Shift(corner));
        let (area, bounds) = (Rect::between(corner, corner + self.size), document.tiles.bounds());
        self.tiles.iter().flatten().for_each(|&(cell, tile)| document.tiles.set(cell, tile));
        let inside =
            self.things.into_iter().filter(|thing| thing.area.grown(1).overlaps(bounds.grown(-1)));
        let mut things = Vec::from_iter(inside.filter_map(|thing| stamp::add(document, thing)));
        things.sort_unstable();
        Selection { tiles: self.tiles.and(area.intersection(bounds)), things }
    }
}
