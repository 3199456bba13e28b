//! What a window is asked to be.

use image::RgbaImage;
use image::imageops::{self, FilterType};
use macroquad::miniquad::conf::{Conf, Icon};

use crate::geom::IVec2;
use crate::limits;

/// How a window opens.
#[derive(Clone, Debug)]
pub struct Config {
    /// The text of its title bar.
    pub title: String,
    /// The size of the lists that it will show.
    pub view: IVec2,
    /// It opens this many times as large as the view, and larger still on a high DPI display.
    pub scale: u8,
    /// Whether it opens over the whole screen.
    pub fullscreen: bool,
    /// Its icon. Pixel art of 16, 32 or 64 pixels a side stays sharp.
    pub icon: Option<RgbaImage>,
}

impl Config {
    /// A window twice as large as the view, with no icon.
    pub fn new(title: impl Into<String>, view: IVec2) -> Self {
        Self { title: title.into(), view, scale: 2, fullscreen: false, icon: None }
    }

    /// The size to open at, where the system scales everything by `dpi_scale`.
    pub(super) fn size(&self, dpi_scale: f32) -> IVec2 {
        let scale = (f32::from(self.scale) * dpi_scale).round().max(1.0);
        (self.view.as_vec2() * scale)
            .as_ivec2()
            .clamp(IVec2::ONE, IVec2::splat(limits::IMAGE_SIDE as i32))
    }

    pub(super) fn to_miniquad(&self) -> Conf {
        let size = self.size(1.0);
        Conf {
            window_title: self.title.replace('\0', ""),
            window_width: size.x,
            window_height: size.y,
            high_dpi: true,
            fullscreen: self.fullscreen,
            icon: self.icon.as_ref().filter(|icon| !icon.is_empty()).map(|icon| Icon {
                small: square(icon),
                medium: square(icon),
                big: square(icon),
            }),
            ..Conf::default()
        }
    }
}

/// The icon, centred in the square that has this many bytes.
fn square<const BYTES: usize>(icon: &RgbaImage) -> [u8; BYTES] {
    let side = (BYTES as u32 / 4).isqrt();
    let longest = icon.width().max(icon.height());
    let [width, height] = [icon.width(), icon.height()].map(|n| (n * side / longest).max(1));
    let filter = if longest > side { FilterType::Triangle } else { FilterType::Nearest };
    let mut square = RgbaImage::new(side, side);
    let [x, y] = [width, height].map(|n| i64::from(side - n) / 2);
    imageops::replace(&mut square, &imageops::resize(icon, width, height, filter), x, y);
    std::array::from_fn(|byte| square.as_raw()[byte])
}
