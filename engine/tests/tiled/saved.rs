//! The many ways in which one map gets saved.

use bb_engine::draw::Colour;
use bb_engine::files::Folder;
use bb_engine::geom::Cell;
use bb_engine::tiled::{Content, Map, Value};

use crate::scene::*;

const CELLS: [(i32, i32, u32); 3] = [(0, 0, 0), (0, 1, 2), (1, 1, 7)];

#[test]
fn every_encoding_gives_the_same_cells() {
    let xml = data_layer("", "", r#"<tile gid="1"/><tile/><tile gid="3"/><tile gid="8"/>"#);
    let base64 =
        ["", "zlib", "gzip", "zstd"].into_iter().filter(|it| is_unpacked(it)).map(|compression| {
            let (encoding, text) = packed(compression, &[1, 0, 3, 8]);
            data_layer("", &encoding, &format!("\n   {}\n   {}\n", &text[..8], &text[8..]))
        });
    for layer in [xml, layer("", "\n1,0,\n3,8\n")].into_iter().chain(base64) {
        assert_eq!(painted(&load(&with(&layer))), CELLS, "{layer}");
    }
}

#[test]
fn csv_may_have_spaces_blank_lines_and_a_last_comma() {
    assert_eq!(painted(&load(&with(&layer("", " 1 , 0\n\n\t3,8,\n")))), CELLS);
}

#[test]
fn a_map_saved_on_windows_is_the_same_map_line_for_line() {
    let clean = map("", &layer("", "\n1,0,\n3,8\n"));
    let windows = clean.replace('\n', "\r\n").replace("../sets/", "..\\sets\\");
    assert_eq!(load(&files(&format!("\u{feff}{windows}"))), load(&files(&clean)));
}

#[test]
fn a_map_from_tiled_1_0_loads_with_its_doctype_and_old_terrain() {
    let doctype = "<!DOCTYPE map SYSTEM \"map.dtd\">\n<map ";
    let old = r#"<terraintypes><terrain name="a" tile="0"/></terraintypes><tile id="0" terrain="0,0,,0"/>
        <wangsets><wangset name="w" tile="-1"><wangtile tileid="0" wangid="0x10101010"/></wangset></wangsets>"#;
    let text = map("", &layer("", "1,0,3,8")).replace("<map ", doctype);
    assert_eq!(painted(&load(&files(&text).with(TILESET, tileset("", old)))), CELLS);
}

#[test]
fn properties_of_every_type_load_set_or_unset() {
    let map = load(&with(&properties(
        r##"<property name="a" type="color" value=""/><property name="b" type="color" value="#80ff0001"/>
        <property name="c" type="file" value=""/><property name="d" type="file" value="tune.ogg"/>
        <property name="e" type="object" value="0"/><property name="f" type="bool" value="true"/>
        <property name="g" type="float" value="0.1"/><property name="h" type="int" value="-3"/>
        <property name="i">one &amp;
two</property><property name="j" type="list"><item type="int" value="4"/></property>"##,
    )));
    let values: Vec<_> = map.properties.iter().map(|property| property.value.clone()).collect();
    let wanted = [
        Value::Colour(None),
        Value::Colour(Some(Colour::rgba(255, 0, 1, 128))),
        Value::File(None),
        Value::File(Some("maps/tune.ogg".into())),
        Value::Object(None),
        Value::Bool(true),
        Value::Float(0.1),
        Value::Int(-3),
        Value::Text("one &\ntwo".into()),
        Value::List(vec![Value::Int(4)]),
    ];
    assert_eq!(values, wanted);
}

#[test]
fn properties_come_in_order_of_name_and_are_found_in_any_case() {
    let listed = r#"<property name="zeal" value=""/><property name="Top Speed" value="9"/><property name="air" value=""/>"#;
    let map = load(&with(&properties(listed)));
    let names: Vec<_> = map.properties.iter().map(|property| &*property.name).collect();
    assert_eq!(names, ["air", "Top Speed", "zeal"]);
    assert_eq!(map.properties.value("top_speed"), Some(&Value::Text("9".into())));
}

#[test]
fn an_image_layer_may_have_no_image_yet() {
    let map = load(&with(r#"<imagelayer><image source=""/></imagelayer>"#));
    assert!(matches!(&map.layers[0].content, Content::Image(layer) if layer.image.is_none()));
}

#[test]
fn a_tint_with_no_hash_sign_is_ignored_as_it_is_in_tiled() {
    assert_eq!(load(&with("<imagelayer tintcolor='123456'/>")).layers[0].tint, Colour::WHITE);
}

#[test]
fn all_four_flag_bits_are_cleared_from_a_tile_number() {
    let map = load(&with(&layer("", &format!("{},{},0,0", 0xf000_0003_u32, 0x1000_0001))));
    assert_eq!(painted(&map), [(0, 0, 2), (1, 0, 0)]);
    let flips = map.layers[0].cells().unwrap().get(Cell::default()).unwrap().flips;
    assert!(flips.diagonal && flips.horizontal && flips.vertical);
}

#[test]
fn a_map_on_disk_lists_every_file_that_it_read() {
    let folder = tempfile::tempdir().unwrap();
    let write = |path: &str, bytes: &[u8]| {
        let path = folder.path().join(path);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, bytes).unwrap();
    };
    write(MAP, map("", &layer("", "1,0,3,8")).as_bytes());
    write("sets/ground.tsx", tileset("", "").replace("ground.png", "sól 1.png").as_bytes());
    write("sets/sól 1.png", &png(64, 32));
    let map = Map::load(&Folder(folder.path().into()), MAP).unwrap();
    assert_eq!(painted(&map), CELLS);
    assert_eq!(map.sources, [MAP, TILESET, "maps/../sets/sól 1.png"].map(std::path::PathBuf::from));
}
