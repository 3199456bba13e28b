//! A map, a tileset and a sheet to vary.

use std::io::{Cursor, Write};

use base64::{Engine, engine::general_purpose::STANDARD};
use bb_engine::files::{FileError, Memory};
use bb_engine::tiled::Map;
use flate2::Compression;
use flate2::write::{GzEncoder, ZlibEncoder};
use image::{ImageOutputFormat, Rgba, RgbaImage};
use ruzstd::encoding::{CompressionLevel, compress_to_vec};

pub const MAP: &str = "maps/level.tmx";
pub const TILESET: &str = "maps/../sets/ground.tsx";

/// Tile `n` of the usual tileset is on line `n + 3` of its file. Tiles 6 and 7 have no class.
const TILES: &str = r#"<tile id="0" type="solid"/>
<tile id="1" type="One Way"/>
<tile id="2" class="slope"/>
<tile id="3" type="LADDER"/>
<tile id="4" type="water"/>
<tile id="5" type="bat"><properties><property name="speed" type="int" value="1"/><property name="wings" type="int" value="2"/></properties></tile>"#;

/// A PNG in which each pixel's red and green are its `x` and `y`.
pub fn png(width: u32, height: u32) -> Vec<u8> {
    let image = RgbaImage::from_fn(width, height, |x, y| Rgba([x as u8, y as u8, 200, 255]));
    let mut bytes = Cursor::new(Vec::new());
    image.write_to(&mut bytes, ImageOutputFormat::Png).unwrap();
    bytes.into_inner()
}

/// A tileset of 16 px tiles whose `body` starts on line 3, under the sheet.
pub fn tileset(attributes: &str, body: &str) -> String {
    format!(
        "<tileset name=\"ground\" tilewidth=\"16\" tileheight=\"16\" {attributes}>\n\
         <image source=\"ground.png\" width=\"64\" height=\"32\"/>\n{body}\n</tileset>"
    )
}

/// A map of 2 x 2 cells with the usual tileset, whose `body` starts on line 4.
pub fn map(attributes: &str, body: &str) -> String {
    format!(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n\
         <map version=\"1.10\" orientation=\"orthogonal\" width=\"2\" height=\"2\" \
         tilewidth=\"16\" tileheight=\"16\" {attributes}>\n\
         <tileset firstgid=\"1\" source=\"../sets/ground.tsx\"/>\n{body}\n</map>\n"
    )
}

/// This map beside the usual tileset, which has 4 x 2 tiles.
pub fn files(map: &str) -> Memory {
    Memory::default()
        .with(MAP, map)
        .with(TILESET, tileset(r#"tilecount="8" columns="4""#, TILES))
        .with("sets/ground.png", png(64, 32))
}

pub fn with(body: &str) -> Memory {
    files(&map("", body))
}

pub fn layer(attributes: &str, csv: &str) -> String {
    data_layer(attributes, r#"encoding="csv""#, csv)
}

pub fn data_layer(attributes: &str, encoding: &str, data: &str) -> String {
    format!(r#"<layer width="2" height="2" {attributes}><data {encoding}>{data}</data></layer>"#)
}

pub fn objects(objects: &str) -> String {
    format!("<objectgroup>{objects}</objectgroup>")
}

pub fn properties(properties: &str) -> String {
    format!("<properties>{properties}</properties>")
}

/// The attributes and text of a `<data>` in base64.
pub fn packed(compression: &str, numbers: &[u32]) -> (String, String) {
    let bytes: Vec<u8> = numbers.iter().flat_map(|number| number.to_le_bytes()).collect();
    let mut packed = Vec::new();
    match compression {
        "zlib" => ZlibEncoder::new(&mut packed, Compression::fast()).write_all(&bytes).unwrap(),
        "gzip" => GzEncoder::new(&mut packed, Compression::fast()).write_all(&bytes).unwrap(),
        "zstd" => packed = compress_to_vec(&bytes[..], CompressionLevel::Fastest),
        _ => packed = bytes,
    }
    (format!(r#"encoding="base64" compression="{compression}""#), STANDARD.encode(packed))
}

/// Whether this build of the engine can unpack such data.
pub fn is_unpacked(compression: &str) -> bool {
    compression != "zstd" || cfg!(feature = "zstd")
}

#[track_caller]
pub fn load(files: &Memory) -> Map {
    Map::load(files, MAP).unwrap()
}

/// The column, row and tile id of each painted cell of the first layer.
pub fn painted(map: &Map) -> Vec<(i32, i32, u32)> {
    map.layers[0].cells().unwrap().iter().map(|p| (p.cell.col, p.cell.row, p.tile.id)).collect()
}

#[track_caller]
pub fn assert_fault(fault: &FileError, file: &str, line: u32, words: &str) {
    assert_eq!((&*fault.file, fault.line), (file.as_ref(), line), "{fault}");
    assert!(fault.cause.contains(words), "no {words:?} in: {fault}");
}

#[track_caller]
pub fn assert_refused(files: &Memory, file: &str, line: u32, words: &str) {
    assert_fault(&Map::load(files, MAP).unwrap_err(), file, line, words);
}
