//! Frames as PNG files.

use std::io::{self, Write};
use std::path::Path;

use super::{Colour, DrawList, RgbaImage};
use crate::files::{self, FileError};
use crate::geom::{IVec2, Rect, ivec2};

/// About how many pixels of a large picture are drawn at once.
const BAND_PIXELS: i32 = 1 << 20;
/// A band's height is a multiple of this, so that no chunk of terrain is painted for two.
const BAND_STEP: i32 = 64;

impl DrawList {
    /// Draws the frame in memory, and writes it to `out` as a PNG.
    pub fn write_png(&mut self, out: impl Write) -> io::Result<()> {
        encode(self.size(), [self.to_image()], out)
    }

    /// Draws the frame in memory and [writes](files::write) it as a PNG file.
    pub fn save_png(&mut self, path: &Path) -> Result<(), FileError> {
        let mut png = Vec::new();
        self.write_png(&mut png).map_err(|why| FileError::unwritten(path, why))?;
        files::write(path, png)
    }

    /// Writes a picture of `area` of the world to `out` as a PNG, in little memory however large it is.
    ///
    /// `draw` is called for one band of rows after another, each as a frame whose [`view`](Self::view)
    /// is the band and whose [`whole_view`](Self::whole_view) is `area`.
    ///
    /// ```
    /// use bb_engine::draw::{Colour, Depth, DrawList};
    /// use bb_engine::geom::{Rect, ivec2};
    ///
    /// let (mut list, mut png) = (DrawList::new(ivec2(480, 270), Default::default())?, Vec::new());
    /// list.write_png_of(Rect::new(0, 0, 3000, 2000), Colour::BLACK, &mut png, |list| {
    ///     list.world(Depth(0)).circle(ivec2(1500, 1000), 900, Colour::WHITE);
    /// })?;
    /// assert!(png.starts_with(b"\x89PNG"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn write_png_of(
        &mut self,
        area: Rect,
        background: Colour,
        out: impl Write,
        mut draw: impl FnMut(&mut Self),
    ) -> io::Result<()> {
        self.resize(area.size()).map_err(io::Error::other)?;
        let rows = BAND_PIXELS / area.w / BAND_STEP * BAND_STEP;
        let bands = (0..area.h).step_by(rows as usize).map(|top| {
            self.resize(ivec2(area.w, rows.min(area.h - top))).expect("a band is within its area");
            self.begin(area.min() + ivec2(0, top), background);
            self.whole = Some(area);
            draw(self);
            self.to_image()
        });
        encode(area.size(), bands, out)
    }
}

fn encode(
    size: IVec2,
    bands: impl IntoIterator<Item = RgbaImage>,
    out: impl Write,
) -> io::Result<()> {
    let mut encoder = png::Encoder::new(out, size.x as u32, size.y as u32);
    encoder.set_color(png::ColorType::Rgba);
    encoder.set_compression(png::Compression::Fast);
    let mut file = encoder.write_header()?;
    let mut rows = file.stream_writer()?;
    bands.into_iter().try_for_each(|band| rows.write_all(&band))?;
    rows.finish()?;
    Ok(file.finish()?)
}
