//! The JSON that Aseprite exports, and the like one of TexturePacker and other packers.

use std::fmt;
use std::path::Path;

use serde::Deserialize;
use serde::de::{Deserializer, MapAccess, SeqAccess, Visitor};

use super::layout::{Layout, USUAL_MILLISECONDS};
use super::timeline::Direction;
use super::{Flips, Picture, Slice, SliceKey, frame_names};
use crate::files::{FileError, line_of};
use crate::geom::{IVec2, Rect, Vec2, ivec2, vec2};
use crate::{limits, names};

const WITHOUT_IGNORE_EMPTY: &str = "export the sheet without `Ignore Empty`";

#[derive(Deserialize)]
#[serde(expecting = "a sheet as Aseprite or a packer exports it")]
struct Export {
    #[serde(default, deserialize_with = "frames_in_file_order")]
    frames: Vec<ExportedFrame>,
    /// Phaser's layout has the frames in here.
    #[serde(default)]
    textures: Vec<Texture>,
    #[serde(default)]
    meta: Meta,
}

#[derive(Deserialize)]
#[serde(expecting = "a texture")]
struct Texture {
    image: Option<String>,
    #[serde(deserialize_with = "frames_in_file_order")]
    frames: Vec<ExportedFrame>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "a frame")]
struct ExportedFrame {
    #[serde(default)]
    filename: String,
    /// Its width and height are those of the upright frame.
    frame: Area,
    /// A quarter turn clockwise.
    #[serde(default)]
    rotated: bool,
    sprite_source_size: Option<Area>,
    source_size: Option<Area>,
    /// In milliseconds. Only Aseprite gives it.
    duration: Option<u32>,
    pivot: Option<Share>,
    anchor: Option<Share>,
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

/// A point, in shares of a frame's width and height.
#[derive(Clone, Copy, Deserialize)]
#[serde(expecting = "a point")]
struct Share {
    x: f32,
    y: f32,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Meta {
    app: String,
    image: Option<String>,
    frame_tags: Option<Vec<Tag>>,
    slices: Vec<ExportedSlice>,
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
#[serde(expecting = "a slice")]
struct ExportedSlice {
    #[serde(default)]
    name: String,
    #[serde(default)]
    keys: Vec<ExportedKey>,
}

#[derive(Deserialize)]
#[serde(expecting = "a slice's key")]
struct ExportedKey {
    frame: usize,
    bounds: Area,
    center: Option<Area>,
    pivot: Option<Area>,
}

/// Gives the sheet, and the name of its picture if it has one.
pub(super) fn parse(path: &Path, text: &str) -> Result<(Layout, Option<String>), FileError> {
    let Export { mut frames, mut textures, mut meta } =
        serde_json::from_str(text).map_err(|why| {
            // An export is often one long line, so the column stays.
            let cause = why.to_string().replace(&format!(" at line {} ", why.line()), " in ");
            let cause = format!("not an Aseprite sheet: {cause}");
            FileError::at(path, why.line().max(1) as u32, cause)
        })?;
    if let Some(texture) = textures.pop() {
        (frames, meta.image) = (texture.frames, texture.image);
    }
    if !textures.is_empty() {
        let cause = "its frames lie in several pictures; export the sheet without `Multipack`";
        return Err(FileError::whole(path, cause));
    } else if frames.is_empty() {
        return Err(FileError::whole(path, "the sheet has no frames"));
    }
    let at_frame = |index, cause| {
        let at = text.match_indices("\"frame\"").nth(index).map_or(0, |found| found.0);
        FileError::at(path, line_of(text, at), cause)
    };

    let mut layout = Layout::default();
    for (index, frame) in frames.iter().enumerate() {
        let picture =
            picture(frame).map_err(|it| at_frame(index, format!("frame {index} {it}")))?;
        layout.add_frame(picture, frame.duration.unwrap_or(USUAL_MILLISECONDS));
    }
    let names = Vec::from_iter(frames.iter().map(|frame| &*frame.filename));
    let (tags, is_timed) = (meta.frame_tags.as_deref(), frames[0].duration.is_some());
    let keys = meta.slices.iter().flat_map(|slice| &slice.keys).map(|key| key.frame);
    let last_counted = tags.into_iter().flatten().map(|tag| tag.to).chain(keys).max();
    // Some versions of Aseprite then renumber the tags, some do not, and none says how long the gap was.
    let gap = frame_names::first_gap(&names).filter(|&gap| is_timed && Some(gap) <= last_counted);
    if let Some(gap) = gap {
        let name = names::quoted(names[gap]);
        let cause = format!("a frame before {name} was left out, so tags and slices do not fit");
        return Err(at_frame(gap, format!("{cause}; {WITHOUT_IGNORE_EMPTY}")));
    }
    layout.set_slices(meta.slices.into_iter().map(slice).collect());
    for tag in tags.into_iter().flatten() {
        add_tag(&mut layout, tag).map_err(|cause| {
            let at = text.rfind(&format!("\"{}\"", tag.name)).unwrap_or(0);
            FileError::at(path, line_of(text, at), cause)
        })?;
    }
    match tags {
        None if is_timed => layout.lost_tags = meta.app.contains("aseprite") && frames.len() > 1,
        None => frame_names::add_tags(&mut layout, &names),
        Some(_) => {}
    }
    Ok((layout, meta.image))
}

fn picture(exported: &ExportedFrame) -> Result<Picture, String> {
    let flips = Flips::turned(if exported.rotated { -1 } else { 0 });
    let kept = exported.sprite_source_size.map(Area::rect);
    // Inner Padding makes the frame larger, and leaves what was kept of the sprite as it is.
    let spare =
        kept.filter(|kept| !kept.is_empty()).map(|it| exported.frame.rect().size() - it.size());
    let padding =
        spare.filter(|it| it.x == it.y && it.x > 0 && it.x % 2 == 0).map_or(0, |it| it.x / 2);
    let upright = exported.frame.rect().grown(-padding);
    let source = Rect::between(upright.min(), upright.min() + flips.axes(upright.size()));
    let size = exported.source_size.map_or(upright.size(), |size| size.rect().size());
    if source.min().min_element() < 0 {
        return Err("starts outside the image".into());
    }
    if source.max().max(size).max_element() > limits::IMAGE_SIDE as i32 {
        return Err(format!("is over the limit of {} px a side", limits::IMAGE_SIDE));
    }
    // A packer writes the middle when no pivot has been set, and a sprite would sink in to there.
    let pivot = exported.pivot.or(exported.anchor).map(|share| vec2(share.x, share.y));
    let anchor = pivot.filter(|&share| share != Vec2::splat(0.5)).map(|share| {
        (share.clamp(Vec2::splat(-2.0), Vec2::splat(2.0)) * size.as_vec2()).round().as_ivec2()
    });
    Ok(Picture {
        flips,
        margin: kept.map_or(IVec2::ZERO, Rect::min),
        size,
        anchor: anchor.unwrap_or(ivec2(size.x / 2, size.y)),
        ..Picture::frame(source)
    })
}

fn slice(ExportedSlice { name, keys }: ExportedSlice) -> Slice {
    let keys = keys.iter().map(|key| {
        let pivot = key.pivot.map(|pivot| pivot.rect().min());
        SliceKey::new(key.frame, key.bounds.rect(), key.center.map(Area::rect), pivot)
    });
    Slice { name, keys: keys.collect() }
}

fn add_tag(layout: &mut Layout, tag: &Tag) -> Result<(), String> {
    let repeats = match &tag.repeat {
        None => 0,
        Some(Repeat::Number(count)) => *count,
        Some(Repeat::Text(count)) => count.trim().parse().map_err(|_| {
            let [name, count] = [&tag.name, count].map(|text| names::quoted(text));
            format!("tag {name} has the repeat {count}, which is not a whole number up to 65535")
        })?,
    };
    let added = layout.add_tag(&tag.name, [tag.from, tag.to], tag.direction, repeats);
    added.map_err(|cause| format!("{cause}; if frames were left out, {WITHOUT_IGNORE_EMPTY}"))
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
            let entries =
                std::iter::from_fn(|| hash.next_entry::<String, ExportedFrame>().transpose());
            let mut frames: Self::Value = entries
                .map(|entry| entry.map(|(filename, it)| ExportedFrame { filename, ..it }))
                .collect::<Result<_, _>>()?;
            // A formatter that sorts keys puts 10 before 2, and Aseprite's tags count the frames.
            if frames.iter().all(|frame| frame.duration.is_some()) {
                frame_names::sort_series(&mut frames, |frame| &frame.filename);
            }
            Ok(frames)
        }
    }

    json.deserialize_any(Frames)
}
