//! What objects inherit, and where they lie.

use bb_engine::files::Memory;
use bb_engine::geom::{Dir, Rect, vec2};
use bb_engine::tiled::{Object, ObjectShape, Value};

use crate::scene::*;

const TEMPLATE: &str = "maps/things/bat.tx";

fn first(files: &Memory) -> Object {
    load(files).objects().next().unwrap().clone()
}

fn object(text: &str) -> Object {
    first(&with(&objects(text)))
}

/// An object made from a template whose tile is the bat. The template's own object is on line 2.
fn from_template(own: (&str, &str), template: (&str, &str)) -> Object {
    let text = format!(
        "<template><tileset firstgid='11' source='../../sets/ground.tsx'/>\n\
         <object gid='16' {}>{}</object></template>",
        template.0, template.1
    );
    let instance = format!("<object template='things/bat.tx' {}>{}</object>", own.0, own.1);
    first(&with(&objects(&instance)).with(TEMPLATE, text))
}

#[test]
fn the_class_comes_from_the_object_then_the_template_then_the_tile() {
    let class = |own, template| {
        let object = from_template((own, ""), (template, ""));
        format!("{} {}", object.class, object.class_origin)
    };
    assert_eq!(class("class='boss'", "type='vampire'"), format!("boss {MAP}:4"));
    assert_eq!(class("type=''", "class='vampire'"), format!("vampire {TEMPLATE}:2"));
    assert_eq!(class("", ""), format!("bat {TILESET}:8"));
}

#[test]
fn each_property_comes_from_the_nearest_that_sets_it_and_knows_its_line() {
    let own = properties("\n<property name='Range' type='int' value='9'/>");
    let template = properties(
        "<property name='range' type='int' value='5'/><property name='speed' type='int' value='3'/>",
    );
    let object = from_template(("", &own), ("", &template));
    let all: Vec<_> = object
        .properties
        .iter()
        .map(|p| format!("{} {:?} {}", p.name, p.value, p.origin))
        .collect();
    let wanted = [
        format!("Range Int(9) {MAP}:5"),
        format!("speed Int(3) {TEMPLATE}:2"),
        format!("wings Int(2) {TILESET}:8"),
    ];
    assert_eq!(all, wanted);
    assert_eq!(object.properties.value("range"), Some(&Value::Int(9)));
}

#[test]
fn the_members_of_a_class_are_inherited_one_by_one() {
    let class = |members| {
        properties(&format!("<property name='ai' type='class'>{}</property>", properties(members)))
    };
    let own = class("<property name='a' value='own'/>");
    let template =
        class("<property name='a' value='lost'/><property name='b' type='file' value='b.wav'/>");
    let object = from_template(("", &own), ("", &template));
    let Some(Value::Class(ai)) = object.properties.value("ai") else { panic!("{object:?}") };
    assert_eq!(ai.value("a"), Some(&Value::Text("own".into())));
    assert_eq!(ai.value("b"), Some(&Value::File(Some("maps/things/b.wav".into()))));
}

#[test]
fn an_object_takes_its_name_size_and_tile_from_its_template_unless_it_has_its_own() {
    let template = ("name='A &amp; &quot;B&quot;' width='32' height='8'", "");
    let plain = from_template(("y='8'", ""), template);
    assert_eq!((&*plain.name, plain.bounds), ("A & \"B\"", Rect::new(0, 0, 32, 8)));
    let changed = from_template(("y='8' width='4' gid='2'", ""), template);
    assert_eq!((changed.bounds.w, changed.tile.unwrap().id, plain.tile.unwrap().id), (4, 1, 5));
}

#[test]
fn a_tile_object_stands_on_its_position_and_has_its_tiles_size() {
    assert_eq!(object("<object gid='1' x='8' y='40'/>").bounds, Rect::new(8, 24, 16, 16));
}

#[test]
fn a_tileset_can_move_the_origin_of_its_objects() {
    let set = tileset("objectalignment='center'", "<tileoffset x='1' y='0'/>");
    let files = with(&objects("<object gid='1' x='50' y='50' width='32' height='8'/>"));
    assert_eq!(first(&files.with(TILESET, set)).bounds, Rect::new(36, 46, 32, 8));
}

#[test]
fn objects_turn_clockwise_about_their_origin() {
    let turned = |tile| {
        object(&format!("<object {tile} x='100' y='100' width='32' height='8' rotation='90'/>"))
    };
    assert_eq!(turned("").bounds, Rect::new(92, 100, 8, 32));
    let tile = turned("gid='1'");
    assert_eq!(tile.bounds, Rect::new(100, 100, 8, 32));
    assert_eq!((tile.centre, tile.size), (vec2(104.0, 116.0), vec2(32.0, 8.0)));
}

#[test]
fn flips_and_turns_say_which_way_an_object_points() {
    let up = |gid: u32, degrees| {
        object(&format!("<object gid='{gid}' rotation='{degrees}'/>")).pointing(Dir::Up)
    };
    assert_eq!([up(1, 0), up(1, 88), up(1, -90)], [Dir::Up, Dir::Right, Dir::Left]);
    assert_eq!([up(0x4000_0001, 0), up(0x4000_0001, 90)], [Dir::Down, Dir::Left]);
}

#[test]
fn every_shape_has_its_outline_and_box() {
    let shaped = |inner: &str| {
        let text =
            format!("<object x='10' y='20' width='4' height='6' rotation='180'>{inner}</object>");
        let object = object(&text);
        (object.shape, object.bounds)
    };
    let whole = Rect::new(6, 14, 4, 6);
    assert_eq!(shaped(""), (ObjectShape::Rect, whole));
    assert_eq!(shaped("<ellipse/>"), (ObjectShape::Ellipse, whole));
    assert_eq!(
        shaped("<text wrap='1'>a &lt; b</text>"),
        (ObjectShape::Text("a < b".into()), whole)
    );
    assert_eq!(shaped("<point/>"), (ObjectShape::Point, Rect::new(10, 20, 0, 0)));
    let points = vec![vec2(10.0, 20.0), vec2(2.0, 22.0)];
    assert_eq!(
        shaped("<polygon points=' 0,0  8,-2'/>"),
        (ObjectShape::Polygon(points), Rect::new(2, 20, 8, 2))
    );
}

#[test]
fn hidden_objects_are_still_listed() {
    let map = load(&with("<objectgroup visible='0'><object id='3' visible='0'/></objectgroup>"));
    assert_eq!(map.objects().map(|o| (o.id, o.visible)).collect::<Vec<_>>(), [(3, false)]);
}
