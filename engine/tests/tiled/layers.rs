//! Groups, cells and infinite maps.

use bb_engine::draw::Colour;
use bb_engine::geom::{Cell, Rect, vec2};
use bb_engine::tiled::{ObjectShape, Value};

use crate::scene::*;

#[test]
fn groups_are_folded_into_their_layers_in_order() {
    let map = load(&with(&format!(
        r##"<imagelayer name="back"/>
        <group class="art" visible="0" offsetx="3" opacity="0.5" parallaxx="0.5" tintcolor="#ff8000">
        {}<group offsetx="4" offsety="1">
        <objectgroup name="middle" offsety="1" opacity="0.5" parallaxx="0.5" tintcolor="#808080">
        <object x="10" y="10"/></objectgroup></group></group>
        <imagelayer name="front"/>"##,
        properties("<property name='depth' type='int' value='2'/>"),
    )));
    let names: Vec<_> = map.layers.iter().map(|layer| &*layer.name).collect();
    assert_eq!(names, ["back", "middle", "front"]);
    let middle = &map.layers[1];
    assert_eq!((middle.offset, middle.parallax), (vec2(7.0, 2.0), vec2(0.25, 1.0)));
    assert_eq!((middle.opacity, middle.tint, middle.visible), (0.25, Colour::hex(0x804000), false));
    assert_eq!((&*middle.class, middle.origin.line), ("art", 7));
    assert_eq!(middle.properties.value("depth"), Some(&Value::Int(2)));
    assert_eq!(middle.objects()[0].bounds, Rect::new(17, 12, 0, 0));
    assert!(map.layers[2].visible && map.layers[2].properties.is_empty());
}

#[test]
fn a_cell_knows_its_tile_and_its_line() {
    let map = load(&with(&layer("", "\n0,1,\n6,0\n")));
    let cells = map.layers[0].cells().unwrap();
    let bat = cells.get(Cell { col: 0, row: 1 }).unwrap();
    assert_eq!((&*bat.tile.class, bat.line, bat.tile.origin.line), ("bat", 6, 8));
    assert_eq!(bat.tile.properties.value("wings"), Some(&Value::Int(2)));
    assert_eq!(bat.tile.picture.region, Rect::new(16, 16, 16, 16));
    for (col, row) in [(0, 0), (1, 1), (-1, 1), (2, 0), (0, 2), (i32::MAX, i32::MIN)] {
        assert_eq!(cells.get(Cell { col, row }), None);
    }
}

#[test]
fn gaps_of_any_length_in_a_row_stay_empty() {
    let cols = [0, 1, 3, 9, 16, 39];
    let row: Vec<_> = (0..40).map(|col| if cols.contains(&col) { "2" } else { "0" }).collect();
    let wide = layer("", &row.join(",")).replace(r#""2" height="2""#, r#""40" height="1""#);
    let map = load(&with(&wide));
    assert_eq!(painted(&map), cols.map(|col| (col, 0, 1)));
    let found = |&col: &i32| map.layers[0].cells().unwrap().get(Cell { col, row: 0 }).is_some();
    assert_eq!((0..40).filter(found).collect::<Vec<_>>(), cols);
}

#[test]
fn an_infinite_map_starts_at_its_top_left_tile_whatever_the_order_of_its_chunks() {
    let chunks = "<chunk x='0' y='0' width='2' height='2'>3,0,0,0</chunk>\
                  <chunk x='-2' y='-2' width='2' height='2'>0,1,0,2</chunk>";
    let path = objects("<object x='-16' y='-16'><polyline points='0,0 16,0'/></object>");
    let map = load(&files(&map("infinite='1'", &(layer("", chunks) + &path + "<imagelayer/>"))));
    assert_eq!((map.cols, map.rows, map.first_cell), (2, 3, Cell { col: -1, row: -2 }));
    assert_eq!(painted(&map), [(0, 0, 0), (0, 1, 1), (1, 2, 2)]);
    let path = map.objects().next().unwrap();
    assert_eq!(path.bounds, Rect::new(0, 16, 16, 0));
    assert_eq!(path.shape, ObjectShape::Polyline(vec![vec2(0.0, 16.0), vec2(16.0, 16.0)]));
    assert_eq!(map.layers[2].offset, vec2(16.0, 32.0));
}

#[test]
fn an_infinite_map_grows_to_hold_an_object_above_its_tiles() {
    let ground = layer("", "<chunk x='0' y='0' width='2' height='1'>1,1</chunk>");
    let hero = objects("<object gid='6' x='0' y='-16'/>");
    let map = load(&files(&map("infinite='1'", &(ground + &layer("", "") + &hero))));
    assert_eq!((map.cols, map.rows), (2, 3));
    assert_eq!(map.objects().next().unwrap().bounds, Rect::new(0, 0, 16, 16));
}
