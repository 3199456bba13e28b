//! The art that an author has added to a map, and the terrain that is left for the theme to draw.

use std::collections::hash_map::Entry;
use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use bb_engine::draw::RgbaImage;
use bb_engine::files::FileError;
use bb_engine::limits;
use bb_engine::prelude::*;
use bb_engine::sheets::{AnimationOptimizer, load_image};
use bb_engine::tiled::{Art, ImagePart, Layer, Map, Object, Painted, Piece, TileDef};

use super::scenery::OwnDirt;
use crate::level::{Source, is_own_tile, terrain_named, terrain_of};
use crate::registry;
use crate::rules::{DIRT, TILE};

fn is_thing(object: &Object) -> bool {
    registry::named(&object.class).or_else(|| registry::named(&object.name)).is_some()
}

/// The author's layers under those that are played, among them, and over them.
pub(crate) fn art(source: &Source, sheets: &mut AnimationOptimizer) -> Result<Vec<Art>, FileError> {
    let Source { map, files, terrain_layers, .. } = source;
    let is_played = |(place, layer): &(usize, &Layer)| {
        layer.cells().is_some_and(|cells| cells.tiles().iter().any(|tile| is_own_tile(tile)))
            || layer.objects().iter().any(is_thing)
            || terrain_layers.binary_search(place).is_ok()
    };
    let mut played = map.layers.iter().enumerate().filter(is_played).map(|(place, _)| place);
    let first = played.next();
    let last = played.next_back().or(first);

    let group = |group| {
        Art::picking(map, &**files, sheets, |layer, piece| {
            let at = map.layers.element_offset(layer);
            let own = match piece {
                Piece::Tile(tile) => is_own_tile(tile) || is_own_dirt(tile),
                Piece::Object(it) => is_thing(it) || it.tile.as_deref().is_some_and(is_themed),
                Piece::Image => false,
            };
            !own && group == usize::from(at >= first) + usize::from(at > last)
        })
    };
    (0..3).map(group).collect()
}

/// Whether a tile is terrain that has no picture of its own in the game.
fn is_themed(tile: &TileDef) -> bool {
    is_own_tile(tile) && terrain_of(tile).ok().flatten().is_some_and(|it| it != Tile::EMPTY)
}

/// The level's terrain, less what the author's own tiles show. A `bare` theme is left only what the
/// map shows in the game's tiles.
pub(crate) fn themed(Source { map, .. }: &Source, tiles: &TileMap, bare: bool) -> TileMap {
    let mut themed = tiles.clone();
    if !bare && !map.layers.iter().any(is_art) && !map.objects().any(is_drawn_terrain) {
        return themed;
    }
    // Dirt is drawn as it is dug, whoever's picture it has.
    let dirt_of =
        |cell| Some(tiles.get(cell)).filter(|it| it.material == DIRT).unwrap_or(Tile::EMPTY);
    if bare {
        themed = TileMap::new(tiles.cols() as u32, tiles.rows() as u32, TILE as u32);
        tiles.cells_in(tiles.bounds()).for_each(|cell| themed.set(cell, dirt_of(cell)));
    }
    let flat = || map.layers.iter().enumerate().filter(|(_, layer)| layer.parallax == Vec2::ONE);
    for (_, layer) in flat().filter(|(_, layer)| layer.visible) {
        cells_of(
            map,
            layer,
            tiles,
            |it| !is_own_tile(it),
            |cell, _| themed.set(cell, dirt_of(cell)),
        );
        for object in layer.objects().iter().filter(|object| is_drawn_terrain(object)) {
            tiles.cells_in(object.bounds).for_each(|cell| themed.set(cell, dirt_of(cell)));
        }
    }
    for (place, layer) in flat().filter(|(_, layer)| layer.visible || !bare) {
        // An IntGrid that has rules is followed by the tiles that they lay.
        let is_its_art =
            |next: &Layer| next.name == layer.name && next.origin == layer.origin && is_art(next);
        if !map.layers.get(place + 1).is_some_and(is_its_art) {
            cells_of(map, layer, tiles, is_themed, |cell, painted| {
                let (shown, played) = (themed.get(cell), tiles.get(cell));
                let is_water = terrain_of(painted.tile) == Ok(Some(Tile::WATER));
                let (body, water) = if is_water { (shown, played) } else { (played, shown) };
                themed.set(cell, Tile { water: water.water, ..body });
            });
        }
    }
    themed
}

fn is_art(layer: &Layer) -> bool {
    let mut used = layer.cells().into_iter().flat_map(|cells| cells.tiles());
    layer.visible && used.any(|tile| !is_own_tile(tile))
}

/// Whether an object is terrain with its author's picture.
fn is_drawn_terrain(object: &Object) -> bool {
    object.tile.as_deref().is_some_and(|tile| !is_own_tile(tile))
        && terrain_named(&object.class).is_some()
}

fn is_own_dirt(tile: &TileDef) -> bool {
    !is_own_tile(tile) && terrain_of(tile).ok().flatten().is_some_and(|it| it.material == DIRT)
}

/// The pictures of the author's dirt, as its cells show them.
pub(crate) fn dirt(
    Source { map, files, .. }: &Source,
    tiles: &TileMap,
) -> Result<OwnDirt, FileError> {
    let mut cells = Vec::new();
    for layer in map.layers.iter().filter(|layer| layer.visible && layer.parallax == Vec2::ONE) {
        cells_of(map, layer, tiles, is_own_dirt, |cell, painted| cells.push((cell, painted)));
    }
    let (mut images, mut pictures, mut dirt) = (HashMap::new(), HashMap::new(), OwnDirt::new());
    for (cell, Painted { tile, flips, .. }) in cells {
        let ImagePart { image, region } = &tile.picture;
        let pixels = match images.entry(&image.path) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(new) => new.insert(load_image(&**files, &image.path)?),
        };
        let pixel = |x, y| {
            let along =
                |at: u32, is_flipped| if is_flipped { TILE - 1 - at as i32 } else { at as i32 };
            let at = ivec2(along(x, flips.horizontal), along(y, flips.vertical));
            let at = if flips.diagonal { ivec2(at.y, at.x) } else { at };
            let at = (region.min() + at * region.size() / TILE).as_uvec2();
            let pixel = pixels.get_pixel_checked(at.x, at.y).copied();
            pixel
                .filter(|it| image.colour_key.is_none_or(|key| key != it.0[..3]))
                .unwrap_or([0; 4].into())
        };
        let picture = || Arc::new(RgbaImage::from_fn(TILE as u32, TILE as u32, pixel));
        let picture = pictures.entry((std::ptr::from_ref(tile), flips)).or_insert_with(picture);
        dirt.insert(cell, picture.clone());
    }
    Ok(dirt)
}

/// Gives each of the level's cells in which a layer has a tile that is wanted.
fn cells_of<'a>(
    map: &Map,
    layer: &'a Layer,
    tiles: &TileMap,
    is_wanted: fn(&TileDef) -> bool,
    mut give: impl FnMut(Cell, Painted<'a>),
) {
    let Some(cells) = layer.cells() else { return };
    let wanted: HashSet<_> =
        cells.tiles().iter().filter(|it| is_wanted(it)).map(Arc::as_ptr).collect();
    if wanted.is_empty() {
        return;
    }
    let (size, far) =
        (layer.cell_size.as_vec2() * map.scale(), Vec2::splat(limits::COORDINATE as f32));
    for painted in cells.iter().filter(|painted| wanted.contains(&std::ptr::from_ref(painted.tile)))
    {
        let corner = ivec2(painted.cell.col, painted.cell.row).as_vec2() * size + layer.offset;
        let [min, max] = [corner, corner + size].map(|at| at.round().clamp(-far, far).as_ivec2());
        tiles.cells_in(Rect::between(min, max)).for_each(|cell| give(cell, painted));
    }
}
