//! Animations, and their export as a PNG with JSON in Aseprite's array layout.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use anyhow::{Result, ensure};
use image::Rgba;
use serde_json::{Value, json};

use crate::{Baked, Canvas, Palette};

/// The animations of one sprite. On the PNG each tag has a row.
#[derive(Debug)]
pub struct Sheet {
    /// The name of its files, without their endings.
    pub name: String,
    /// Width and height of every frame.
    pub size: (i32, i32),
    /// The point of a frame that is placed on the sprite's anchor, from the frame's top left.
    pub pivot: (i32, i32),
    /// The animations. The first is the sprite's portrait.
    pub tags: Vec<Tag>,
    /// Its slices, apart from the pivot.
    pub slices: Vec<Slice>,
}

/// One named animation.
#[derive(Debug)]
pub struct Tag {
    /// What the game calls it.
    pub name: String,
    /// What follows the last frame.
    pub play: Play,
    /// The pictures, in order.
    pub frames: Vec<Frame>,
}

/// A named box on some of a sheet's frames, such as a hitbox.
#[derive(Debug)]
pub struct Slice {
    /// What the game calls it.
    pub name: String,
    /// Its x, y, width and height, by the index in the sheet of each frame that has it.
    pub boxes: BTreeMap<usize, [i32; 4]>,
}

/// What an animation does at its end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Play {
    /// Starts again.
    Loop,
    /// Holds its last frame.
    Once,
}

/// One picture of an animation.
#[derive(Debug)]
pub struct Frame {
    /// Its pixels.
    pub canvas: Canvas,
    /// How long it shows.
    pub millis: u32,
}

impl Baked {
    /// A canvas as a PNG at `path`, relative to the `assets` folder.
    pub fn png(path: impl Into<PathBuf>, canvas: &Canvas, palette: &Palette) -> Result<Self> {
        let image = palette.paint(canvas)?;
        let colours: Vec<_> =
            BTreeSet::from_iter(image.pixels().map(|pixel| pixel.0)).into_iter().collect();
        let place = |pixel: &Rgba<u8>| colours.partition_point(|colour| *colour < pixel.0) as u8;

        let depth = if colours.len() <= 16 { png::BitDepth::Four } else { png::BitDepth::Eight };
        let pack = |pixels: &[Rgba<u8>]| match (depth, pixels) {
            (png::BitDepth::Four, [first, rest @ ..]) => {
                place(first) << 4 | rest.first().map_or(0, place)
            }
            _ => place(&pixels[0]),
        };
        let pixels = Vec::from_iter(image.pixels().copied());
        let rows = pixels.chunks(image.width() as usize);
        let packed = Vec::from_iter(rows.flat_map(|row| row.chunks(8 / depth as usize).map(pack)));

        // Indexed, since that takes half the bytes and the web build has few to spare.
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, image.width(), image.height());
        encoder.set_color(png::ColorType::Indexed);
        encoder.set_depth(depth);
        encoder.set_palette(Vec::from_iter(colours.iter().flat_map(|&[r, g, b, _]| [r, g, b])));
        encoder.set_trns(Vec::from_iter(colours.iter().map(|colour| colour[3])));
        encoder.set_compression(png::Compression::Best);
        encoder.set_filter(png::FilterType::NoFilter);
        encoder.write_header()?.write_image_data(&packed)?;
        Ok(Self { path: path.into(), bytes })
    }
}

impl Slice {
    /// As in Aseprite, a key holds until the next, and an empty one hides the slice.
    fn json(&self, frames: usize) -> Value {
        let mut last = [0; 4];
        let keys = (0..frames).filter_map(|frame| {
            let now @ [x, y, w, h] = self.boxes.get(&frame).copied().unwrap_or_default();
            (std::mem::replace(&mut last, now) != now)
                .then(|| json!({ "frame": frame, "bounds": { "x": x, "y": y, "w": w, "h": h } }))
        });
        json!({ "name": self.name, "keys": keys.collect::<Vec<_>>() })
    }
}

impl Sheet {
    /// The files `sheets/NAME.png` and `sheets/NAME.json`.
    pub fn bake(&self, palette: &Palette) -> Result<[Baked; 2]> {
        ensure!(!self.tags.is_empty(), "a sheet needs at least one tag");
        for Tag { name, frames, .. } in &self.tags {
            ensure!(!frames.is_empty(), "`{name}` has no frames");
        }
        let png = Baked::png(format!("sheets/{}.png", self.name), &self.canvas(), palette)?;
        let path = format!("sheets/{}.json", self.name).into();
        Ok([png, Baked { path, bytes: format!("{}\n", self.json()).into_bytes() }])
    }

    /// All frames in one picture.
    pub fn canvas(&self) -> Canvas {
        let (width, height) = self.extent();
        let mut canvas = Canvas::new(width, height);
        for (x, y, frame) in self.placed() {
            canvas.draw(&frame.canvas, x, y);
        }
        canvas
    }

    fn extent(&self) -> (i32, i32) {
        let columns = self.tags.iter().map(|tag| tag.frames.len()).max().unwrap_or(0);
        (columns as i32 * self.size.0, self.tags.len() as i32 * self.size.1)
    }

    fn placed(&self) -> impl Iterator<Item = (i32, i32, &Frame)> {
        let (w, h) = self.size;
        (0..).zip(&self.tags).flat_map(move |(row, tag)| {
            (0..).zip(&tag.frames).map(move |(column, frame)| (column * w, row * h, frame))
        })
    }

    pub(crate) fn json(&self) -> Value {
        let (w, h) = self.size;
        let whole = json!({ "x": 0, "y": 0, "w": w, "h": h });
        let frames = self.placed().enumerate().map(|(index, (x, y, frame))| {
            json!({
                "filename": format!("{} {index}", self.name),
                "frame": { "x": x, "y": y, "w": w, "h": h },
                "rotated": false,
                "trimmed": false,
                "spriteSourceSize": whole,
                "sourceSize": { "w": w, "h": h },
                "duration": frame.millis,
            })
        });
        let tags = self.tags.iter().scan(0, |next, tag| {
            let from = *next;
            *next += tag.frames.len();
            let mut entry =
                json!({ "name": tag.name, "from": from, "to": *next - 1, "direction": "forward" });
            if tag.play == Play::Once {
                entry["repeat"] = json!("1");
            }
            Some(entry)
        });
        let (width, height) = self.extent();
        let pivot = json!({ "x": self.pivot.0, "y": self.pivot.1 });
        let keys = json!([{ "frame": 0, "bounds": whole, "pivot": pivot }]);
        let mut slices = vec![json!({ "name": "pivot", "keys": keys })];
        slices.extend(self.slices.iter().map(|slice| slice.json(self.placed().count())));
        json!({
            "frames": frames.collect::<Vec<_>>(),
            "meta": {
                "app": "hbf-bake",
                "image": format!("{}.png", self.name),
                "format": "RGBA8888",
                "size": { "w": width, "h": height },
                "scale": "1",
                "frameTags": tags.collect::<Vec<_>>(),
                "slices": slices,
            },
        })
    }
}
