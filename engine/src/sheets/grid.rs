//! Sheets that are a plain grid: a frame's size, and a name for each row.

use std::ops::Range;

use image::{GenericImageView, RgbaImage};
use serde::Deserialize;
use serde::de::{Deserializer, MapAccess, Visitor, value::MapAccessDeserializer};
use toml::Spanned;

use super::layout::{Layout, USUAL_MILLISECONDS};
use super::timeline::Direction;
use super::{Picture, decode};
use crate::files::LookAlike;
use crate::geom::{IVec2, Rect, ivec2};
use crate::{limits, names};

/// Where in the file something is wrong, in bytes, and what.
type Fault = (usize, String);

#[derive(PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Grid {
    size: Spanned<[i32; 2]>,
    #[serde(default)]
    rows: Vec<Spanned<Named>>,
    #[serde(default)]
    margin: u16,
    #[serde(default)]
    spacing: u16,
    milliseconds: Option<u32>,
    pivot: Option<[i16; 2]>,
}

#[derive(Default, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
struct Row {
    name: String,
    frames: Option<u16>,
    milliseconds: Option<u32>,
    #[serde(default)]
    direction: Direction,
    #[serde(default)]
    repeat: u16,
}

/// A row, which can be written as its name alone.
#[derive(PartialEq)]
struct Named(Row);

impl Named {
    fn new(name: &str) -> Self {
        Self(Row { name: name.into(), ..Row::default() })
    }
}

impl<'de> Deserialize<'de> for Named {
    // An untagged enum would do, but would not say which key is wrong.
    fn deserialize<D: Deserializer<'de>>(toml: D) -> Result<Self, D::Error> {
        struct NameOrTable;

        impl<'de> Visitor<'de> for NameOrTable {
            type Value = Named;

            fn expecting(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.write_str("a row's name in quotes, or a table with a `name`")
            }

            fn visit_str<E>(self, name: &str) -> Result<Named, E> {
                Ok(Named::new(name))
            }

            fn visit_map<A: MapAccess<'de>>(self, table: A) -> Result<Named, A::Error> {
                Row::deserialize(MapAccessDeserializer::new(table)).map(Named)
            }
        }

        toml.deserialize_any(NameOrTable)
    }
}

impl Grid {
    pub(crate) fn new(size: IVec2, rows: &[&str]) -> Self {
        Self {
            size: Spanned::new(0..0, size.into()),
            rows: rows.iter().map(|name| Spanned::new(0..0, Named::new(name))).collect(),
            margin: 0,
            spacing: 0,
            milliseconds: None,
            pivot: None,
        }
    }

    pub(crate) fn parse(text: &str) -> Result<Self, Fault> {
        toml::from_str(text).map_err(|why| {
            let at = why.span().map_or(0, |span| span.start);
            let start = text.get(..at).and_then(|before| before.rfind('\n')).map_or(0, |it| it + 1);
            let line = text[start..].chars().take_while(|&character| character != '\n');
            let mut slips =
                (1..).zip(line).filter_map(|(at, it)| Some(LookAlike::of(it)?.cause(at)));
            (at, slips.next().unwrap_or_else(|| format!("not a grid sheet: {}", why.message())))
        })
    }

    /// With no rows, the frames are all the cells up to the last that is not clear.
    pub(crate) fn cut(&self, pixels: &RgbaImage) -> Result<Layout, Fault> {
        let count =
            self.count(decode::size_of(pixels)).map_err(|it| (self.size.span().start, it))?;
        let (size, spacing) = (IVec2::from(*self.size.get_ref()), i32::from(self.spacing));
        let cell = |index: i32| {
            let corner = ivec2(index % count.x, index / count.x) * (size + spacing);
            Rect::between(corner, corner + size).moved(IVec2::splat(self.margin.into()))
        };
        let used = |cells: Range<i32>| {
            let last = cells.clone().rfind(|&index| !is_clear(pixels, cell(index)));
            cells.start..last.unwrap_or(cells.start) + 1
        };
        let mut layout = Layout::default();
        let add = |layout: &mut Layout, cells: Range<i32>, milliseconds: Option<u32>| {
            for picture in cells.map(|index| Picture::frame(cell(index))) {
                let anchor = self.pivot.map_or(picture.anchor, |[x, y]| ivec2(x.into(), y.into()));
                let time = milliseconds.or(self.milliseconds).unwrap_or(USUAL_MILLISECONDS);
                layout.add_frame(picture.anchored(anchor), time);
            }
        };
        for (y, row) in (0..).zip(&self.rows) {
            let (at, Named(row)) = (row.span().start, row.get_ref());
            let fault = |cause: String| (at, format!("row {} {cause}", names::quoted(&row.name)));
            if y >= count.y {
                return Err(fault(format!("is not in the picture, which has {}", count.y)));
            }
            let cells = match row.frames.map(i32::from) {
                None => used(y * count.x..(y + 1) * count.x),
                Some(frames) if (1..=count.x).contains(&frames) => {
                    y * count.x..y * count.x + frames
                }
                Some(_) => return Err(fault(format!("can have from 1 to {} frames", count.x))),
            };
            if !row.name.is_empty() {
                let first = layout.frames.len();
                add(&mut layout, cells, row.milliseconds);
                let frames = [first, layout.frames.len() - 1];
                layout
                    .add_tag(&row.name, frames, row.direction, row.repeat)
                    .map_err(|it| (at, it))?;
            }
        }
        if layout.frames.is_empty() {
            add(&mut layout, used(0..count.element_product()), None);
        }
        Ok(layout)
    }

    /// How many columns and rows there are in a picture.
    fn count(&self, whole: IVec2) -> Result<IVec2, String> {
        let size = IVec2::from(*self.size.get_ref());
        let (margin, spacing) = (i32::from(self.margin), i32::from(self.spacing));
        let fault = |cause: &str| {
            let (frame, picture) =
                (format!("{} x {}", size.x, size.y), format!("{} x {}", whole.x, whole.y));
            Err(format!("frames of {frame} px {cause} the picture of {picture} px"))
        };
        if size.min_element() < 1 || size.cmpgt(whole - margin).any() {
            return fault("do not fit in");
        }
        let count = (whole - margin + spacing) / (size + spacing);
        let spare = whole - margin + spacing - count * (size + spacing);
        if spare.max_element() > margin.max(spacing) {
            return fault("do not evenly divide");
        } else if count.element_product() as usize > limits::FRAMES {
            return fault(&format!("are over the limit of {} in", limits::FRAMES));
        }
        Ok(count)
    }
}

fn is_clear(pixels: &RgbaImage, area: Rect) -> bool {
    let view = pixels.view(area.x as u32, area.y as u32, area.w as u32, area.h as u32);
    view.pixels().all(|(_, _, pixel)| pixel[3] == 0)
}
