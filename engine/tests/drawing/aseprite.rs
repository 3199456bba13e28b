//! Aseprite's own files, written here by the format's specification.

use std::io::Write;

use bb_engine::files::Memory;
use bb_engine::geom::{Rect, ivec2};
use bb_engine::sheets::load_image;
use bb_engine::time::Ticks;
use flate2::{Compression, write::ZlibEncoder};

use crate::art::*;

type Bytes = Vec<u8>;

const VISIBLE: i32 = 1;
const GROUP: i32 = 1;

fn words(values: &[i32]) -> Bytes {
    values.iter().flat_map(|&value| (value as u16).to_le_bytes()).collect()
}

fn longs(values: &[i64]) -> Bytes {
    values.iter().flat_map(|&value| (value as u32).to_le_bytes()).collect()
}

fn text(name: &str) -> Bytes {
    [words(&[name.len() as i32]), name.into()].concat()
}

fn packed(bytes: &[u8]) -> Bytes {
    let mut encoder = ZlibEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

fn chunk(kind: i32, parts: &[Bytes]) -> Bytes {
    let body = parts.concat();
    [longs(&[6 + body.len() as i64]), words(&[kind]), body].concat()
}

fn file([width, height]: [i32; 2], depth: i32, flags: i64, frames: &[&[Bytes]]) -> Bytes {
    let count = frames.len() as i32;
    let mut bytes =
        [longs(&[0]), words(&[0xa5e0, count, width, height, depth]), longs(&[flags])].concat();
    bytes.resize(128, 0);
    for (chunks, time) in frames.iter().zip((50..).step_by(50)) {
        bytes.extend(chunk(
            0xf1fa,
            &[words(&[chunks.len() as i32, time, 0, 0, 0]), chunks.concat()],
        ));
    }
    bytes
}

fn layer(flags: i32, kind: i32, depth: i32, mode: i32, opacity: i32) -> Bytes {
    chunk(0x2004, &[words(&[flags, kind, depth, 0, 0, mode, opacity, 0]), text("art"), longs(&[0])])
}

fn plain() -> Bytes {
    layer(VISIBLE, 0, 0, 0, 255)
}

fn raw_cel([layer, x, z]: [i32; 3], opacity: u8, kind: i32, body: &[Bytes]) -> Bytes {
    chunk(
        0x2005,
        &[words(&[layer, x, 0]), vec![opacity], words(&[kind, z]), vec![0; 5], body.concat()],
    )
}

/// `place` is its layer, its x and its z-index.
fn cel(place: [i32; 3], row: &str) -> Bytes {
    raw_cel(place, 255, 2, &[words(&[row.len() as i32, 1]), packed(&image(row))])
}

fn dot(layer: i32, opacity: u8, pixel: &[u8]) -> Bytes {
    raw_cel([layer, 0, 0], opacity, 0, &[words(&[1, 1]), pixel.into()])
}

fn as_sheet(bytes: Bytes) -> Memory {
    Memory::default().with("a.aseprite", bytes)
}

fn shown(bytes: Bytes) -> String {
    frames_of(&mut list_of(as_sheet(bytes), 1, 1), "a", "idle")
}

fn pixel(depth: i32, flags: i64, chunks: &[Bytes]) -> [u8; 4] {
    load_image(&as_sheet(file([1, 1], depth, flags, &[chunks])), "a.aseprite".as_ref()).unwrap()
        [(0, 0)]
        .0
}

fn with_tags_and_slices() -> Bytes {
    let tag = [words(&[1, 2]), vec![1], words(&[1, 0, 0, 0, 0, 0]), text("back")].concat();
    let slice = chunk(0x2022, &[longs(&[1, 2, 0]), text("hit"), longs(&[1, 1, 0, 2, 1, 1, 1])]);
    let first =
        [plain(), chunk(0x2018, &[words(&[1, 0, 0, 0, 0]), tag]), slice, cel([0, 1, 0], "ab")];
    let link = raw_cel([0, 0, 0], 255, 1, &[words(&[0])]);
    file([3, 1], 32, 1, &[&first, &[cel([0, -1, 0], "cdefg")], &[link]])
}

#[test]
fn a_file_loads_with_its_tags_timing_slices_and_linked_cels() {
    let mut list = list_of(as_sheet(with_tags_and_slices()), 1, 1);
    let sheet = list.sheets.get("a");
    let back = list.sheets.animation(sheet, "back");
    let frames = [0, 8, 9, 99].map(|age| list.sheets.frame_index(back, Ticks(age)).unwrap());
    assert_eq!((frames, list.sheets.usage().decodes), ([2, 2, 1, 1], 0));
    assert_eq!(list.sheets.slices(sheet)[0].at(2).unwrap().bounds, Rect::new(1, 0, 2, 1));
    assert_eq!([0, 1].map(|at| list.sheets.frame(sheet, at).anchor()), [ivec2(1, 1), ivec2(2, 1)]);
    assert_eq!(frames_of(&mut list, "a", "back"), "def, .ab");
}

#[test]
fn hidden_layers_hidden_groups_and_reference_layers_are_left_out_and_a_z_index_counts() {
    let layers = [
        plain(),
        plain(),
        layer(0, 0, 0, 0, 255),
        layer(0, GROUP, 0, 0, 255),
        layer(VISIBLE, 0, 1, 0, 255),
        layer(VISIBLE | 64, 0, 0, 0, 255),
    ];
    let hidden = [2, 4, 5].map(|layer| cel([layer, 0, 0], "xxx"));
    let first = [&layers[..], &[cel([1, 0, 0], "b"), cel([0, 0, 0], "aa")], &hidden].concat();
    let second = [cel([0, 0, 1], "a"), cel([1, 0, 0], "bb")];
    assert_eq!(shown(file([3, 1], 32, 1, &[&first, &second])), "ba., ab.");
}

#[test]
fn the_opacities_of_a_cel_its_layer_and_its_group_multiply() {
    let chunks = [
        layer(VISIBLE, GROUP, 0, 0, 128),
        layer(VISIBLE, 0, 1, 0, 128),
        dot(1, 128, &[9, 9, 9, 255]),
    ];
    assert_eq!([0, 1, 3].map(|flags| pixel(32, flags, &chunks)[3]), [128, 64, 32]);
}

#[test]
fn each_blend_mode_gives_its_colour() {
    // Worked out from the formulas of the W3C's "Compositing and Blending", and the last three by their names.
    let expected = [
        [51, 102, 204],
        [41, 41, 41],
        [214, 163, 214],
        [173, 82, 82],
        [51, 102, 51],
        [204, 102, 204],
        [255, 170, 255],
        [0, 0, 0],
        [82, 82, 173],
        [180, 90, 89],
        [153, 0, 153],
        [173, 122, 173],
        [80, 131, 233],
        [204, 102, 51],
        [80, 131, 233],
        [175, 73, 22],
        [255, 204, 255],
        [153, 0, 0],
        [255, 255, 64],
    ];
    for (mode, [r, g, b]) in (0..).zip(expected) {
        let dots = [dot(0, 255, &[204, 102, 51, 255]), dot(1, 255, &[51, 102, 204, 255])];
        let chunks = [[plain(), layer(VISIBLE, 0, 0, mode, 255)], dots].concat();
        assert_eq!(pixel(32, 1, &chunks), [r, g, b, 255], "mode {mode}");
    }
}

#[test]
fn grey_and_indexed_files_load_and_only_a_background_shows_the_clear_index() {
    assert_eq!(pixel(16, 1, &[plain(), dot(0, 255, &[7, 99])]), [7, 7, 7, 99]);
    let new =
        chunk(0x2019, &[longs(&[2, 0, 1, 0, 0]), vec![0, 0, 1, 2, 3, 255, 0, 0, 4, 5, 6, 255]]);
    let old = chunk(4, &[words(&[1]), vec![0, 2, 1, 2, 3, 4, 5, 6]]);
    for palette in [new, old] {
        let of = |flags, index| {
            pixel(8, 1, &[palette.clone(), layer(flags, 0, 0, 0, 255), dot(0, 255, &[index])])
        };
        assert_eq!([of(1, 1), of(1, 0), of(9, 0)], [[4, 5, 6, 255], [0; 4], [1, 2, 3, 255]]);
    }
}

#[test]
fn a_tilemap_is_drawn_with_its_flips() {
    let tiles = packed(&image(".. .. ab cd"));
    let head = [longs(&[0, 2, 2]), words(&[2, 2, 1]), vec![0; 14], text("set")].concat();
    let tileset = chunk(0x2023, &[head, longs(&[tiles.len() as i64]), tiles]);
    let (x, y, diagonal) = (1 << 31, 1 << 30, 1 << 29);
    let masks = [words(&[5, 1, 32]), longs(&[diagonal - 1, x, y, diagonal]), vec![0; 10]].concat();
    let map =
        raw_cel([0, 0, 0], 255, 3, &[masks, packed(&longs(&[1, 0, 1 | x, 1 | y, 1 | diagonal]))]);
    let chunks = [tileset, layer(VISIBLE, 2, 0, 0, 255), map];
    assert_eq!(shown(file([10, 2], 32, 1, &[&chunks])), "ab..bacdac cd..dcabbd");
}

#[test]
fn what_would_unpack_past_the_limits_is_refused() {
    let huge = raw_cel([0, 0, 0], 255, 2, &[words(&[65_535, 65_535]), packed(&[0; 64])]);
    let deep = Vec::from_iter((0..65).map(|depth| layer(VISIBLE, GROUP, depth, 0, 255)));
    for (bytes, limit) in [
        (file([16_385, 1], 32, 1, &[&[]]), "limit of 16384 px"),
        (file([8192, 8192], 32, 1, &[&[], &[]]), "limit of 256 MiB"),
        (file([1, 1], 32, 1, &[&[plain(), huge]]), "limit of 256 MiB"),
        (file([1, 1], 32, 1, &[&deep]), "limit of 64 deep"),
    ] {
        assert!(fault_of(as_sheet(bytes)).contains(limit), "{limit}");
    }
}

#[test]
fn a_file_that_is_cut_short_anywhere_is_reported() {
    let whole = with_tags_and_slices();
    for length in 6..whole.len() {
        let said = fault_of(as_sheet(whole[..length].into()));
        assert_eq!(said, "a.aseprite:1: this Aseprite file is damaged or cut short");
    }
}

#[test]
#[cfg(feature = "ldtk")]
fn the_first_frame_is_the_tileset_of_an_ldtk_project() {
    use bb_engine::draw::{Colour, Depth};
    use bb_engine::tiled::{Art, Map};

    let project = r#"{
        "defs": {"tilesets": [{"uid": 1, "relPath": "a.aseprite", "tileGridSize": 1}]},
        "levels": [{"identifier": "a", "pxWid": 1, "pxHei": 1, "layerInstances": [
            {"__gridSize": 1, "__tilesetDefUid": 1, "gridTiles": [{"px": [0, 0], "src": [1, 0]}]}
        ]}]
    }"#;
    let row =
        |blue| raw_cel([0; 3], 255, 0, &[words(&[2, 1]), vec![1, 2, 3, 255, 4, 5, blue, 255]]);
    let files = as_sheet(file([2, 1], 32, 0, &[&[plain(), row(6)], &[row(99)]]));
    let files = files.with("a.ldtk", project);
    let mut list = list_of(Memory::default(), 1, 1);
    let art = Art::new(&Map::load(&files, "a.ldtk").unwrap(), &files, &mut list.sheets).unwrap();
    list.begin(ivec2(0, 0), Colour::CLEAR);
    art.draw(&mut list.world(Depth(0)), Ticks(0));
    assert_eq!(list.to_image()[(0, 0)].0, [4, 5, 6, 255]);
}
