//! Goes through a map's tiles and objects, and lays each that is terrain on the ground.

use hashbrown::HashMap;
use hashbrown::hash_map::Entry;

use super::Collision;
use super::ground::{Ground, Source};
use super::legend::{flagged, hinted, is_marked, of_layer};
use super::masks::{Mask, OverLimit};
use super::outline::{self, Outline};
use crate::draw::Flips;
use crate::files::FileError;
use crate::geom::{Cell, IVec2, Rect, Vec2, ivec2, vec2};
use crate::tiled::{Cells, Layer, Map, Object, Origin, Painted, TileDef};
use crate::tiles::{Shape, Tile, TileMap};
use crate::{limits, names};

/// A tile's shapes count this many cells from its own, at most.
const REACH: i32 = 64;

type Legend<'a> = &'a mut dyn FnMut(&TileDef) -> Result<Option<Tile>, String>;

/// What a warning is about.
#[derive(Clone, Copy)]
enum Subject<'a> {
    Tile(&'a TileDef),
    Layer(&'a Layer),
    Object(&'a Object),
}

/// The cells that one tile covers, measured from its own.
struct Footprint {
    cells: Vec<(IVec2, Mask)>,
    is_kept: bool,
    source: Source,
}

pub(crate) struct Merger<'a, 'legend> {
    map: &'a Map,
    legend: Legend<'legend>,
    classes: &'a dyn Fn(&str) -> Option<Tile>,
    ground: Ground,
    subjects: Vec<Subject<'a>>,
    /// The place of each tile and layer among the subjects, by its address.
    sources: HashMap<*const (), Source>,
}

impl<'a, 'legend> Merger<'a, 'legend> {
    pub(crate) fn new(
        map: &'a Map,
        legend: Legend<'legend>,
        classes: &'a dyn Fn(&str) -> Option<Tile>,
    ) -> Self {
        let ground = Ground::new(TileMap::new(map.cols, map.rows, map.tile_size.x as u32));
        Self { map, legend, classes, ground, subjects: Vec::new(), sources: HashMap::new() }
    }

    pub(crate) fn merge(mut self) -> Result<Collision, FileError> {
        let (map, mut layers) = (self.map, Vec::new());
        let takes_hints = !map.layers.iter().any(|layer| is_marked(layer, self.classes));
        for (place, layer) in
            map.layers.iter().enumerate().filter(|(_, it)| it.parallax == Vec2::ONE)
        {
            let usual = of_layer(layer, self.classes).or(hinted(layer).filter(|_| takes_hints));
            let mut is_terrain = match layer.cells() {
                Some(cells) => self.tiles(layer, cells, usual)?,
                None => false,
            };
            for object in layer.objects() {
                is_terrain |= self.object(object, usual).map_err(|_| over_limit(&object.origin))?;
            }
            layers.extend(is_terrain.then_some(place));
        }
        let (tiles, inexact) = self.ground.finish();
        let warning = |(source, cell): (Source, Cell)| {
            inexact_warning(self.subjects[source], in_editor(map, cell), tiles.get(cell))
        };
        let mut warnings = Vec::from_iter(inexact.into_iter().map(warning));
        if layers.is_empty() {
            let painted = map.layers.iter().find(|layer| has_scenery(layer));
            warnings.extend(painted.map(|layer| layer.origin.error(NO_TERRAIN)));
        }
        Ok(Collision { tiles, warnings, layers })
    }

    /// Lays a tile layer, and tells whether any of it is terrain.
    fn tiles(
        &mut self,
        layer: &'a Layer,
        cells: &'a Cells,
        usual: Option<Tile>,
    ) -> Result<bool, FileError> {
        // Places are counted in samples, so that a layer that is off the grid has only a few phases.
        let side = f64::from(self.ground.masks.side());
        let step = side * layer.cell_size.as_dvec2() / self.map.file_tile_size.as_dvec2();
        let start = (side * layer.offset.as_dvec2() / self.map.tile_size.as_dvec2()).round();
        let shift = start / side;
        let is_on_grid = layer.cell_size == self.map.file_tile_size && shift == shift.round();

        let (mut meanings, mut footprints) = (vec![None; cells.tiles().len()], HashMap::new());
        let mut is_terrain = false;
        for painted in cells.stacked(layer.cell_size) {
            let meaning = match meanings[painted.slot] {
                Some(known) => known,
                None => *meanings[painted.slot].insert(self.meaning(layer, painted, usual)?),
            };
            let Some((tile, is_shaped)) = meaning else { continue };
            let tile = Tile { shape: flipped(tile.shape, painted.flips), ..tile };
            is_terrain = true;
            if is_on_grid && !is_shaped {
                self.ground.fill(painted.cell.offset(shift.as_ivec2()), tile);
                continue;
            }
            let corner =
                (ivec2(painted.cell.col, painted.cell.row).as_dvec2() * step + start).round();
            let base = (corner / side).floor();
            if base.abs().max_element() > limits::COORDINATE.into() {
                continue;
            }
            let (phase, base) = ((corner - base * side).as_ivec2(), base.as_ivec2());
            let over = |OverLimit| over_limit(&layer.origin);
            let footprint = match footprints.entry((painted.slot, painted.flips, phase)) {
                Entry::Occupied(known) => known.into_mut(),
                Entry::Vacant(new) => new
                    .insert(self.footprint(layer, painted, tile, is_shaped, phase).map_err(over)?),
            };
            self.lay(footprint, base, tile).map_err(over)?;
        }
        Ok(is_terrain)
    }

    /// The terrain that a tile is, and whether its collision shapes say where.
    fn meaning(
        &mut self,
        layer: &Layer,
        painted: Painted<'_>,
        usual: Option<Tile>,
    ) -> Result<Option<(Tile, bool)>, FileError> {
        let own = (self.legend)(painted.tile).map_err(|why| {
            let (cell, name) = (in_editor(self.map, painted.cell), names::quoted(&layer.name));
            let TileDef { id, origin, .. } = painted.tile;
            Origin { line: painted.line, ..layer.origin.clone() }
                .error(format!("{cell} of layer {name} has tile {id} of {origin}: {why}"))
        })?;
        let tile = own.or(usual).filter(|&tile| tile != Tile::EMPTY);
        Ok(tile.map(|it| (it, it.shape.has_solid() && Outline::of_tile(painted.tile).is_some())))
    }

    /// `phase` is how many samples into one of the map's cells the layer's cell starts.
    fn footprint(
        &mut self,
        layer: &'a Layer,
        painted: Painted<'a>,
        tile: Tile,
        is_shaped: bool,
        phase: IVec2,
    ) -> Result<Footprint, OverLimit> {
        let cell = layer.cell_size.as_vec2();
        let (outline, subject, address) = match Outline::of_tile(painted.tile).filter(|_| is_shaped)
        {
            Some(shapes) => {
                let (size, foot) = painted.tile.on_grid(layer.cell_size);
                let size = if painted.flips.diagonal { vec2(size.y, size.x) } else { size };
                let place = |at| foot + (outline::flipped(at, painted.flips) - Vec2::Y) * size;
                (shapes.mapped(place), Subject::Tile(painted.tile), address(painted.tile))
            }
            None => (
                Outline::of_shape(tile.shape).mapped(|at| at * cell),
                Subject::Layer(layer),
                address(layer),
            ),
        };
        self.ground.masks.spend(outline.point_count() as u64)?;
        let (phase, unit) =
            (phase.as_vec2() / self.ground.masks.side() as f32, self.map.file_tile_size.as_vec2());
        let (outline, is_kept) = outline.mapped(|point| point / unit + phase).made_solid();
        let near = Rect::new(0, 0, 1, 1).grown(REACH);
        let source = *self.sources.entry(address).or_insert_with(|| {
            self.subjects.push(subject);
            self.subjects.len() - 1
        });
        Ok(Footprint { cells: self.ground.masks.cover(&outline.polygons, near)?, is_kept, source })
    }

    fn lay(&mut self, footprint: &Footprint, base: IVec2, tile: Tile) -> Result<(), OverLimit> {
        self.ground.masks.spend(footprint.cells.len() as u64)?;
        for &(offset, mask) in &footprint.cells {
            let cell = Cell::default().offset(base + offset);
            if !footprint.is_kept && tile.shape.has_solid() {
                self.ground.report(footprint.source, cell);
            }
            self.ground.cover(cell, mask, tile, footprint.source)?;
        }
        Ok(())
    }

    /// Lays an object, and tells whether it is terrain. One of any other class is the game's to spawn.
    fn object(&mut self, object: &'a Object, usual: Option<Tile>) -> Result<bool, OverLimit> {
        let tile = match (&*object.class, &object.tile) {
            ("", None) => flagged(&object.properties).or(usual),
            // What it inherits from its tile is meant for tile layers. This one may be a crate.
            ("", Some(tile)) => flagged(&object.properties)
                .filter(|&own| Some(own) != flagged(&tile.properties))
                .or(usual),
            (class, _) => (self.classes)(class).or(object.is_wall().then_some(Tile::SOLID)),
        };
        let Some(tile) = tile.filter(|&tile| tile != Tile::EMPTY) else { return Ok(false) };
        let outline = Outline::of_object(object, tile.shape);
        self.ground.masks.spend(outline.point_count() as u64)?;
        let (outline, is_kept) =
            outline.mapped(|at| at / self.map.tile_size.as_vec2()).made_solid();
        let whole = Rect::new(0, 0, self.map.cols as i32, self.map.rows as i32);
        let cells = self.ground.masks.cover(&outline.polygons, whole)?;
        let footprint = Footprint { cells, is_kept, source: self.subjects.len() };
        self.subjects.push(Subject::Object(object));
        let shape = flipped(tile.shape, object.flips)
            .turned((object.rotation % 360.0 / 90.0).round() as i32);
        self.lay(&footprint, IVec2::ZERO, Tile { shape, ..tile })?;
        Ok(!footprint.cells.is_empty())
    }
}

const NO_TERRAIN: &str = "the map has tiles, but nothing in it is solid; give tiles collision shapes, \
    a property `collides` or the class `solid`, or give that class or name to a layer";

/// Whether a layer has tiles, painted or as objects with no class.
fn has_scenery(layer: &Layer) -> bool {
    layer.cells().is_some_and(|cells| !cells.tiles().is_empty())
        || layer.objects().iter().any(|object| object.tile.is_some() && object.class.is_empty())
}

fn address<T>(subject: &T) -> *const () {
    std::ptr::from_ref(subject).cast()
}

/// A cell as the editor counts it.
fn in_editor(map: &Map, cell: Cell) -> String {
    format!("cell ({}, {})", cell.col + map.first_cell.col, cell.row + map.first_cell.row)
}

fn over_limit(origin: &Origin) -> FileError {
    origin.error(format!(
        "with this, the collision shapes are over the limit of {} cells and corners, or have too \
         many different edges; make them simpler, or paint solid tiles",
        limits::LAYER_CELLS
    ))
}

fn inexact_warning(subject: Subject<'_>, cell: String, became: Tile) -> FileError {
    const FITS: &str = "make it whole cells, half cells, or slopes of 1:1, 2:1 or 3:1";

    let (origin, what, mend) = match subject {
        Subject::Tile(tile) => {
            let (id, tileset) = (tile.id, names::quoted(&tile.tileset.name));
            (&tile.origin, format!("the collision shape of tile {id} of tileset {tileset}"), FITS)
        }
        Subject::Layer(layer) => (
            &layer.origin,
            format!("layer {} is off the grid, so its terrain", names::quoted(&layer.name)),
            "give it the map's grid, and an offset of whole tiles",
        ),
        Subject::Object(object) => (&object.origin, "this shape".into(), FITS),
    };
    let became = match became.shape {
        Shape::Empty if became.water => "water",
        Shape::Empty => "empty",
        Shape::Solid => "a whole block",
        Shape::Half(_) => "a half block",
        Shape::OneWay(_) => "a ledge at its edge",
        Shape::Ladder => "a ladder",
        Shape::Slope(_) | Shape::Ramp(_) => "a slope",
    };
    origin.error(format!("{what} cannot be kept exactly, and {cell} is {became}; {mend}"))
}

fn flipped(mut shape: Shape, flips: Flips) -> Shape {
    // Each flip is the left-right mirror followed by some quarter turns.
    for (flip, quarters) in [(flips.diagonal, -1), (flips.horizontal, 0), (flips.vertical, 2)] {
        if flip {
            shape = shape.mirrored().turned(quarters);
        }
    }
    shape
}
