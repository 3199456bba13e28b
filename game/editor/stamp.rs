//! What the brush holds, and what it does to a cell.

use bb_engine::limits;
use bb_engine::prelude::*;

use super::Document;
use super::cells::{area_of, cell_at, snapped};
use super::document::is_hero;
use super::things::{self, Transform};
use crate::rules::{DIRT, Placing, Thing, layers};

/// Terrain, or a thing with its properties.
#[derive(Clone)]
pub(super) enum Stamp {
    Tile(Tile),
    /// Its place is filled in where it is put.
    Thing(Thing),
}

impl Stamp {
    /// What is at a pixel, to paint more of.
    pub(super) fn picked(document: &Document, pixel: IVec2) -> Option<Self> {
        if let Some(place) = things::at(&document.things, pixel, |_| true) {
            let mut thing = document.things[place].clone();
            // A path that is fixed to the map would not come along.
            if let Some(spec) = things::route_spec(thing.kind)
                && things::route(&thing).is_some_and(|route| !route.relative)
            {
                thing.unset(spec.name);
            }
            return Some(Self::Thing(thing));
        }
        let tile = document.tiles.at(pixel);
        let dry = Tile { water: tile.water && tile.shape == Shape::Empty, ..tile };
        (dry != Tile::EMPTY && document.tiles.bounds().contains(pixel)).then_some(Self::Tile(dry))
    }

    /// Whether a drag makes one long or large thing of it, and not many.
    pub(super) fn stretches(&self) -> bool {
        matches!(self, Self::Thing(thing) if things::stretches(thing.kind))
    }

    pub(super) fn transform(&mut self, transform: Transform) {
        match self {
            Self::Tile(tile) => *tile = transform.tile(*tile),
            Self::Thing(thing) => transform.thing(thing),
        }
    }

    /// Puts it in each of these cells that can take it. `before` has the tiles as the stroke found them.
    pub(super) fn paint(
        &self,
        document: &mut Document,
        before: &TileMap,
        cells: impl IntoIterator<Item = Cell>,
    ) {
        let bounds = document.tiles.bounds();
        let cells = Vec::from_iter(cells.into_iter().filter(|&it| bounds.overlaps(area_of(it))));
        let Some(area) = cells.iter().map(|&cell| area_of(cell)).reduce(Rect::union) else {
            return;
        };
        match self {
            Self::Tile(tile) => {
                // Ground goes round what stands in its way. Dirt buries all but the hero.
                let is_spared = |thing: &Thing| match tile.material {
                    DIRT => is_hero(thing),
                    _ => tile.shape == Shape::Solid && thing.kind.placing != Placing::Fills,
                };
                let spared = Held::by(document, area, is_spared);
                for cell in cells.into_iter().filter(|&cell| !spared.has(cell)) {
                    let tile = fitted(*tile, cell, before);
                    document.tiles.set(cell, over(tile, document.tiles.get(cell)));
                }
            }
            Self::Thing(thing) => {
                let is_zone = |thing: &Thing| thing.kind.placing == Placing::Fills;
                let is_rival = |other: &Thing| match is_zone(thing) {
                    true => other.kind.name == thing.kind.name,
                    false => !is_zone(other),
                };
                let mut held = Held::by(document, area, is_rival);
                for cell in cells {
                    if !held.has(cell) && (is_zone(thing) || has_room(cell, before)) {
                        held.0.insert((cell.col, cell.row));
                        add(document, placed(thing, cell, before));
                    }
                }
            }
        }
    }
}

/// The cells of an area in which some things stand.
struct Held(std::collections::BTreeSet<(i32, i32)>);

impl Held {
    fn by(document: &Document, area: Rect, counts: impl Fn(&Thing) -> bool) -> Self {
        let things =
            document.things.iter().filter(|it| it.area.grown(1).overlaps(area) && counts(it));
        let boxes = things.map(|it| match things::stretches(it.kind) {
            true => snapped(it.area),
            false => area_of(cell_at(it.area.centre())),
        });
        let cells =
            boxes.filter_map(|it| it.intersection(area)).flat_map(|it| document.tiles.cells_in(it));
        Self(cells.map(|cell| (cell.col, cell.row)).collect())
    }

    fn has(&self, cell: Cell) -> bool {
        self.0.contains(&(cell.col, cell.row))
    }
}

pub(super) fn has_room(cell: Cell, tiles: &TileMap) -> bool {
    tiles.get(cell).shape != Shape::Solid || tiles.get(cell).material == DIRT
}

/// Adds a thing, unless the level is full. The hero is moved. Returns its place.
pub(super) fn add(document: &mut Document, thing: Thing) -> Option<usize> {
    if is_hero(&thing) {
        let place = document.hero();
        document.things[place] = thing;
        return Some(place);
    }
    (document.things.len() < limits::OBJECTS).then(|| {
        document.things.push(thing);
        document.things.len() - 1
    })
}

/// A new thing like `model`. An upright hazard with no floor takes to the ceiling or the wall beside it.
pub(super) fn placed(model: &Thing, cell: Cell, tiles: &TileMap) -> Thing {
    let mut thing = model.clone();
    (thing.area, thing.line) = (area_of(cell), 0);
    let holds = |&side: &Dir| {
        let shape = tiles.get(cell.step(side)).shape;
        let is_inside = tiles.bounds().overlaps(area_of(cell.step(side)));
        is_inside && (shape.covers(side.opposite()) || shape == Shape::OneWay(side.opposite()))
    };
    if thing.kind.layer == layers::HAZARD
        && thing.sprite().gravity() == Gravity::Down
        && let Some(down) = [Dir::Down, Dir::Up, Dir::Left, Dir::Right].into_iter().find(holds)
        && down != Dir::Down
    {
        thing.orient(down, down.dir_to_screen(Dir::Right));
    }
    thing
}

/// A slope that is put in a corner leans into it.
fn fitted(tile: Tile, cell: Cell, tiles: &TileMap) -> Tile {
    if !matches!(tile.shape, Shape::Slope(_)) {
        return tile;
    }
    let is_shut = |side: Dir| tiles.get(cell.step(side)).shape == Shape::Solid;
    let mut turns = (0..4).map(|quarters| tile.shape.turned(quarters));
    let fits = |shape: &Shape| Dir::ALL.into_iter().all(|side| shape.covers(side) == is_shut(side));
    Tile { shape: turns.find(fits).unwrap_or(tile.shape), ..tile }
}

/// Water and what does not fill its cell lie together, whichever is painted first.
fn over(new: Tile, old: Tile) -> Tile {
    match (new.shape, old.shape) {
        (Shape::Solid, _) | (_, Shape::Solid) => new,
        (Shape::Empty, _) => Tile { water: true, ..old },
        _ => Tile { water: old.water, ..new },
    }
}

/// Takes the top layer off a cell: its shape, and with none its water.
pub(super) fn erased(tile: Tile) -> Tile {
    Tile { water: tile.water && tile.shape != Shape::Empty, ..Tile::EMPTY }
}

/// The cells that a fill reaches from one. Water finds its level: it rises no higher than that cell,
/// and goes behind ladders, ledges and slopes.
pub(super) fn flood(tiles: &TileMap, start: Cell, stamp: &Stamp) -> Vec<Cell> {
    let first = tiles.get(start);
    let pours = matches!(stamp, Stamp::Tile(Tile::WATER)) && first.shape != Shape::Solid;
    let mut open =
        Grid::from_tiles(tiles, |tile| tile == first || pours && tile.shape != Shape::Solid);
    let mut take = |cell: Cell| open.get_mut(cell).is_some_and(std::mem::take);
    let (mut cells, mut next) = (Vec::from_iter(take(start).then_some(start)), 0);
    while let Some(&cell) = cells.get(next) {
        let is_open = |&side: &Dir| {
            let there = cell.step(side);
            let is_shut = tiles.get(cell).shape.covers(side)
                || tiles.get(there).shape.covers(side.opposite());
            !(pours && (is_shut || there.row < start.row))
        };
        cells.extend(
            Dir::ALL.into_iter().filter(is_open).map(|side| cell.step(side)).filter(|&it| take(it)),
        );
        next += 1;
    }
    cells
}
