//! The light map, which a draw list has only while it draws the dark.

use image::RgbaImage;

use super::field::Field;
use super::paint::Painter;
use super::source::Light;
use super::walls::Walls;
use crate::geom::IVec2;
use crate::sheets::{AnimationOptimizer, Picture};

/// Its name among the sheets.
pub(super) const IMAGE: &str = "light map";

/// The picture of the light in view, and the room to work it out in.
pub(in crate::draw) struct LightMap {
    pub(super) picture: Picture,
    pub(super) size: IVec2,
    /// Whether the frame in the making has drawn it.
    pub(super) drawn: bool,
    /// Those that reach the view.
    pub(super) lights: Vec<(IVec2, Light)>,
    pub(super) walls: Walls,
    pub(super) field: Field,
    pub(super) painter: Painter,
}

impl LightMap {
    pub(super) fn new(size: IVec2, sheets: &mut AnimationOptimizer) -> Self {
        let pixels = RgbaImage::new(size.x as u32, size.y as u32);
        Self {
            picture: sheets.add_image(IMAGE, pixels).expect("a view fits an image"),
            size,
            drawn: false,
            lights: Vec::with_capacity(64),
            walls: Walls::default(),
            field: Field::default(),
            painter: Painter::default(),
        }
    }
}
