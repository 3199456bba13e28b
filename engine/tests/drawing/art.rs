//! Small pictures and sheets, written as letters.

use std::io::Cursor;

use bb_engine::World;
use bb_engine::draw::{Colour, Depth, DrawList, Picture, RgbaImage};
use bb_engine::files::Memory;
use bb_engine::geom::{IVec2, ivec2};
use bb_engine::sheets::AnimationOptimizer;
use bb_engine::tiles::{Tile, TileMap};
use serde_json::{Value, json};

/// A letter is an opaque colour whose red is the letter's code, and a dot is clear.
pub const fn ink(letter: char) -> Colour {
    Colour::rgba(letter as u8, 10, 20, 255)
}

/// Rows are separated by spaces.
pub fn image(rows: &str) -> RgbaImage {
    let rows: Vec<&[u8]> = rows.split(' ').map(str::as_bytes).collect();
    RgbaImage::from_fn(rows[0].len() as u32, rows.len() as u32, |x, y| {
        let letter = char::from(rows[y as usize][x as usize]);
        image::Rgba(if letter == '.' { Colour::CLEAR } else { ink(letter) }.into())
    })
}

/// The frame as [`image`] would take it, with `?` for any other colour.
pub fn seen(list: &mut DrawList) -> String {
    let letter = |pixel: &image::Rgba<u8>| match pixel.0 {
        [_, _, _, 0] => '.',
        [letter, 10, 20, 255] => char::from(letter),
        _ => '?',
    };
    let rows: Vec<String> = list.to_image().rows().map(|row| row.map(letter).collect()).collect();
    rows.join(" ")
}

pub fn png(image: &RgbaImage) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    image.write_to(&mut bytes, image::ImageOutputFormat::Png).unwrap();
    bytes.into_inner()
}

/// The JSON of frames of one size in a row, with these lengths in milliseconds.
pub fn strip(size: IVec2, lengths: &[u32], meta: Value) -> String {
    let frames = (0..).zip(lengths).map(|(index, length)| {
        json!({"frame": {"x": index * size.x, "y": 0, "w": size.x, "h": size.y}, "duration": length})
    });
    format!("{:#}", json!({"frames": frames.collect::<Vec<_>>(), "meta": meta}))
}

/// Adds a sheet of one frame.
pub fn with_sheet(files: Memory, name: &str, pixels: &RgbaImage) -> Memory {
    let size = ivec2(pixels.width() as i32, pixels.height() as i32);
    let files = files.with(format!("{name}.json"), strip(size, &[100], json!({})));
    files.with(format!("{name}.png"), png(pixels))
}

/// A list with a clear background.
pub fn list_of(files: Memory, width: i32, height: i32) -> DrawList {
    let mut list = DrawList::new(ivec2(width, height), AnimationOptimizer::new(files, "")).unwrap();
    list.begin(IVec2::ZERO, Colour::CLEAR);
    list
}

pub fn blank(width: i32, height: i32) -> DrawList {
    list_of(Memory::default(), width, height)
}

/// A world of 16 px tiles, whose rows are parted by spaces.
pub fn world(rows: &str) -> World<()> {
    let tiles = TileMap::from_text(&rows.replace(' ', "\n"), 16, |c, _| Tile::from_char(c));
    World::new((), tiles.unwrap(), 0)
}

pub fn picture(list: &mut DrawList, rows: &str) -> Picture {
    list.sheets.add_image(rows, image(rows)).unwrap()
}

/// An opaque image in which no two pixels are alike.
pub fn unique(width: u32, height: u32) -> RgbaImage {
    RgbaImage::from_fn(width, height, |x, y| {
        image::Rgba([x as u8, y as u8, (x / 256 * 16 + y / 256) as u8, 255])
    })
}

/// The frames of a sheet's tag as [`image`] would take each, with commas between them.
pub fn frames_of(list: &mut DrawList, sheet: &str, tag: &str) -> String {
    let sheet = list.sheets.get(sheet);
    let animation = list.sheets.animation(sheet, tag);
    let frames = list.sheets.frames(animation).map(|index| {
        let frame = list.sheets.frame(sheet, index);
        list.resize(frame.size()).unwrap();
        list.begin(IVec2::ZERO, Colour::CLEAR);
        list.world(Depth(0)).picture(frame, frame.anchor());
        seen(list)
    });
    let frames = Vec::from_iter(frames).join(", ");
    assert_eq!(list.sheets.take_errors(), []);
    frames
}

/// The one fault of the sheet `a`.
pub fn fault_of(files: Memory) -> String {
    let mut sheets = AnimationOptimizer::new(files, "");
    sheets.picture("a", "idle", Default::default());
    sheets.check_pixels();
    let errors = sheets.take_errors();
    assert_eq!(errors.len(), 1, "{errors:?}");
    errors[0].to_string()
}
