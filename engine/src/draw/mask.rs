//! Drawing only within some rectangles, and faded.

use std::ops::RangeInclusive;

use super::{Depth, DrawList};
use crate::geom::Rect;

/// What [`DrawList::masked`] keeps of a drawing, and where it puts that.
#[derive(Clone, Debug)]
pub struct Mask<'a> {
    /// The parts of the world that are kept. They should not overlap.
    pub areas: &'a [Rect],
    /// The depths that are kept.
    pub depths: RangeInclusive<Depth>,
    /// The one depth at which it all goes, still in order.
    pub at: Depth,
    /// From 0 to 1. It fades each picture and shape by itself.
    pub opacity: f32,
}

impl DrawList {
    /// Clips and fades what `draw` draws with [`Self::world`] pens, as for a false wall or a roof
    /// that lifts. It takes time for each quad in each area.
    ///
    /// ```
    /// use bb_engine::draw::{Colour, Depth, DrawList, Mask};
    /// use bb_engine::geom::{Rect, ivec2};
    ///
    /// let mut list = DrawList::new(ivec2(8, 8), Default::default())?;
    /// list.begin(ivec2(100, 0), Colour::BLACK);
    /// let areas = &[Rect::new(104, 0, 4, 8)];
    /// list.masked(Mask { areas, depths: Depth(0)..=Depth(9), at: Depth(50), opacity: 1.0 }, |list| {
    ///     list.world(Depth(0)).rect(Rect::new(0, 0, 200, 8), Colour::WHITE);
    ///     list.world(Depth(10)).rect(Rect::new(0, 0, 200, 8), Colour::hex(0xff0000));
    /// });
    /// let image = list.to_image();
    /// assert_eq!([3, 4].map(|x| image.get_pixel(x, 0).0), [[0, 0, 0, 255], [255; 4]]);
    /// # Ok::<(), bb_engine::draw::SizeError>(())
    /// ```
    pub fn masked(&mut self, mask: Mask<'_>, draw: impl FnOnce(&mut Self)) {
        let (mut drawn, unzoomed) = (std::mem::take(&mut self.unmasked), self.unzoomed);
        drawn.clear();
        std::mem::swap(&mut self.order, &mut drawn);
        draw(self);
        std::mem::swap(&mut self.order, &mut drawn);
        self.unzoomed = unzoomed;

        let corner = self.world(mask.at).corner;
        self.order.may_mix |= drawn.may_mix;
        for quad in drawn.sorted_within(mask.depths) {
            self.order.quads.extend(mask.areas.iter().filter_map(|area| {
                let mut part = *quad;
                part.colour = part.colour.faded(mask.opacity);
                part.clip(area.moved(-corner)).then_some(part)
            }));
        }
        self.unmasked = drawn;
    }
}
