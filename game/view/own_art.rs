//! The art that an author has added to a map, and the terrain that is left for the theme to draw.

use std::collections::HashSet;
use std::sync::Arc;

use bb_engine::files::FileError;
use bb_engine::limits;
use bb_engine::prelude::*;
use bb_engine::sheets::AnimationOptimizer;
use bb_engine::tiled::{Art, Layer, Map, Object, Piece, TileDef};

use crate::level::{Source, is_own_tile, terrain_of};
use crate::registry;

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
                Piece::Tile(tile) => is_own_tile(tile),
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

/// The level's terrain, less what the author's own tiles show.
pub(crate) fn themed(Source { map, .. }: &Source, tiles: &TileMap) -> TileMap {
    let is_art = |layer: &Layer| {
        let mut used = layer.cells().into_iter().flat_map(|cells| cells.tiles());
        layer.visible && used.any(|tile| !is_own_tile(tile))
    };
    let flat = || map.layers.iter().enumerate().filter(|(_, layer)| layer.parallax == Vec2::ONE);
    let mut themed = tiles.clone();
    if !map.layers.iter().any(is_art) {
        return themed;
    }
    for (_, layer) in flat().filter(|(_, layer)| is_art(layer)) {
        cells_of(map, layer, tiles, |it| !is_own_tile(it), |cell| themed.set(cell, Tile::EMPTY));
    }
    for (place, layer) in flat() {
        // An IntGrid that has rules is followed by the tiles that they lay.
        let is_its_art =
            |next: &Layer| next.name == layer.name && next.origin == layer.origin && is_art(next);
        if !map.layers.get(place + 1).is_some_and(is_its_art) {
            cells_of(map, layer, tiles, is_themed, |cell| themed.set(cell, tiles.get(cell)));
        }
    }
    themed
}

/// Gives each of the level's cells in which a layer has a tile that is wanted.
fn cells_of(
    map: &Map,
    layer: &Layer,
    tiles: &TileMap,
    is_wanted: fn(&TileDef) -> bool,
    mut give: impl FnMut(Cell),
) {
    let Some(cells) = layer.cells() else { return };
    let wanted: HashSet<_> =
        cells.tiles().iter().filter(|it| is_wanted(it)).map(Arc::as_ptr).collect();
    let (size, far) =
        (layer.cell_size.as_vec2() * map.scale(), Vec2::splat(limits::COORDINATE as f32));
    for painted in cells.iter().filter(|painted| wanted.contains(&std::ptr::from_ref(painted.tile)))
    {
        let corner = ivec2(painted.cell.col, painted.cell.row).as_vec2() * size + layer.offset;
        let [min, max] = [corner, corner + size].map(|at| at.round().clamp(-far, far).as_ivec2());
        tiles.cells_in(Rect::between(min, max)).for_each(&mut give);
    }
}
