//! What kind of file some bytes are, for when they are not what was wanted.

use std::path::Path;

use file_format::{FileFormat, Kind};

use super::FileError;

/// What a file is, by its content, in words that follow "this is". Nothing if that is not known.
///
/// ```
/// use bb_engine::files::kind_of;
///
/// assert_eq!(kind_of(b"\0\x01\0\0\0\x0e").unwrap(), "a font (TrueType, .ttf)");
/// assert_eq!(kind_of(b"<map/>").unwrap(), "text");
/// assert_eq!(kind_of(b"\0\0\x07"), None);
/// ```
pub fn kind_of(bytes: &[u8]) -> Option<String> {
    match bytes {
        [] => Some("an empty file".into()),
        _ if is_text(bytes) => Some("text".into()),
        _ => binary_kind(bytes),
    }
}

pub(super) fn binary_kind(bytes: &[u8]) -> Option<String> {
    if is_aseprite(bytes) {
        return Some("a picture (Aseprite, .aseprite)".into());
    }
    let format = format_of(bytes)?;
    let noun = match format.kind() {
        Kind::Archive | Kind::Compressed | Kind::Package => "an archive",
        Kind::Audio => "a sound",
        Kind::Document => "a document",
        Kind::Executable => "a program",
        Kind::Font => "a font",
        Kind::Image => "a picture",
        Kind::Video => "a video",
        _ => "a file of another kind",
    };
    Some(format!("{noun} ({}, .{})", format.name(), format.extension()))
}

/// The format that a file's first bytes show.
pub(crate) fn format_of(bytes: &[u8]) -> Option<FileFormat> {
    match FileFormat::from_bytes(bytes) {
        FileFormat::Empty | FileFormat::ArbitraryBinaryData => None,
        // The tag that starts most MP3s.
        FileFormat::Id3v2 => Some(FileFormat::Mpeg12AudioLayer3),
        format => Some(format),
    }
}

/// The one format of ours that `file_format` does not know.
pub(crate) fn is_aseprite(bytes: &[u8]) -> bool {
    bytes.get(4..6) == Some(&[0xe0, 0xa5])
}

/// A word such as `true` starts some binary formats too.
pub(crate) fn is_text(bytes: &[u8]) -> bool {
    encoding_rs::Encoding::for_bom(bytes).is_some()
        || !bytes.contains(&0) && str::from_utf8(bytes).is_ok()
}

impl FileError {
    /// A file that is not what was `wanted`, named for what it is if [`kind_of`] knows.
    ///
    /// ```
    /// use bb_engine::files::FileError;
    ///
    /// let fault = FileError::wrong_kind("a.tmx", b"fLaC\0", "a map");
    /// assert_eq!(fault.cause, "this is a sound (Free Lossless Audio Codec, .flac), not a map");
    /// ```
    pub fn wrong_kind(file: impl AsRef<Path>, bytes: &[u8], wanted: &str) -> Self {
        let kind = kind_of(bytes).map(|kind| kind + ", ").unwrap_or_default();
        Self::whole(file.as_ref(), format!("this is {kind}not {wanted}"))
    }

    /// A file in a format whose Cargo feature is off.
    pub(crate) fn needs_feature(file: &Path, bytes: &[u8], feature: &str) -> Self {
        let kind = kind_of(bytes).unwrap_or_default();
        Self::whole(file, format!("this is {kind}, which needs bb-engine's feature `{feature}`"))
    }
}
