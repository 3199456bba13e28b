//! From a PNG file's bytes to pixels.

use std::path::Path;

use image::codecs::png::PngDecoder;
use image::{DynamicImage, ImageDecoder, ImageError, RgbaImage};

use crate::files::FileError;
use crate::geom::{IVec2, ivec2};
use crate::limits;

/// Reads the header alone.
pub(super) fn size(path: &Path, bytes: &[u8]) -> Result<IVec2, FileError> {
    let (width, height) = open(path, bytes)?.dimensions();
    Ok(ivec2(width as i32, height as i32))
}

/// Decodes the image, and clears the pixels whose colour is `key`.
pub(super) fn pixels(
    path: &Path,
    bytes: &[u8],
    key: Option<[u8; 3]>,
) -> Result<RgbaImage, FileError> {
    let decoded = DynamicImage::from_decoder(open(path, bytes)?);
    let mut pixels = decoded.map_err(|why| unreadable(path, &why))?.into_rgba8();
    if let Some(key) = key {
        pixels.pixels_mut().filter(|pixel| pixel.0[..3] == key).for_each(|pixel| pixel.0 = [0; 4]);
    }
    Ok(pixels)
}

/// Refuses an image that is over the limit.
pub(super) fn check_size(path: &Path, (width, height): (u32, u32)) -> Result<(), FileError> {
    let limit = limits::IMAGE_SIDE;
    if width.max(height) > limit {
        let cause = format!("{width} x {height} px is over the limit of {limit} px a side");
        return Err(FileError::whole(path, cause));
    }
    Ok(())
}

fn open<'a>(path: &Path, bytes: &'a [u8]) -> Result<PngDecoder<&'a [u8]>, FileError> {
    let decoder = PngDecoder::new(bytes).map_err(|why| unreadable(path, &why))?;
    check_size(path, decoder.dimensions())?;
    Ok(decoder)
}

fn unreadable(path: &Path, why: &ImageError) -> FileError {
    FileError::whole(path, format!("cannot read it as a PNG image: {why}"))
}
