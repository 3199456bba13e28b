//! Tiled's JSON gives what its XML does.

use bb_engine::files::Memory;
use bb_engine::tiled::{Layer, Map, Object, Properties, Value};
use serde_json::{Value as Json, json};

use crate::scene::*;

/// A map of 2 x 2 cells with the usual XML tileset, and with these keys.
fn document(keys: Json) -> Json {
    let mut map = json!({
        "type": "map", "width": 2, "height": 2, "tilewidth": 16, "tileheight": 16,
        "tilesets": [{ "firstgid": 1, "source": "../sets/ground.tsx" }],
    });
    map.as_object_mut().unwrap().extend(keys.as_object().unwrap().clone());
    map
}

fn with_json(keys: Json) -> Memory {
    files(&format!("{:#}", document(keys)))
}

fn tile_layer(keys: Json) -> Json {
    let mut layer = json!({ "type": "tilelayer", "width": 2, "height": 2 });
    layer.as_object_mut().unwrap().extend(keys.as_object().unwrap().clone());
    json!({ "layers": [layer] })
}

fn values(properties: &Properties) -> Vec<String> {
    let spelt = |value: &Value| match value {
        Value::Class(members) => format!("{:?}", values(members)),
        other => format!("{other:?}"),
    };
    properties.iter().map(|it| format!("{} {}", it.name, spelt(&it.value))).collect()
}

/// All that a map holds but for where it was written.
fn told(map: &Map) -> Vec<String> {
    let object = |it: &Object| {
        let tile = it.tile.as_ref().map(|tile| (tile.id, &tile.picture));
        let looks = (it.bounds, it.rotation, it.flips, &it.shape, tile, it.visible);
        format!("{:?}", (it.id, &it.name, &it.class, values(&it.properties), looks))
    };
    let layer = |it: &Layer| {
        let cells = it.cells().into_iter().flat_map(|cells| cells.iter()).map(|painted| {
            let tile = painted.tile;
            let shapes = Vec::from_iter(tile.collision.iter().map(object));
            let own = (&tile.class, values(&tile.properties), &tile.animation, tile.tileset.offset);
            format!("{:?}", (painted.cell, painted.flips, &tile.picture, own, shapes))
        });
        let looks = (it.visible, it.offset, it.parallax, it.opacity, it.tint, it.blend);
        let held = Vec::from_iter(cells.chain(it.objects().iter().map(object)));
        format!("{:?}", (&it.name, &it.class, values(&it.properties), looks, held))
    };
    let own = format!("{:?}", (map.bounds(), map.background, values(&map.properties)));
    map.layers.iter().map(layer).chain([own]).collect()
}

#[test]
fn every_encoding_gives_the_same_cells() {
    let base64 = ["", "zlib", "gzip", "zstd"].into_iter().filter(|it| is_unpacked(it)).map(|how| {
        json!({ "encoding": "base64", "compression": how, "data": packed(how, &[1, 0, 3, 8]).1 })
    });
    for data in base64.chain([json!({ "data": [1, 0, 3, 8] })]) {
        assert_eq!(painted(&load(&with_json(tile_layer(data)))), [(0, 0, 0), (0, 1, 2), (1, 1, 7)]);
    }
}

#[test]
fn layers_objects_and_properties_are_those_of_the_same_map_in_xml() {
    let xml = with(
        r##"<properties><property name="a" type="color" value="#80ff0001"/>
        <property name="b" type="float" value="2"/><property name="c" type="file" value="a.ogg"/>
        <property name="d" type="class"><properties><property name="e" type="bool" value="true"/></properties></property>
        <property name="f" type="list"><item type="int" value="4"/></property></properties>
        <group name="g" class="far" offsetx="3" opacity="0.5" visible="0" mode="color-dodge">
        <imagelayer name="sky" parallaxx="0.5" tintcolor="#ff8000"><image source="../sets/ground.png"/></imagelayer>
        <objectgroup><object id="1" name="é &quot;" type="bat" gid="2147483654" x="1.5" y="20" rotation="90"/>
        <object id="2" x="4" y="4"><polygon points="0,0 8,-2 3,3"/></object>
        <object id="3" width="4" height="6" visible="0"><ellipse/></object><object id="4"><point/></object>
        <object id="5" width="9" height="9"><text>a
b</text></object></objectgroup></group>"##,
    );
    let objects = json!([
        { "id": 1, "name": "é \"", "type": "bat", "gid": 0x8000_0006_u32, "x": 1.5, "y": 20, "rotation": 90 },
        { "id": 2, "x": 4, "y": 4, "polygon": [{ "x": 0, "y": 0 }, { "x": 8, "y": -2 }, { "x": 3, "y": 3 }] },
        { "id": 3, "width": 4, "height": 6, "visible": false, "ellipse": true, "point": false },
        { "id": 4, "point": true, "name": "", "type": "" },
        { "id": 5, "width": 9, "height": 9, "text": { "text": "a\nb", "wrap": true } },
    ]);
    let json = with_json(json!({
        "properties": [
            { "name": "a", "type": "color", "value": "#80ff0001" },
            { "name": "b", "type": "float", "value": 2 },
            { "name": "c", "type": "file", "value": "a.ogg" },
            { "name": "d", "type": "class", "value": { "e": true } },
            { "name": "f", "type": "list", "value": [{ "type": "int", "value": 4 }] },
        ],
        "layers": [{
            "type": "group", "name": "g", "class": "far", "offsetx": 3, "opacity": 0.5,
            "visible": false, "mode": "color-dodge",
            "layers": [
                { "type": "imagelayer", "name": "sky", "parallaxx": 0.5, "tintcolor": "#ff8000", "image": "../sets/ground.png" },
                { "type": "objectgroup", "objects": objects },
            ],
        }],
    }));
    assert_eq!(told(&load(&json)), told(&load(&xml)));
    assert_eq!(load(&json).objects().count(), 5);
}

#[test]
fn a_tileset_in_either_syntax_or_an_old_form_serves_a_map_in_either() {
    let xml = tileset(
        "",
        r#"<tileoffset x="1" y="2"/><tile id="2" type="ice"><properties><property name="grip" type="float" value="1"/></properties>
        <objectgroup><object y="8" width="16" height="8"/></objectgroup>
        <animation><frame tileid="1" duration="50"/></animation></tile>"#,
    );
    let tile = json!({
        "id": 2, "type": "ice", "animation": [{ "tileid": 1, "duration": 50 }],
        "objectgroup": { "objects": [{ "y": 8, "width": 16, "height": 8 }] },
    });
    let set = json!({ "tilewidth": 16, "tileheight": 16, "image": "ground.png", "tileoffset": { "x": 1, "y": 2 } });
    let (mut new, mut old) = (set.clone(), set);
    new["tiles"] = json!([tile]);
    new["tiles"][0]["properties"] = json!([{ "name": "grip", "type": "float", "value": 1 }]);
    old["tiles"] = json!({ "2": tile });
    old["tileproperties"] = json!({ "2": { "grip": 1 } });
    old["tilepropertytypes"] = json!({ "2": { "grip": "float" } });
    let maps =
        [with(&layer("", "3,0,0,1")), with_json(tile_layer(json!({ "data": [3, 0, 0, 1] })))];
    let wanted = told(&load(&maps[0].clone().with(TILESET, &*xml)));
    assert!(wanted[0].contains("grip Float(1.0)"));
    for set in [xml, new.to_string(), old.to_string()] {
        for map in &maps {
            assert_eq!(told(&load(&map.clone().with(TILESET, &*set))), wanted, "{set}");
        }
    }
}

#[test]
fn a_template_in_json_serves_a_map_in_xml() {
    let template = json!({
        "type": "template", "tileset": { "firstgid": 11, "source": "../sets/ground.tsx" },
        "object": { "gid": 16, "width": 32, "height": 8, "name": "big" },
    });
    let map = load(
        &with(&objects("<object template='a.tj' y='8'/>")).with("maps/a.tj", template.to_string()),
    );
    let object = map.objects().next().unwrap();
    assert_eq!((&*object.name, &*object.class, object.bounds.w), ("big", "bat", 32));
}

#[test]
fn an_infinite_map_has_chunks() {
    let chunk = |x, data| json!({ "x": x, "y": 0, "width": 2, "height": 1, "data": data });
    let mut keys = tile_layer(json!({ "chunks": [chunk(0, [2, 0]), chunk(-2, [0, 1])] }));
    keys["infinite"] = json!(true);
    let map = load(&with_json(keys));
    assert_eq!((map.first_cell.col, painted(&map)), (-1, vec![(0, 0, 0), (1, 0, 1)]));
}

#[test]
fn each_fault_is_on_its_own_line() {
    let text = |layer: &str| {
        let head = document(json!({})).to_string();
        files(&format!("{},\n\"layers\": [\n{{\n{layer}}}]}}", head.strip_suffix('}').unwrap()))
    };
    let size = r#""width": 2, "height": 2"#;
    for (layer, line, words) in [
        (format!("{size}, \"data\": [1, 1,\n1, 9]"), 5, "cell (1, 1) of layer `` has tile 8"),
        (format!("{size}, \"data\": [1, 1,\n1, -1]"), 5, "`-1` is not the number of a tile"),
        (format!("{size},\n\"data\": [1]"), 5, "but the data has only 1"),
        (format!("{size},\n\n\"opacity\": \"half\""), 6, "`opacity` is `half`"),
        (format!("{size},\n\"mode\": \"burn\""), 5, "one of normal, add"),
        ("\"data\": [1]".into(), 3, "has no `width`"),
        (format!("{size},\n"), 5, "not valid JSON (trailing comma)"),
        (format!("{size},\n \"é\": “a”"), 5, "in column 7 is a curly"),
        (format!("{size},\n<<<<<<< ours\n"), 5, "merge conflict"),
        (format!("\n\"a\": {}", "[".repeat(100_000)), 5, "limit of 64 levels"),
    ] {
        assert_refused(&text(&layer), MAP, line, words);
    }
    assert_refused(&files("{\n\"width\": [1,\n"), MAP, 2, "ends too soon");
}

#[test]
fn a_file_of_another_kind_is_named() {
    for (text, words) in [
        (r#"{"tilewidth": 8, "image": "a.png"}"#, "holds a Tiled tileset"),
        (r#"{"type": "template"}"#, "holds a Tiled template"),
        (r#"{"folders": []}"#, "holds a Tiled project"),
        (r#"{"frames": []}"#, "holds a sprite sheet"),
        (r#"{"layerInstances": []}"#, "one level of an LDtk project"),
        ("[1]", "some other JSON"),
        ("<svg/>", "XML whose root is `svg`"),
        ("hello", "neither XML nor JSON"),
    ] {
        assert_refused(&files(text), MAP, 1, words);
    }
    assert_refused(&with("").with(MAP, png(1, 1)), MAP, 1, "this is a picture");
    assert_refused(&with("").with(TILESET, map("", "")), TILESET, 2, "holds a Tiled map");
}

#[test]
fn a_cell_may_have_a_decimal_point_but_no_quotes() {
    let with_cells = |cells: &str| {
        let size = r#""width": 2, "height": 1"#;
        files(&format!(
            r#"{{{size}, "tilewidth": 16, "tileheight": 16, "layers": [{{{size}, "data": [{cells}]}}],
                "tilesets": [{{"firstgid": 1, "source": "../{TILESET}"}}]}}"#
        ))
    };
    assert_eq!(painted(&load(&with_cells("0.0, 2.0"))), [(1, 0, 1)]);
    assert_refused(&with_cells("0, 2.5"), MAP, 1, "`2.5` is not the number of a tile");
    assert_refused(&with_cells(r#""0", "2""#), MAP, 1, "leave out any quotes");
}
