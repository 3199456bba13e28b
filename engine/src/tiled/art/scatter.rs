//! A layer of LDtk, whose tiles lie at any pixel and over each other.

use hashbrown::HashMap;

use super::Piece;
use super::stamp::{Palette, Placing, Stamp};
use crate::files::FileError;
use crate::geom::{IVec2, Rect, Vec2, ivec2};
use crate::tiled::Cells;

#[derive(Clone, Debug)]
pub(crate) struct Scatter {
    /// From back to front. The tiles of one tier do not overlap, so they can be sorted from the top
    /// down, and those in view found by a search.
    tiers: Vec<Vec<Tile>>,
    /// No tile is taller than this.
    tallest: f32,
}

#[derive(Clone, Copy, Debug)]
struct Tile {
    stamp: Stamp,
    pose: Placing,
    opacity: f32,
}

impl Scatter {
    /// Nothing, if no tile is picked.
    pub(crate) fn new(
        cells: &Cells,
        scale: Vec2,
        palette: &mut Palette<'_>,
        mut pick: impl FnMut(Piece<'_>) -> bool,
    ) -> Result<Option<Self>, FileError> {
        let (mut stamps, mut square) = (Vec::new(), IVec2::ONE);
        for tile in cells.tiles() {
            stamps.push(pick(Piece::Tile(tile)).then(|| palette.stamp(tile)).transpose()?);
            square = square.max(tile.picture.region.size());
        }
        // How many tiers each square of the layer has so far. A tile touches four squares at most.
        let (mut heights, mut tiers) = (HashMap::new(), Vec::<Vec<Tile>>::new());
        for loose in &cells.loose {
            let Some(stamp) = stamps[loose.slot as usize] else { continue };
            let size = cells.tiles()[loose.slot as usize].picture.region.size();
            let [a, b] = [loose.at, loose.at + size - 1].map(|pixel| pixel.div_euclid(square));
            let squares = || (a.y..=b.y).flat_map(|y| (a.x..=b.x).map(move |x| ivec2(x, y)));
            let tier = squares().filter_map(|it| heights.get(&it).copied()).max().unwrap_or(0);
            heights.extend(squares().map(|square| (square, tier + 1)));
            tiers.resize(tiers.len().max(tier + 1), Vec::new());
            let size = size.as_vec2() * scale;
            let centre = loose.at.as_vec2() * scale + size / 2.0;
            let pose = Placing { centre, size, flips: loose.flips, radians: 0.0 };
            tiers[tier].push(Tile { stamp, pose, opacity: loose.opacity });
        }
        for tier in &mut tiers {
            tier.sort_by(|a, b| a.pose.centre.y.total_cmp(&b.pose.centre.y));
        }
        Ok((!tiers.is_empty()).then_some(Self { tiers, tallest: square.y as f32 * scale.y }))
    }

    /// Gives each tile that may show in `view`, with its opacity.
    pub(crate) fn each_in(&self, view: Rect, mut draw: impl FnMut(Stamp, Placing, f32)) {
        let (min, max) = (view.min().as_vec2(), view.max().as_vec2());
        for tier in &self.tiers {
            let first = tier.partition_point(|tile| tile.pose.centre.y < min.y - self.tallest);
            let rows =
                tier[first..].iter().take_while(|it| it.pose.centre.y < max.y + self.tallest);
            for &Tile { stamp, pose, opacity } in rows {
                if (min.x - pose.size.x..max.x + pose.size.x).contains(&pose.centre.x) {
                    draw(stamp, pose, opacity);
                }
            }
        }
    }
}
