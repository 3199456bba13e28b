//! Aseprite's JSON export, in its hash and array layouts.

use std::fmt;
use std::path::Path;

use serde::Deserialize;
use serde::de::{Deserializer, IgnoredAny, MapAccess, SeqAccess, Visitor};

use super::bitmaps::BitmapId;
use super::timeline::{Direction, Frame, Timeline};
use super::{Flips, Picture};
use crate::files::{FileError, line_of};
use crate::geom::{IVec2, Rect, ivec2};
use crate::time::Ticks;
use crate::{limits, names};

/// What a sheet's JSON says. The pictures name no bitmap yet.
pub(super) struct Layout {
    pub frames: Vec<Frame>,
    pub tags: Vec<(String, Timeline)>,
    /// The least size of an image that holds every frame.
    pub extent: IVec2,
}

#[derive(Deserialize)]
#[serde(expecting = "a sheet as Aseprite exports it")]
struct Export {
    #[serde(deserialize_with = "frames_in_file_order")]
    frames: Vec<ExportedFrame>,
    #[serde(default)]
    meta: Meta,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "a frame")]
struct ExportedFrame {
    frame: Area,
    #[serde(default)]
    rotated: bool,
    sprite_source_size: Option<Area>,
    source_size: Option<Area>,
    /// In milliseconds.
    duration: Option<u32>,
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(default, expecting = "a rectangle")]
struct Area {
    x: i16,
    y: i16,
    w: u16,
    h: u16,
}

impl Area {
    fn rect(self) -> Rect {
        Rect::new(self.x.into(), self.y.into(), self.w.into(), self.h.into())
    }
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Meta {
    frame_tags: Vec<Tag>,
    slices: Vec<Slice>,
}

#[derive(Deserialize)]
#[serde(expecting = "a tag")]
struct Tag {
    name: String,
    from: usize,
    to: usize,
    #[serde(default)]
    direction: Direction,
    repeat: Option<Repeat>,
}

/// Aseprite writes the count as a string.
#[derive(Deserialize)]
#[serde(untagged, expecting = "`repeat` must be a whole number up to 65535")]
enum Repeat {
    Number(u16),
    Text(String),
}

#[derive(Deserialize)]
struct Slice {
    keys: Vec<SliceKey>,
}

/// Holds from its frame until the next key's.
#[derive(Deserialize)]
struct SliceKey {
    frame: usize,
    bounds: Area,
    pivot: Option<Area>,
}

/// What Aseprite gives a new frame.
const USUAL_MILLISECONDS: u32 = 100;

pub(super) fn parse(path: &Path, text: &str) -> Result<Layout, FileError> {
    let mut export: Export = serde_json::from_str(text).map_err(|why| {
        let place = format!(" at line {} column {}", why.line(), why.column());
        let cause = format!("not an Aseprite sheet: {}", why.to_string().trim_end_matches(&place));
        FileError::at(path, why.line().max(1) as u32, cause)
    })?;
    if export.frames.is_empty() {
        return Err(FileError::whole(path, "the sheet has no frames"));
    }
    let keys = export.meta.slices.first_mut().map_or(&mut [][..], |slice| &mut slice.keys);
    keys.sort_by_key(|key| key.frame);

    let mut layout = Layout { frames: Vec::new(), tags: Vec::new(), extent: IVec2::ZERO };
    for (index, exported) in export.frames.iter().enumerate() {
        let key = keys[..keys.partition_point(|key| key.frame <= index)].last();
        let pivot = key.and_then(|key| Some(key.bounds.rect().min() + key.pivot?.rect().min()));
        let picture = picture(exported, pivot).map_err(|cause| {
            let at = text.match_indices("\"frame\"").nth(index).map_or(0, |found| found.0);
            FileError::at(path, line_of(text, at), format!("frame {index} {cause}"))
        })?;
        let seconds = exported.duration.unwrap_or(USUAL_MILLISECONDS) as f32 / 1000.0;
        let start = layout.frames.last().map_or(0, |frame| frame.end);
        let end = start + u64::from(Ticks::seconds(seconds).0.max(1));
        layout.frames.push(Frame { picture, start, end });
        layout.extent = layout.extent.max(picture.source.max());
    }
    for tag in export.meta.frame_tags {
        let timeline = timeline(&tag, &layout.frames).map_err(|cause| {
            let at = text.rfind(&format!("\"{}\"", tag.name)).unwrap_or(0);
            FileError::at(
                path,
                line_of(text, at),
                format!("tag {} {cause}", names::quoted(&tag.name)),
            )
        })?;
        layout.tags.push((tag.name, timeline));
    }
    Ok(layout)
}

fn picture(exported: &ExportedFrame, pivot: Option<IVec2>) -> Result<Picture, String> {
    let source = exported.frame.rect();
    let size = exported.source_size.map_or(source.size(), |size| size.rect().size());
    if exported.rotated {
        return Err("is rotated; export the sheet without rotation".into());
    }
    if source.min().min_element() < 0 {
        return Err("starts outside the image".into());
    }
    if source.max().max(size).max_element() > limits::IMAGE_SIDE as i32 {
        return Err(format!("is over the limit of {} px a side", limits::IMAGE_SIDE));
    }
    Ok(Picture {
        bitmap: BitmapId::default(),
        source,
        flips: Flips::NONE,
        margin: exported.sprite_source_size.map_or(IVec2::ZERO, |kept| kept.rect().min()),
        size,
        anchor: pivot.unwrap_or(ivec2(size.x / 2, size.y)),
    })
}

fn timeline(tag: &Tag, frames: &[Frame]) -> Result<Timeline, String> {
    if tag.from > tag.to || tag.to >= frames.len() {
        let last = frames.len() - 1;
        return Err(format!(
            "runs from frame {} to {}, but the sheet has 0 to {last}",
            tag.from, tag.to
        ));
    }
    let repeats = match &tag.repeat {
        None => 0,
        Some(Repeat::Number(count)) => *count,
        Some(Repeat::Text(count)) => count.trim().parse().map_err(|_| {
            format!(
                "has the repeat {}, which is not a whole number up to 65535",
                names::quoted(count)
            )
        })?,
    };
    Ok(Timeline::new(frames, tag.from..=tag.to, tag.direction, repeats))
}

/// The hash layout's keys are file names, which do not sort into the order of play.
fn frames_in_file_order<'de, D: Deserializer<'de>>(
    json: D,
) -> Result<Vec<ExportedFrame>, D::Error> {
    struct Frames;

    impl<'de> Visitor<'de> for Frames {
        type Value = Vec<ExportedFrame>;

        fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            f.write_str("an array or a hash of frames")
        }

        fn visit_seq<A: SeqAccess<'de>>(self, mut array: A) -> Result<Self::Value, A::Error> {
            std::iter::from_fn(|| array.next_element().transpose()).collect()
        }

        fn visit_map<A: MapAccess<'de>>(self, mut hash: A) -> Result<Self::Value, A::Error> {
            let entries = std::iter::from_fn(|| hash.next_entry::<IgnoredAny, _>().transpose());
            entries.map(|entry| Ok(entry?.1)).collect()
        }
    }

    json.deserialize_any(Frames)
}
