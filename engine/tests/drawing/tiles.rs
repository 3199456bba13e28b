//! Tile layers and backdrops.

use bb_engine::draw::*;
use bb_engine::files::Memory;
use bb_engine::geom::{Cell, IVec2, Vec2, ivec2, vec2};
use bb_engine::time::Ticks;
use serde_json::json;

use crate::art::*;

fn filled(cols: i32, rows: i32, cell_size: IVec2, tile: TileId) -> TileLayer {
    let mut layer = TileLayer::new(cols as u32, rows as u32, cell_size).unwrap();
    for n in 0..cols * rows {
        layer.set(Cell { col: n % cols, row: n / cols }, tile, Flips::NONE);
    }
    layer
}

fn shown(
    list: &mut DrawList,
    camera: IVec2,
    layer: &TileLayer,
    tiles: &Tileset,
    age: u32,
) -> String {
    list.begin(camera, Colour::CLEAR);
    list.world(Depth(0)).tiles(layer, tiles, Ticks(age));
    seen(list)
}

#[test]
fn cells_hold_tiles_with_their_flips() {
    let (mut list, mut tiles) = (blank(6, 2), Tileset::default());
    let tile = tiles.add(picture(&mut list, "ab cd"));
    let mut layer = filled(3, 1, ivec2(2, 2), tile);
    layer.clear(Cell { col: 1, row: 0 });
    layer.set(Cell { col: 2, row: 0 }, tile, Flips::turned(1));
    layer.set(Cell { col: -1, row: 0 }, tile, Flips::turned(2));
    assert_eq!(shown(&mut list, IVec2::ZERO, &layer, &tiles, 0), "ab..ca cd..db");
    assert_eq!(layer.get(Cell { col: 2, row: 0 }), Some((tile, Flips::turned(1))));
}

#[test]
fn a_large_tile_stands_on_its_cell_and_shows_when_the_cell_is_out_of_view() {
    let (mut list, mut tiles) = (blank(2, 2), Tileset::default());
    let tile = tiles.add(TileArt::from(picture(&mut list, "abcd efgh ijkl")).offset(ivec2(1, -1)));
    let mut layer = filled(1, 1, IVec2::ONE, tile);
    assert_eq!(shown(&mut list, ivec2(4, -4), &layer, &tiles, 0), ".. d.");
    assert_eq!(tiles.picture(tile, Ticks(0)).unwrap().anchor(), ivec2(-1, 4));
    layer.set(Cell::default(), tile, Flips { diagonal: true, ..Flips::NONE });
    assert_eq!(shown(&mut list, ivec2(3, -5), &layer, &tiles, 0), ".. i.");
}

#[test]
fn the_drawing_order_decides_which_tile_covers_which() {
    let (mut list, mut tiles) = (blank(3, 3), Tileset::default());
    let mut layer = filled(2, 2, IVec2::ONE, tiles.add(picture(&mut list, "ab cd")));
    assert_eq!(shown(&mut list, ivec2(0, -1), &layer, &tiles, 0), "aab aab ccd");
    (layer.right_to_left, layer.bottom_to_top) = (true, true);
    assert_eq!(shown(&mut list, ivec2(0, -1), &layer, &tiles, 0), "abb cdd cdd");
}

#[test]
fn a_layer_has_an_offset_parallax_and_opacity() {
    let (mut list, mut tiles) = (blank(4, 1), Tileset::default());
    let mut layer = filled(1, 1, ivec2(2, 1), tiles.add(picture(&mut list, "ab")));
    (layer.offset, layer.parallax) = (ivec2(12, 0), vec2(0.25, 0.0));
    assert_eq!(shown(&mut list, ivec2(44, 700), &layer, &tiles, 0), ".ab.");
    layer.tint = Colour::WHITE.faded(0.2);
    shown(&mut list, ivec2(44, 700), &layer, &tiles, 0);
    assert_eq!(list.to_image()[(1, 0)].0, [b'a', 10, 20, 51]);
}

#[test]
fn animated_tiles_loop_by_a_list_or_by_a_tag() {
    let tag = json!({"frameTags": [{"name": "flow", "from": 0, "to": 2, "direction": "pingpong"}]});
    let files = Memory::default().with("a.json", strip(IVec2::ONE, &[17, 33, 17], tag));
    let mut list = list_of(files.with("a.png", png(&image("abc"))), 1, 1);
    let sheet = list.sheets.get("a");
    let flow = list.sheets.animation(sheet, "flow");
    let listed = [("x", 2), ("y", 1)].map(|(rows, time)| (picture(&mut list, rows), Ticks(time)));
    for (art, expected) in [
        (TileArt::animated(listed), "xxyxxyxx"),
        (TileArt::playing(&list.sheets, flow), "abbcbbab"),
        (TileArt::animated([]), "........"),
    ] {
        let mut tiles = Tileset::default();
        let layer = filled(1, 1, IVec2::ONE, tiles.add(art));
        let frames = (0..8).map(|age| shown(&mut list, IVec2::ZERO, &layer, &tiles, age));
        assert_eq!(frames.collect::<String>(), expected);
    }
}

#[test]
fn a_huge_layer_gives_only_the_quads_in_view() {
    let (mut list, mut tiles) = (blank(8, 6), Tileset::default());
    let layer = filled(2000, 2000, ivec2(2, 2), tiles.add(picture(&mut list, "ab cd")));
    assert!(!shown(&mut list, ivec2(1001, 2000), &layer, &tiles, 0).contains('.'));
    assert_eq!(list.quad_count(), 5 * 3);
}

#[test]
fn a_layer_over_the_limits_is_refused_before_it_is_allocated() {
    let cost = allocation_counter::measure(|| {
        assert!(TileLayer::new(4001, 4000, ivec2(16, 16)).is_err());
        assert!(TileLayer::new(u32::MAX, u32::MAX, ivec2(16, 16)).is_err());
        assert!(TileLayer::new(1_000_000, 1, ivec2(1000, 16)).is_err());
        assert!(TileLayer::new(1, 1, ivec2(0, 16)).is_err());
    });
    assert_eq!(cost.bytes_total, 0);
    assert!(TileLayer::new(4000, 4000, ivec2(16, 16)).is_ok());
}

#[test]
fn a_backdrop_repeats_scrolls_and_drifts() {
    let mut list = blank(5, 2);
    let hills = Backdrop::new(picture(&mut list, "abc"), vec2(0.5, 0.0));
    for (backdrop, camera, expected) in [
        (hills, 0, "abcab ....."),
        (hills, 2, "bcabc ....."),
        (hills, -602, "cabca ....."),
        (Backdrop { repeat_x: false, repeat_y: true, ..hills }, -2, ".abc. .abc."),
        (Backdrop { drift: Vec2::ONE, ..hills }, 0, "..... cabca"),
    ] {
        list.begin(ivec2(camera, 99), Colour::CLEAR);
        list.world(Depth(0)).backdrop(&backdrop, Ticks::seconds(1.0));
        assert_eq!(seen(&mut list), expected);
    }
}
