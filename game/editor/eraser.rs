//! What the eraser takes out of a level.

use bb_engine::prelude::*;

use super::cells::cell_at;
use super::document::is_hero;
use super::{Document, stamp, things};
use crate::rules::{Placing, TILE, Thing};

/// What an eraser takes, by what it was first put on.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Erasing {
    /// Tiles, and the things among them but for zones.
    Terrain,
    Things,
    Zones,
}

impl Erasing {
    /// Terrain inside a zone can be erased, and the zone itself where there is none.
    pub(super) fn at(document: &Document, pixel: IVec2) -> Self {
        match things::at(&document.things, pixel, |_| true).map(|place| &document.things[place]) {
            Some(thing) if !is_large_zone(thing) => Self::Things,
            Some(_) if document.tiles.get(cell_at(pixel)) == Tile::EMPTY => Self::Zones,
            _ => Self::Terrain,
        }
    }
}

fn is_large_zone(thing: &Thing) -> bool {
    thing.kind.placing == Placing::Fills && thing.area.size().max_element() > TILE
}

/// `before` has the tiles as the stroke found them, so that it takes one layer off however often it passes.
pub(super) fn erase(
    document: &mut Document,
    what: Erasing,
    before: &TileMap,
    points: impl Iterator<Item = IVec2>,
) {
    let is_wanted =
        |thing: &Thing| !is_hero(thing) && is_large_zone(thing) == (what == Erasing::Zones);
    for point in points {
        if let Some(place) = things::at(&document.things, point, is_wanted) {
            document.things.remove(place);
        }
        if what == Erasing::Terrain {
            document.tiles.set(cell_at(point), stamp::erased(before.at(point)));
        }
    }
}
