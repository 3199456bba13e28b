//! Drawing the tiles that bodies move among from the tags of one sheet.

use super::{Pen, Pose};
use crate::geom::{Cell, Dir};
use crate::hash;
use crate::sheets::{Picture, Sheet};
use crate::tiles::{Corner, Shape, TileMap};
use crate::time::Ticks;

const RAMPS: [&str; 5] =
    ["ramp_1_of_2", "ramp_2_of_2", "ramp_1_of_3", "ramp_2_of_3", "ramp_3_of_3"];

impl Pen<'_> {
    /// Draws the tiles that are in view from a sheet, with no layer to keep in step with them.
    ///
    /// A picture stands on the bottom centre of its cell, and may reach one cell past it. `age` runs
    /// the water. In the other tags each cell takes one of the frames, for variety.
    ///
    /// | Tag | Drawn on | Needed |
    /// |---|---|---|
    /// | `solid`, `one_way`, `ladder`, `water` | Such a tile | If the map has one |
    /// | `slope` | A slope. Draw it rising to the right. | If the map has one |
    /// | `half` | A half tile. Draw the lower half. | No: `solid` is cut to shape |
    /// | `ramp_1_of_2`, `ramp_2_of_2`, `ramp_1_of_3` and so on | A piece of a gentle slope that rises to the right, from the lowest | The same |
    /// | `surface` | Water with air above, in place of `water` | No |
    /// | `empty` | Each tile that is not solid, first: the floor of a view from above | No |
    /// | `side`, `bottom`, `top` | A solid tile, where that side is open. Draw the left side. | No |
    pub fn tile_map(&mut self, tiles: &TileMap, sheet: Sheet, age: Ticks) {
        let mut if_drawn = |tag| self.sheets().find_animation(sheet, tag).map(|_| tag);
        let [empty, surface, side, bottom, top, half] =
            ["empty", "surface", "side", "bottom", "top", "half"].map(&mut if_drawn);
        let ramps = RAMPS.map(if_drawn);
        for cell in tiles.cells_in(self.view().grown(tiles.tile_size())) {
            let (tile, area) = (tiles.get(cell), tiles.cell_rect(cell));
            let mut stamp = |tag: Option<&str>, down: Dir, mirrored: bool| {
                let Some(tag) = tag else { return };
                let picture = self.tile_picture(sheet, tag, cell, age);
                self.sprite(Pose::standing(picture, area, down).mirrored(mirrored));
            };
            if tile.shape != Shape::Solid {
                stamp(empty, Dir::Down, false);
            }
            if tile.water {
                let above = tiles.get(cell.step(Dir::Up));
                let airy = !above.water && above.shape != Shape::Solid;
                stamp(surface.filter(|_| airy).or(Some("water")), Dir::Down, false);
            }
            match tile.shape {
                Shape::Empty => {}
                Shape::Ladder => stamp(Some("ladder"), Dir::Down, false),
                Shape::OneWay(face) => stamp(Some("one_way"), face.opposite(), false),
                Shape::Slope(corner) => {
                    let mirrored = matches!(corner, Corner::BottomLeft | Corner::TopRight);
                    stamp(Some("slope"), corner.sides()[1], mirrored);
                }
                Shape::Half(side) => match half {
                    Some(_) => stamp(half, side, false),
                    None => self.cut_tile(tiles, sheet, cell, age),
                },
                Shape::Ramp(ramp) => match ramps[(2 * (ramp.run() - 2) + ramp.piece()) as usize] {
                    None => self.cut_tile(tiles, sheet, cell, age),
                    tag => stamp(tag, ramp.base(), ramp.high_end() == ramp.base().turned(1)),
                },
                Shape::Solid => {
                    stamp(Some("solid"), Dir::Down, false);
                    let edges = [
                        (side, Dir::Left),
                        (side, Dir::Right),
                        (bottom, Dir::Down),
                        (top, Dir::Up),
                    ];
                    for (tag, dir) in edges {
                        let next = cell.step(dir);
                        let open = tiles.bounds().overlaps(tiles.cell_rect(next))
                            && !tiles.get(next).shape.covers(dir.opposite());
                        stamp(tag.filter(|_| open), Dir::Down, dir == Dir::Right);
                    }
                }
            }
        }
    }

    fn tile_picture(&mut self, sheet: Sheet, tag: &str, cell: Cell, age: Ticks) -> Picture {
        let sheets = self.sheets();
        let animation = sheets.animation(sheet, tag);
        let frames = sheets.frames(animation);
        if frames.is_empty() || matches!(tag, "water" | "surface") {
            sheets.play(animation, age)
        } else {
            sheets.frame(sheet, frames.start + variant(cell) % frames.len())
        }
    }

    /// Draws those pixels of a solid tile's picture that are solid in this cell.
    fn cut_tile(&mut self, tiles: &TileMap, sheet: Sheet, cell: Cell, age: Ticks) {
        let (picture, area) = (self.tile_picture(sheet, "solid", cell, age), tiles.cell_rect(cell));
        let corner = Pose::standing(picture, area, Dir::Down).at() - picture.anchor();
        for strip in tiles.get(cell).shape.strips(area) {
            self.picture(picture.part(strip.moved(-corner)), strip.min());
        }
    }
}

fn variant(cell: Cell) -> usize {
    usize::from(hash::of(&cell).0 as u16)
}
