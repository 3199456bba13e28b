//! The grass that lies along the top of the ground, bent to follow it.

use serde::Deserialize;

use super::brush::{Pictures, Ramp};
use super::{TILE, tag};
use crate::{CLEAR, Canvas, Sheet};

/// Pixels of a frame to the left of its tile and above it.
const MARGIN: i32 = 4;
/// The rows of a strip that stand above the surface.
const BLADES: i32 = 3;

/// A recipe for turf. Strips are a tile wide, and start [`BLADES`] rows above the surface.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Turf {
    flat: Pictures,
    /// Drawn level: each column is then lifted one pixel more than the last.
    rise: Pictures,
    /// What hangs over a left edge. It starts [`MARGIN`] columns before the edge.
    lip: Pictures,
    /// The rim under the grass, and the shadow that it casts on the ground.
    under: Ramp<2>,
}

impl Turf {
    /// A tag for each kind of floor and for each lip, with a frame for each variant.
    pub fn sheet(&self, name: String) -> Sheet {
        let size = (TILE + 2 * MARGIN, 2 * TILE);
        let bent = |strip: &Canvas, surface: fn(i32) -> i32| {
            let mut frame = Canvas::new(size.0, size.1);
            for (x, y, colour) in strip.drawn() {
                frame.set(MARGIN + x, MARGIN + surface(x) + y - BLADES, colour);
            }
            self.shadowed(&frame)
        };
        let rises = || self.rise.0.iter().map(|strip| bent(strip, |x| TILE - 1 - x));
        let lips = || {
            self.lip
                .0
                .iter()
                .map(|lip| Canvas::from_fn(size.0, size.1, |x, y| lip.get(x, y - MARGIN + BLADES)))
        };
        // On a ceiling slope with nothing above it, the grass thins toward the tip on the left.
        let eaves = || {
            self.flat.0.iter().map(|strip| {
                let flat = bent(strip, |_| 0);
                let keep = |x: i32, y: i32| y <= x;
                Canvas::from_fn(size.0, size.1, |x, y| match flat.get(x, y) {
                    CLEAR => CLEAR,
                    colour if keep(x, y) => colour,
                    _ if keep(x, y - 1) => self.under.0[0],
                    _ => CLEAR,
                })
            })
        };
        let tags = vec![
            tag("flat", self.flat.0.iter().map(|strip| bent(strip, |_| 0))),
            tag("rise", rises()),
            tag("fall", rises().map(|frame| frame.mirrored())),
            tag("eave-left", eaves()),
            tag("eave-right", eaves().map(|frame| frame.mirrored())),
            tag("lip-left", lips()),
            tag("lip-right", lips().map(|frame| frame.mirrored())),
        ];
        Sheet { name, size, pivot: (MARGIN, MARGIN), tags, slices: Vec::new() }
    }

    fn shadowed(&self, grass: &Canvas) -> Canvas {
        let [rim, shadow] = self.under.0;
        let below = |x, y, rows: i32| (1..=rows).any(|up| grass.get(x, y - up) != CLEAR);
        Canvas::from_fn(grass.width(), grass.height(), |x, y| match grass.get(x, y) {
            CLEAR if below(x, y, 1) => rim,
            CLEAR if below(x, y, 3) => shadow,
            colour => colour,
        })
    }
}
