//! One layer, ready to draw.

use glam::DVec2;

use super::Piece;
use super::scatter::Scatter;
use super::stamp::{Palette, Placing, Stamp, Stamps, nearest};
use crate::draw::{Backdrop, Blend, Colour, Pen};
use crate::files::FileError;
use crate::geom::{IVec2, Rect, Vec2, ivec2, vec2};
use crate::tiled::{Cells, Content, ImagePart, Layer, Map, Object, ObjectLayer, Painted, TileDef};
use crate::time::Ticks;

#[derive(Clone, Debug)]
pub(crate) struct LayerArt {
    offset: Vec2,
    parallax: Vec2,
    tint: Colour,
    blend: Blend,
    body: Body,
}

#[derive(Clone, Debug)]
enum Body {
    Grid(Grid),
    Scatter(Scatter),
    Image(Backdrop),
    Objects(Vec<Prop>),
}

impl LayerArt {
    /// Nothing, if nothing on the layer is picked.
    pub(crate) fn new(
        map: &Map,
        layer: &Layer,
        palette: &mut Palette<'_>,
        mut pick: impl FnMut(Piece<'_>) -> bool,
    ) -> Result<Option<Self>, FileError> {
        let mut offset = layer.offset;
        let body = match &layer.content {
            Content::Tiles(cells) if cells.loose.is_empty() => {
                Grid::new(map, layer, cells, palette, pick)?.map(Body::Grid)
            }
            Content::Tiles(cells) => {
                Scatter::new(cells, map.scale(), palette, pick)?.map(Body::Scatter)
            }
            Content::Image(shown) => match &shown.image {
                Some(image) if pick(Piece::Image) => {
                    let whole = Rect::between(IVec2::ZERO, image.size);
                    let (region, factor) = shown.fitted.unwrap_or((whole, Vec2::ONE));
                    let picture =
                        palette.enlarged(&ImagePart { image: image.clone(), region }, factor)?;
                    Some(Body::Image(Backdrop {
                        repeat_x: shown.repeat_x,
                        repeat_y: shown.repeat_y,
                        ..Backdrop::new(picture, Vec2::ONE)
                    }))
                }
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
        Ok(body.map(|body| Self {
            offset,
            parallax: layer.parallax,
            tint,
            blend: layer.blend,
            body,
        }))
    }

    /// `away` is how far the middle of the view is from the map's parallax origin.
    pub(crate) fn draw(
        &self,
        pen: &mut Pen<'_>,
        stamps: &Stamps,
        at: IVec2,
        away: Vec2,
        age: Ticks,
    ) {
        let shift = nearest(at.as_vec2() + self.offset + (Vec2::ONE - self.parallax) * away);
        let mut pen = pen.parallax(Vec2::ONE);
        if self.blend != Blend::Normal {
            pen = pen.blend(self.blend);
        }
        let view = pen.view().moved(-shift);
        match &self.body {
            Body::Image(backdrop) => {
                pen.backdrop(&Backdrop { offset: shift, tint: self.tint, ..*backdrop }, age);
            }
            Body::Grid(grid) => grid.each_in(view, |look, pose, corner| match look {
                Look::Stamp(stamp) => {
                    if let Some(sprite) = stamps.sprite(stamp, pose, corner + shift, age) {
                        pen.sprite(sprite.tinted(self.tint));
                    }
                }
                Look::Colour(colour) => {
                    let [min, max] = [-0.5, 0.5].map(|way| nearest(pose.centre + way * pose.size));
                    pen.rect(
                        Rect::between(min, max).moved(corner + shift),
                        colour.tinted(self.tint),
                    );
                }
            }),
            Body::Scatter(scatter) => scatter.each_in(view, |stamp, pose, opacity| {
                if let Some(sprite) = stamps.sprite(stamp, pose, shift, age) {
                    pen.sprite(sprite.tinted(self.tint).faded(opacity));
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
    /// In the pixels of the map, so not always whole ones.
    cell_size: DVec2,
    draw_order: IVec2,
    /// Covers every tile under every flip, measured from the top left corner of its cell.
    reach: Rect,
    /// The box round the painted cells.
    extent: Rect,
}

#[derive(Clone, Copy, Debug)]
enum Look {
    Stamp(Stamp),
    /// A value of an IntGrid.
    Colour(Colour),
}

#[derive(Clone, Copy, Debug)]
struct GridTile {
    look: Look,
    size: Vec2,
    /// Its bottom left corner, measured from the top left corner of its cell.
    foot: Vec2,
}

impl GridTile {
    fn new(tile: &TileDef, look: Look, cell_size: IVec2, scale: Vec2) -> Self {
        let (size, foot) = tile.on_grid(cell_size);
        Self { look, size: size * scale, foot: foot * scale }
    }

    fn reach(&self) -> Rect {
        let (foot, side) = (nearest(self.foot), self.size.max_element() as i32);
        Rect::new(foot.x, foot.y - side, side, side).grown(1)
    }
}

impl Grid {
    fn new(
        map: &Map,
        layer: &Layer,
        cells: &Cells,
        palette: &mut Palette<'_>,
        mut pick: impl FnMut(Piece<'_>) -> bool,
    ) -> Result<Option<Self>, FileError> {
        let mut tiles = Vec::new();
        for tile in cells.tiles() {
            let look = match pick(Piece::Tile(tile)) {
                true if tile.has_picture() => Some(Look::Stamp(palette.stamp(tile)?)),
                true => tile.colour.map(Look::Colour),
                false => None,
            };
            tiles.push(look.map(|look| GridTile::new(tile, look, layer.cell_size, map.scale())));
        }
        let reach = tiles.iter().flatten().map(GridTile::reach).reduce(Rect::union);
        let cell_size =
            (layer.cell_size * map.tile_size).as_dvec2() / map.file_tile_size.as_dvec2();
        let draw_order = map.draw_order;
        Ok(reach.zip(cells.extent()).map(|(reach, extent)| Self {
            cells: cells.clone(),
            tiles,
            cell_size,
            draw_order,
            reach,
            extent,
        }))
    }

    /// Gives each tile that may show in `view`, with the top left corner of its cell.
    fn each_in(&self, view: Rect, mut draw: impl FnMut(Look, Placing, IVec2)) {
        let cell = |pixel: IVec2| (pixel.as_dvec2() / self.cell_size).floor().as_ivec2();
        let (first, last) =
            (cell(view.min() - self.reach.max()), cell(view.max() - self.reach.min()));
        let first = first.max(self.extent.min());
        let last = last.min(self.extent.max() - 1);
        let mut paint = |Painted { cell, flips, slot, .. }: Painted<'_>| {
            let Some(GridTile { look, size, foot }) = self.tiles[slot] else { return };
            let size = if flips.diagonal { vec2(size.y, size.x) } else { size };
            let corner = ivec2(cell.col, cell.row).as_dvec2() * self.cell_size;
            let centre = (corner - corner.floor()).as_vec2() + foot + size * vec2(0.5, -0.5);
            draw(look, Placing { centre, size, flips, radians: 0.0 }, corner.floor().as_ivec2());
        };
        for step in 0..=last.y.saturating_sub(first.y) {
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
