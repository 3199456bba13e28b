//! The kinds of tile that a body is made of: a shape, its open sides, and its depth at each corner.

use super::TILE;

/// The deepest that a tile's corner is counted, in tiles from the open air.
pub const DEEPEST: u8 = 3;
/// The letters of a tile's sides. Side `i` runs clockwise from corner `i`, and corner 0 is top left.
const SIDES: [char; 4] = ['u', 'r', 'd', 'l'];
/// The names of the slopes, by the corner that is solid.
const SLOPES: [&str; 4] = ["ul", "ur", "dr", "dl"];

/// Where a pixel lies against a face of its piece.
pub struct Face {
    /// Pixels in from the face.
    pub inset: i32,
    /// Pixels along it.
    pub along: i32,
    /// The way it looks, as an index of [`SIDES`]. A slope looks up or down.
    pub side: usize,
}

/// What a tile must know of its surroundings.
#[derive(Clone, Copy)]
pub struct Piece {
    /// The corner that is solid, if it is a slope.
    pub slope: Option<usize>,
    pub open: [bool; 4],
    depths: [u8; 4],
}

impl Piece {
    /// Every piece that can occur, with corners no deeper than `deepest`.
    pub fn all(deepest: u8) -> impl Iterator<Item = Self> {
        let slopes = [None, Some(0), Some(1), Some(2), Some(3)];
        let pieces = slopes.into_iter().flat_map(|slope| {
            (0..1_u32 << 12).map(move |bits| Self {
                slope,
                open: [8, 9, 10, 11].map(|bit| bits >> bit & 1 == 1),
                depths: [6, 4, 2, 0].map(|bit| (bits >> bit & 3) as u8),
            })
        });
        pieces.filter(move |piece| piece.can_occur() && piece.depths.iter().all(|&d| d <= deepest))
    }

    fn can_occur(self) -> bool {
        (0..4).all(|side| {
            let ends = [self.depths[side], self.depths[(side + 1) % 4]];
            let cut_off = self.slope.is_some_and(|solid| solid != side && solid != (side + 1) % 4);
            if self.open[side] {
                ends == [0, 0]
            } else {
                !cut_off && ends[0].abs_diff(ends[1]) <= 1
            }
        })
    }

    pub fn name(self) -> String {
        let open: String = (0..4).filter(|&side| self.open[side]).map(|side| SIDES[side]).collect();
        let [a, b, c, d] = self.depths;
        format!("{}-{open}-{a}{b}{c}{d}", self.slope.map_or("full", |corner| SLOPES[corner]))
    }

    /// Each face that meets the air, as a pixel sees it.
    fn faces(self, x: i32, y: i32) -> impl Iterator<Item = Face> {
        let [up, right, down, left] = [y, TILE - 1 - x, TILE - 1 - y, x];
        let slant = self.slope.map(|solid| Face {
            inset: [right - y, x - y, y - right, y - x][solid],
            along: x,
            side: if solid < 2 { 2 } else { 0 },
        });
        let is_leg =
            move |side| self.slope.is_none_or(|solid| solid == side || solid == (side + 1) % 4);
        let legs = (0..4).filter(move |&side| self.open[side] && is_leg(side));
        legs.map(move |side| Face {
            inset: [up, right, down, left][side],
            along: [x, y][side % 2],
            side,
        })
        .chain(slant)
    }

    /// How many pixels lie between this one and the open air: 0 on the edge, negative outside.
    pub fn inset(self, x: i32, y: i32) -> i32 {
        self.faces(x, y).map(|face| face.inset).min().unwrap_or(TILE)
    }

    /// The nearest face, counting the inner corners, where a neighbour's face ends.
    pub fn nearest_face(self, x: i32, y: i32) -> Option<Face> {
        let is_inner = |&i: &usize| self.depths[i] == 0 && !self.open[i] && !self.open[(i + 3) % 4];
        let corners = (0..4).filter(is_inner).map(|i| {
            let (right, down) = (TILE - 1 - x, TILE - 1 - y);
            let inset = 1 + [x + y, right + y, right + down, x + down][i];
            Face { inset, along: x, side: i / 2 * 2 }
        });
        self.faces(x, y).chain(corners).min_by_key(|face| face.inset)
    }

    /// The depth at a point of the tile, from 0 to 1.
    pub fn depth(self, x: f32, y: f32) -> f32 {
        let [a, b, c, d] = self.depths.map(f32::from);
        let (u, v) = (x / TILE as f32, y / TILE as f32);
        ((a + (b - a) * u) * (1.0 - v) + (d + (c - d) * u) * v) / f32::from(DEEPEST)
    }
}
