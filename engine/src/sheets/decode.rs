//! From the bytes of a picture to pixels. Its content tells its format, whatever its name is.

use std::fmt::Display;
use std::io::Cursor;
use std::path::Path;

use image::io::{Limits, Reader};
use image::{ImageFormat, RgbaImage};

#[cfg(feature = "aseprite")]
use super::aseprite::Document;
use super::layout::{Layout, USUAL_MILLISECONDS};
use super::reel::Reel;
use crate::files::{self, FileError, Files};
use crate::geom::{IVec2, ivec2};
use crate::limits;

/// The endings of the files that can be a sheet's picture.
pub const PICTURE_ENDINGS: [&str; 8] =
    ["png", "aseprite", "ase", "gif", "webp", "bmp", "jpg", "jpeg"];

/// Reads a PNG, JPEG, BMP, GIF, WebP or Aseprite file. Of an animation it gives the first frame,
/// and of layers those that are visible, flattened.
pub fn load_image(files: &dyn Files, path: &Path) -> Result<RgbaImage, FileError> {
    pixels(path, &files.bytes(path)?)
}

/// The size of what [`load_image`] would give, found with no pixel decoded.
pub fn image_size(files: &dyn Files, path: &Path) -> Result<IVec2, FileError> {
    size(path, &files.bytes(path)?)
}

pub(super) fn size(path: &Path, bytes: &[u8]) -> Result<IVec2, FileError> {
    Ok(open(path, bytes)?.1)
}

/// The first frame.
pub(super) fn pixels(path: &Path, bytes: &[u8]) -> Result<RgbaImage, FileError> {
    let first = open(path, bytes)?.0.frames().and_then(|mut frames| frames.next().transpose());
    let first = first.and_then(|first| first.ok_or("it has no frames".into()));
    first.map(|(pixels, _)| pixels).map_err(|cause| FileError::whole(path, cause))
}

/// A picture as a sheet of its own frames.
pub(super) fn layout(path: &Path, bytes: &[u8]) -> Result<Layout, FileError> {
    let (file, size) = open(path, bytes)?;
    let layout = match file {
        #[cfg(feature = "aseprite")]
        Opened::Aseprite(document) => document.layout(),
        Opened::Still(..) => Reel::new(size, 1).map(|reel| reel.layout([USUAL_MILLISECONDS])),
        #[cfg(any(feature = "gif", feature = "webp"))]
        other => other.all(size).map(|(reel, all)| reel.layout(all.iter().map(|frame| frame.1))),
    };
    layout.map_err(|cause| FileError::whole(path, cause))
}

/// The image that [`layout`] speaks of.
pub(super) fn all_frames(path: &Path, bytes: &[u8]) -> Result<RgbaImage, FileError> {
    let (file, size) = open(path, bytes)?;
    let all = file.all(size);
    let packed = all.map(|(reel, all)| reel.pack(all.into_iter().map(|frame| frame.0)));
    packed.map_err(|cause| FileError::whole(path, cause))
}

pub(super) fn size_of(pixels: &RgbaImage) -> IVec2 {
    ivec2(pixels.width() as i32, pixels.height() as i32)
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

/// A file whose header has been read.
enum Opened<'a> {
    Still(ImageFormat, &'a [u8]),
    #[cfg(feature = "gif")]
    Gif(&'a [u8]),
    #[cfg(feature = "webp")]
    WebP(Box<image_webp::WebPDecoder<Cursor<&'a [u8]>>>),
    #[cfg(feature = "aseprite")]
    Aseprite(Document<'a>),
}

/// Pixels, and for how many milliseconds they show.
type Shown = (RgbaImage, u32);

fn open<'a>(path: &Path, bytes: &'a [u8]) -> Result<(Opened<'a>, IVec2), FileError> {
    let fault = |cause| FileError::whole(path, cause);
    let needs = |feature| Err(FileError::needs_feature(path, bytes, feature));
    let header = |format| {
        let size = reader(format, bytes).into_dimensions();
        size.map_err(|why| fault(unreadable(format, why)))
    };
    let (file, size) = match image::guess_format(bytes).ok() {
        #[cfg(feature = "aseprite")]
        _ if files::is_aseprite(bytes) => {
            let document = Document::parse(bytes).map_err(fault)?;
            let size = document.size();
            (Opened::Aseprite(document), size)
        }
        #[cfg(not(feature = "aseprite"))]
        _ if files::is_aseprite(bytes) => return needs("aseprite"),
        #[cfg(feature = "gif")]
        Some(ImageFormat::Gif) => (Opened::Gif(bytes), header(ImageFormat::Gif)?),
        #[cfg(not(feature = "gif"))]
        Some(ImageFormat::Gif) => return needs("gif"),
        #[cfg(feature = "webp")]
        Some(ImageFormat::WebP) => {
            let decoder = image_webp::WebPDecoder::new(Cursor::new(bytes));
            let decoder = decoder.map_err(|why| fault(unreadable(ImageFormat::WebP, why)))?;
            let size = decoder.dimensions();
            (Opened::WebP(decoder.into()), size)
        }
        #[cfg(not(feature = "webp"))]
        Some(ImageFormat::WebP) => return needs("webp"),
        Some(ImageFormat::Jpeg) if !cfg!(feature = "jpeg") => return needs("jpeg"),
        Some(ImageFormat::Bmp) if !cfg!(feature = "bmp") => return needs("bmp"),
        Some(format @ (ImageFormat::Png | ImageFormat::Jpeg | ImageFormat::Bmp)) => {
            (Opened::Still(format, bytes), header(format)?)
        }
        _ => {
            let kind = files::kind_of(bytes).map(|kind| format!(": this is {kind}"));
            let cause = "cannot read it as a PNG, JPEG, BMP, GIF, WebP or Aseprite picture";
            return Err(fault(cause.to_owned() + &kind.unwrap_or_default()));
        }
    };
    check_size(path, size)?;
    Ok((file, ivec2(size.0 as i32, size.1 as i32)))
}

/// [`check_size`] bounds the image, and this what a decoder takes besides.
fn limits() -> Limits {
    let mut most = Limits::no_limits();
    most.max_alloc = Some(8 * u64::from(limits::IMAGE_SIDE).pow(2));
    most
}

fn reader(format: ImageFormat, bytes: &[u8]) -> Reader<Cursor<&[u8]>> {
    let mut reader = Reader::with_format(Cursor::new(bytes), format);
    reader.limits(limits());
    reader
}

fn unreadable(format: ImageFormat, why: impl Display) -> String {
    format!("cannot read it as a {} image: {why}", format!("{format:?}").to_uppercase())
}

impl<'a> Opened<'a> {
    /// Each frame is decoded as it is taken.
    fn frames(self) -> Result<Box<dyn Iterator<Item = Result<Shown, String>> + 'a>, String> {
        Ok(match self {
            Self::Still(format, bytes) => {
                let image =
                    reader(format, bytes).decode().map_err(|why| unreadable(format, why))?;
                Box::new([Ok((image.into_rgba8(), USUAL_MILLISECONDS))].into_iter())
            }
            #[cfg(feature = "gif")]
            Self::Gif(bytes) => Box::new(gif_frames(bytes)?),
            #[cfg(feature = "webp")]
            Self::WebP(decoder) => Box::new(webp_frames(*decoder)),
            #[cfg(feature = "aseprite")]
            Self::Aseprite(document) => Box::new(document.into_frames()),
        })
    }

    /// Stops at the first frame that is over a limit, as a GIF does not say how many it has.
    fn all(self, size: IVec2) -> Result<(Reel, Vec<Shown>), String> {
        let mut all = Vec::new();
        for frame in self.frames()? {
            all.push(frame?);
            Reel::new(size, all.len())?;
        }
        Ok((Reel::new(size, all.len())?, all))
    }
}

/// Browsers take a delay this short to mean the usual one, and files are made to suit them.
#[cfg(any(feature = "gif", feature = "webp"))]
fn delay(milliseconds: u32) -> u32 {
    if milliseconds <= 10 { USUAL_MILLISECONDS } else { milliseconds }
}

#[cfg(feature = "gif")]
fn gif_frames(bytes: &[u8]) -> Result<impl Iterator<Item = Result<Shown, String>>, String> {
    use image::{AnimationDecoder, ImageDecoder};

    let fault = |why| unreadable(ImageFormat::Gif, why);
    let mut decoder = image::codecs::gif::GifDecoder::new(bytes).map_err(fault)?;
    // It keeps three images at once. A frame states a size of its own, which this holds to the file's.
    let mut most = Limits::no_limits();
    most.max_alloc = Some(4 * decoder.total_bytes());
    decoder.set_limits(most).map_err(fault)?;
    Ok(decoder.into_frames().map(move |frame| {
        let frame = frame.map_err(fault)?;
        let (time, parts) = frame.delay().numer_denom_ms();
        Ok((frame.into_buffer(), delay(time / parts)))
    }))
}

#[cfg(feature = "webp")]
fn webp_frames(
    mut decoder: image_webp::WebPDecoder<Cursor<&[u8]>>,
) -> impl Iterator<Item = Result<Shown, String>> {
    use image::{DynamicImage, RgbImage};

    let ((width, height), has_alpha) = (decoder.dimensions(), decoder.has_alpha());
    let count = decoder.num_frames().max(1);
    let mut read = move |pixels: &mut [u8]| {
        let time = match decoder.is_animated() {
            true => decoder.read_frame(pixels),
            false => decoder.read_image(pixels).map(|()| 0),
        };
        time.map(delay).map_err(|why| unreadable(ImageFormat::WebP, why))
    };
    (0..count).map(move |_| {
        if has_alpha {
            let mut pixels = RgbaImage::new(width, height);
            return read(&mut pixels).map(|time| (pixels, time));
        }
        let mut pixels = RgbImage::new(width, height);
        read(&mut pixels).map(|time| (DynamicImage::from(pixels).into_rgba8(), time))
    })
}
