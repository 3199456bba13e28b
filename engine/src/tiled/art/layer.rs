//! One layer, ready to draw.

use super::Piece;
use super::stamp::{Palette, Placing, Stamp, Stamps, nearest};
use crate::draw::{Backdrop, Colour, Pen};
use crate::files::FileError;
use crate::geom::{IVec2, Rect, Vec2, ivec2, vec2};
use crate::tiled::{Cells, Content, Layer, Map, Object, ObjectLayer, Painted, TileDef};
use crate::time::Ticks;

#[derive(Clone, Debug)]
pub struct LayerArt {
    offset: Vec2,
    parallax: Vec2,
    tint: Colour,
    body: Body,
}

#[derive(Clone, Debug)]
enum Body {
    Grid(Grid),
    Image(Backdrop),
    Objects(Vec<Prop>),
}

impl LayerArt {
    /// Nothing, if nothing on the layer is picked.
    pub fn new(
        map: &Map,
        layer: &Layer,
        palette: &mut Palette<'_>,
        mut pick: impl FnMut(Piece<'_>) -> bool,
    ) -> Result<Option<Self>, FileError> {
        let mut offset = layer.offset;
        let body = match &layer.content {
            Content::Tiles(cells) => Grid::new(map, cells, palette, pick)?.map(Body::Grid),
            Content::Image(shown) => match &shown.image {
                Some(image) if pick(Piece::Image) => Some(Body::Image(Backdrop {
                    repeat_x: shown.repeat_x,
                    repeat_y: shown.repeat_y,
                    ..Backdrop::new(palette.image(image)?, Vec2::ONE)
                })),
                _ => None,
            },
            Content::Objects(objects) => {
                // Objects have their layer's offset in their places already.
                offset = Vec2::ZERO;
                let props = Prop::all(objects, palette, pick)?;
                (!props.is_empty()).then_some(Body::Objects(props))
            }
        };
        let tint = layer.tint.faded(layer.opacity);
        Ok(body.map(|body| Self { offset, parallax: layer.parallax, tint, body }))
    }

    /// `away` is how far the middle of the view is from the map's parallax origin.
    pub fn draw(&self, pen: &mut Pen<'_>, stamps: &Stamps, away: Vec2, age: Ticks) {
        let shift = nearest(self.offset + (Vec2::ONE - self.parallax) * away);
        let view = pen.view().moved(-shift);
        match &self.body {
            Body::Image(backdrop) => {
                pen.backdrop(&Backdrop { offset: shift, tint: self.tint, ..*backdrop }, age);
            }
            Body::Grid(grid) => grid.each_in(view, |stamp, pose, corner| {
                if let Some(sprite) = stamps.sprite(stamp, pose, corner + shift, age) {
                    pen.sprite(sprite.tinted(self.tint));
                }
            }),
            Body::Objects(props) => {
                for prop in props.iter().filter(|prop| prop.bounds.overlaps(view)) {
                    if let Some(sprite) = stamps.sprite(prop.stamp, prop.pose, shift, age) {
                        pen.sprite(sprite.tinted(self.tint).faded(prop.opacity));
                    }
                }
            }
        }
    }
}

/// A tile layer.
#[derive(Clone, Debug)]
struct Grid {
    cells: Cells,
    /// How each of the layer's tiles is drawn, if it was picked.
    tiles: Vec<Option<GridTile>>,
    cell_size: IVec2,
    draw_order: IVec2,
    /// Covers every tile under every flip, measured from the top left corner of its cell.
    reach: Rect,
}

#[derive(Clone, Copy, Debug)]
struct GridTile {
    stamp: Stamp,
    size: Vec2,
    /// Its bottom left corner, measured from the top left corner of its cell.
    foot: Vec2,
}

impl GridTile {
    fn new(tile: &TileDef, stamp: Stamp, cell_size: Vec2) -> Self {
        let natural = tile.picture.region.size().as_vec2();
        let size = if tile.tileset.fits_grid { cell_size } else { natural };
        let foot = vec2(0.0, cell_size.y) + tile.tileset.offset.as_vec2() * size / natural;
        Self { stamp, size, foot }
    }

    fn reach(&self) -> Rect {
        let (foot, side) = (nearest(self.foot), self.size.max_element() as i32);
        Rect::new(foot.x, foot.y - side, side, side).grown(1)
    }
}

impl Grid {
    fn new(
        map: &Map,
        cells: &Cells,
        palette: &mut Palette<'_>,
        mut pick: impl FnMut(Piece<'_>) -> bool,
    ) -> Result<Option<Self>, FileError> {
        let mut tiles = Vec::new();
        for tile in cells.tiles() {
            let stamp = pick(Piece::Tile(tile)).then(|| palette.stamp(tile)).transpose()?;
            tiles.push(stamp.map(|stamp| GridTile::new(tile, stamp, map.tile_size.as_vec2())));
        }
        let reach = tiles.iter().flatten().map(GridTile::reach).reduce(Rect::union);
        let (cell_size, draw_order) = (map.tile_size, map.draw_order);
        Ok(reach.map(|reach| Self { cells: cells.clone(), tiles, cell_size, draw_order, reach }))
    }

    /// Gives each tile that may show in `view`, with the top left corner of its cell.
    fn each_in(&self, view: Rect, mut draw: impl FnMut(Stamp, Placing, IVec2)) {
        let first = (view.min() - self.reach.max()).div_euclid(self.cell_size);
        let last = (view.max() - self.reach.min()).div_euclid(self.cell_size);
        let mut paint = |Painted { cell, flips, slot, .. }: Painted<'_>| {
            let Some(GridTile { stamp, size, foot }) = self.tiles[slot] else { return };
            let size = if flips.diagonal { vec2(size.y, size.x) } else { size };
            let pose = Placing { centre: foot + size * vec2(0.5, -0.5), size, flips, radians: 0.0 };
            draw(stamp, pose, ivec2(cell.col, cell.row) * self.cell_size);
        };
        for step in 0..=last.y - first.y {
            let row = if self.draw_order.y > 0 { first.y + step } else { last.y - step };
            let painted = self.cells.in_row(row, first.x, last.x);
            if self.draw_order.x > 0 {
                painted.for_each(&mut paint);
            } else {
                painted.rev().for_each(&mut paint);
            }
        }
    }
}

/// A tile object.
#[derive(Clone, Debug)]
struct Prop {
    stamp: Stamp,
    pose: Placing,
    bounds: Rect,
    opacity: f32,
}

impl Prop {
    /// The picked tile objects of a layer, from back to front.
    fn all(
        layer: &ObjectLayer,
        palette: &mut Palette<'_>,
        mut pick: impl FnMut(Piece<'_>) -> bool,
    ) -> Result<Vec<Self>, FileError> {
        let mut objects: Vec<&Object> = layer.objects.iter().filter(|o| o.visible).collect();
        if layer.top_down {
            objects.sort_by(|a, b| a.sort_y.total_cmp(&b.sort_y));
        }
        let mut props = Vec::new();
        for object in objects {
            let Some(tile) = object.tile.as_ref().filter(|_| pick(Piece::Object(object))) else {
                continue;
            };
            let &Object { centre, size, flips, rotation, bounds, opacity, .. } = object;
            let pose = Placing { centre, size, flips, radians: (rotation % 360.0).to_radians() };
            props.push(Self {
                stamp: palette.stamp(tile)?,
                pose,
                bounds: bounds.grown(1),
                opacity,
            });
        }
        Ok(props)
    }
}
