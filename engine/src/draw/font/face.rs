//! The glyphs of one file, of either kind.

use std::path::Path;
use std::sync::Arc;

use super::bitmap;
use super::glyph::Glyph;
use super::measures::Measures;
#[cfg(feature = "ttf")]
use super::outline::Outlines;
use crate::files::{self, FileError, Files};

#[derive(Debug)]
pub(crate) enum Face {
    Bitmap(bitmap::Glyphs),
    #[cfg(feature = "ttf")]
    Outlines(Box<Outlines>),
}

impl Face {
    /// `pixels` is the size of a font that can have any.
    pub(crate) fn load(
        files: &dyn Files,
        path: &Path,
        pixels: u32,
    ) -> Result<(Self, Measures), FileError> {
        let bytes = files.bytes(path)?;
        match files::format_of(&bytes).filter(|_| !files::is_text(&bytes)) {
            None => Self::parse(path, &files::decode(path, &bytes)?),
            Some(format) if !["ttf", "otf", "ttc"].contains(&format.extension()) => {
                Err(FileError::wrong_kind(path, &bytes, "a TrueType, OpenType or bitmap font"))
            }
            #[cfg(feature = "ttf")]
            Some(_) => match Outlines::new(bytes, pixels) {
                Ok((outlines, measures)) => Ok((Self::Outlines(outlines.into()), measures)),
                Err(cause) => Err(FileError::whole(path, cause)),
            },
            #[cfg(not(feature = "ttf"))]
            Some(_) => {
                _ = pixels;
                Err(FileError::needs_feature(path, &bytes, "ttf"))
            }
        }
    }

    pub(crate) fn parse(path: &Path, text: &str) -> Result<(Self, Measures), FileError> {
        bitmap::parse(path, text).map(|(glyphs, measures)| (Self::Bitmap(glyphs), measures))
    }

    pub(crate) fn has(&self, character: char) -> bool {
        match self {
            Self::Bitmap(glyphs) => glyphs.contains_key(&character),
            #[cfg(feature = "ttf")]
            Self::Outlines(outlines) => outlines.has(character),
        }
    }

    /// A glyph that needs no making.
    pub(crate) fn ready(&self, character: char) -> Option<&Arc<Glyph>> {
        match self {
            Self::Bitmap(glyphs) => glyphs.get(&character),
            #[cfg(feature = "ttf")]
            Self::Outlines(_) => None,
        }
    }

    pub(crate) fn glyph(&self, character: char) -> Option<Arc<Glyph>> {
        match self {
            Self::Bitmap(glyphs) => glyphs.get(&character).cloned(),
            #[cfg(feature = "ttf")]
            Self::Outlines(outlines) => outlines.glyph(character).map(Arc::new),
        }
    }

    #[cfg_attr(not(feature = "ttf"), expect(unused_variables))]
    pub(crate) fn kerning(&self, pair: [char; 2]) -> Option<i32> {
        match self {
            Self::Bitmap(_) => None,
            #[cfg(feature = "ttf")]
            Self::Outlines(outlines) => outlines.kerning(pair),
        }
    }
}
