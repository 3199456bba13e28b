//! A frame in the making.

use image::RgbaImage;

use super::light::LightMap;
use super::motion::Motion;
use super::order::Order;
use super::quad::Quad;
use super::{Colour, Font, raster};
use crate::geom::{IVec2, Rect, Viewport};
use crate::limits;
use crate::sheets::{AnimationOptimizer, Bitmaps};
use crate::world::SpriteId;

/// A view or a layer of a size that cannot be made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SizeError {
    /// A view, or a layer's cell, has no area or is too large.
    #[error("{} x {} px is outside the limit of 1 to {} px a side", .0.x, .0.y, limits::IMAGE_SIDE)]
    Pixels(IVec2),
    /// A layer has too many cells, or reaches too far.
    #[error(
        "{0} x {1} tiles is over the limit of {cells} cells and {side} px a side",
        cells = limits::LAYER_CELLS,
        side = limits::COORDINATE
    )]
    Cells(u32, u32),
}

impl SizeError {
    pub(super) fn check(size: IVec2) -> Result<IVec2, Self> {
        let fits = size.min_element() > 0 && size.max_element() <= limits::IMAGE_SIDE as i32;
        if fits { Ok(size) } else { Err(Self::Pixels(size)) }
    }
}

/// Everything that one frame shows. Keep one list, and [`begin`](Self::begin) it for each frame.
///
/// What is out of view is dropped as it is added, before its sheet is decoded.
///
/// ```
/// use bb_engine::draw::{Colour, Depth, DrawList, TextStyle};
/// use bb_engine::geom::{Rect, ivec2};
///
/// let mut list = DrawList::new(ivec2(480, 270), Default::default())?;
/// list.begin(ivec2(1000, 0), Colour::hex(0x203050));
/// list.screen(Depth(9)).text(format_args!("Lives: {}", 3), ivec2(8, 8), TextStyle::PLAIN);
/// list.world(Depth(0)).rect(Rect::new(1000, 250, 480, 20), Colour::hex(0x40a040));
/// assert_eq!(list.to_image().get_pixel(0, 269).0, [0x40, 0xa0, 0x40, 255]);
/// # Ok::<(), bb_engine::draw::SizeError>(())
/// ```
pub struct DrawList {
    /// The source of every [`Picture`](super::Picture) that this list draws.
    pub sheets: AnimationOptimizer,
    /// The font of [`Pen::text`](super::Pen::text), at first the built-in one.
    pub font: Font,
    size: IVec2,
    pub(super) viewport: Viewport,
    /// The first quad that is still in the world's pixels, or more than there are.
    pub(super) unzoomed: usize,
    /// The picture of which this frame is one band, if it is.
    pub(super) whole: Option<Rect>,
    background: Colour,
    pub(super) order: Order,
    /// Room for what is drawn under a mask.
    pub(super) unmasked: Order,
    /// Text is formatted here, so that it needs no allocation.
    pub(super) line: String,
    /// Those of its characters that are in view, and where.
    pub(super) glyphs: Vec<(char, IVec2)>,
    pub(super) light_map: Option<LightMap>,
    /// Room for the sprites that a call finds near the view.
    pub(super) near: Vec<SpriteId>,
    pub(super) motion: Motion,
}

impl DrawList {
    /// An empty list for a view of this size, with the camera at the origin and a black background.
    pub fn new(size: IVec2, sheets: AnimationOptimizer) -> Result<Self, SizeError> {
        let size = SizeError::check(size)?;
        Ok(Self {
            sheets,
            font: Font::built_in(),
            size,
            viewport: Viewport::new(IVec2::ZERO, size, 1.0),
            unzoomed: usize::MAX,
            whole: None,
            background: Colour::BLACK,
            order: Order::default(),
            unmasked: Order::default(),
            line: String::new(),
            glyphs: Vec::with_capacity(256),
            light_map: None,
            near: Vec::new(),
            motion: Motion::default(),
        })
    }

    /// Empties the list and changes the size of its view.
    pub fn resize(&mut self, size: IVec2) -> Result<(), SizeError> {
        self.size = SizeError::check(size)?;
        (self.viewport, self.unzoomed) = (Viewport::new(self.view().min(), size, 1.0), usize::MAX);
        self.order.clear();
        Ok(())
    }

    /// Starts a frame. `camera` is the point of the world at the view's top left corner.
    pub fn begin(&mut self, camera: IVec2, background: Colour) {
        (self.viewport, self.unzoomed) = (Viewport::new(camera, self.size, 1.0), usize::MAX);
        (self.background, self.whole) = (background, None);
        self.order.clear();
        self.age_light_map();
        self.motion.begin_frame();
        self.sheets.bitmaps.begin_frame();
    }

    /// The part of the world that is in view.
    #[inline]
    pub fn view(&self) -> Rect {
        self.viewport.view()
    }

    /// The size of the screen, which is that of [`Self::view`] unless the frame is zoomed.
    #[inline]
    pub fn size(&self) -> IVec2 {
        self.size
    }

    /// The view that parallax goes by. It is more than [`Self::view`] only within [`Self::write_png_of`].
    pub fn whole_view(&self) -> Rect {
        self.whole.unwrap_or(self.view())
    }

    /// How many quads the frame has so far.
    pub fn quad_count(&self) -> usize {
        self.order.quads.len()
    }

    /// Draws the frame in memory, with no display.
    pub fn to_image(&mut self) -> RgbaImage {
        let mut image = RgbaImage::default();
        self.draw_into(&mut image);
        image
    }

    /// As [`Self::to_image`], but allocates nothing if `image` has the view's size already.
    pub fn draw_into(&mut self, image: &mut RgbaImage) {
        let size = (self.size.x as u32, self.size.y as u32);
        if image.dimensions() != size {
            *image = RgbaImage::new(size.0, size.1);
        }
        let (background, quads, bitmaps) = self.finish();
        raster::draw(image, background, quads, bitmaps);
    }

    /// False only if every quad of this frame covers or adds.
    #[cfg(feature = "window")]
    pub(crate) fn may_mix(&self) -> bool {
        self.order.may_mix
    }

    /// What a driver draws: the background, the quads from back to front, and their pixels.
    pub(crate) fn finish(&mut self) -> (Colour, &[Quad], &Bitmaps) {
        self.apply_zoom();
        self.order.sort();
        self.sheets.bitmaps.evict_to_budget();
        (self.background, &self.order.quads, &self.sheets.bitmaps)
    }
}
