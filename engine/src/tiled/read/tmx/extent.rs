//! Gives an infinite map edges, and moves its top left corner to the origin.

use crate::files::FileError;
use crate::geom::{Cell, IVec2, Rect};
use crate::limits;
use crate::tiled::{Content, Layer, Map, Object};

/// Cuts a map to the smallest box of cells that holds its tiles and objects.
pub(crate) fn crop(map: &mut Map) -> Result<(), FileError> {
    let size = map.tile_size;
    let tiles = map.layers.iter().filter_map(|layer| {
        let extent = layer.cells()?.extent()?;
        Some(extent.moved((layer.offset / size.as_vec2()).round().as_ivec2()))
    });
    let objects = map.objects().map(|Object { bounds, .. }| {
        let first = bounds.min().div_euclid(size);
        Rect::between(first, (bounds.max() - 1).div_euclid(size).max(first) + 1)
    });
    let extent = tiles.chain(objects).reduce(Rect::union).unwrap_or_default();

    let Rect { w: cols, h: rows, .. } = extent;
    let reach = extent.min().abs().max(extent.max().abs()).max(extent.size());
    let over = if cols as u64 * rows as u64 > limits::LAYER_CELLS {
        Some(format!("{} cells", limits::LAYER_CELLS))
    } else {
        let far = reach.cmpgt(limits::COORDINATE / size).any();
        far.then(|| format!("{} px from the origin", limits::COORDINATE))
    };
    if let Some(limit) = over {
        let (first, last) = (extent.min(), extent.max() - 1);
        return Err(map.origin.error(format!(
            "the map reaches from cell {first} to cell {last}, over the limit of {limit}; \
             look for a stray tile or object at its edges"
        )));
    }

    (map.cols, map.rows) = (cols as u32, rows as u32);
    map.first_cell = Cell { col: extent.x, row: extent.y };
    map.parallax_origin -= (extent.min() * size).as_vec2();
    for layer in &mut map.layers {
        shift(layer, -extent.min(), size);
    }
    Ok(())
}

fn shift(layer: &mut Layer, cells: IVec2, tile_size: IVec2) {
    let pixels = cells * tile_size;
    match &mut layer.content {
        Content::Tiles(tiles) => tiles.shift(cells),
        Content::Image(_) => layer.offset += pixels.as_vec2(),
        Content::Objects(layer) => {
            for object in &mut layer.objects {
                object.bounds = object.bounds.moved(pixels);
                object.centre += pixels.as_vec2();
                let points = object.shape.points_mut().unwrap_or_default();
                points.iter_mut().for_each(|point| *point += pixels.as_vec2());
            }
        }
    }
}
