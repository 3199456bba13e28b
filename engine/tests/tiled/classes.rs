//! The defaults of a Tiled project's classes.

use bb_engine::files::Memory;
use bb_engine::tiled::{Classes, Properties, Value, World};
use serde_json::{Value as Json, json};

use crate::scene::*;

const PROJECT: &str = "game.tiled-project";

fn class(name: &str, uses: &[&str], members: Json) -> Json {
    json!({ "type": "class", "name": name, "useAs": uses, "members": members })
}

fn int(name: &str, value: i64) -> Json {
    json!({ "name": name, "type": "int", "value": value })
}

fn project(classes: &[Json]) -> String {
    format!("{:#}", json!({ "propertyTypes": classes }))
}

fn numbers(properties: &Properties) -> String {
    let spelt = properties.iter().map(|it| match &it.value {
        Value::Class(members) => format!("{}({})", it.name, numbers(members)),
        Value::Int(whole) => format!("{}={whole}", it.name),
        other => format!("{}={other:?}", it.name),
    });
    Vec::from_iter(spelt).join(" ")
}

fn of_first_object(files: &Memory) -> String {
    numbers(&load(files).objects().next().unwrap().properties)
}

#[test]
fn a_default_shows_where_neither_the_object_nor_its_tile_sets_one() {
    let bat = class(
        "bat",
        &["object", "tile"],
        json!([int("speed", 7), int("range", 7), int("hits", 7)]),
    );
    let own = properties("<property name='range' type='int' value='9'/>");
    let files =
        with(&objects(&format!("<object gid='6'>{own}</object>"))).with(PROJECT, project(&[bat]));
    assert_eq!(of_first_object(&files), "hits=7 range=9 speed=1 wings=2");
    let map = load(&files);
    let hits = map.objects().next().unwrap().properties.get("hits").unwrap().clone();
    assert_eq!((&*hits.origin.file, hits.is_default), (PROJECT.as_ref(), true));
    assert!(map.sources.contains(&PROJECT.into()));
}

#[test]
fn an_object_with_a_class_of_its_own_does_not_take_the_defaults_of_its_tiles() {
    let classes = [("bat", "a"), ("boss", "b")]
        .map(|(name, it)| class(name, &["object", "tile"], json!([int(it, 1)])));
    let files = with(&objects("<object gid='6' type='boss'/>")).with(PROJECT, project(&classes));
    assert_eq!(of_first_object(&files), "b=1 speed=1 wings=2");
}

#[test]
fn a_class_serves_only_what_it_may_be_used_for() {
    let far = class("far", &["map", "layer"], json!([int("depth", 3)]));
    let body = "<objectgroup class='far'><object type='far'/></objectgroup>";
    let files = files(&map("class='far'", body)).with(PROJECT, project(&[far]));
    let map = load(&files);
    assert_eq!([&map.properties, &map.layers[0].properties].map(numbers), ["depth=3"; 2]);
    assert_eq!(of_first_object(&files), "");
}

#[test]
fn the_members_of_a_class_inside_a_class_come_from_the_nearest_that_sets_them() {
    let inner =
        json!({ "name": "ai", "type": "class", "propertyType": "Ai", "value": { "b": 2, "c": 2 } });
    let classes = [
        class("boss", &["object"], json!([inner])),
        class("Ai", &["property"], json!([int("a", 1), int("b", 1), int("c", 1)])),
    ];
    let members = properties("<property name='c' type='int' value='3'/>");
    let own = properties(&format!(
        "<property name='ai' type='class' propertytype='Ai'>{members}</property>"
    ));
    let files = with(&objects(&format!("<object type='boss'>{own}</object>")));
    assert_eq!(of_first_object(&files.with(PROJECT, project(&classes))), "ai(a=1 b=2 c=3)");
}

#[test]
fn a_member_in_json_has_the_type_of_its_default() {
    let members = json!([{ "name": "far", "type": "float", "value": 0 }, { "name": "to", "type": "object", "value": 0 }]);
    let own = json!({ "name": "ai", "type": "class", "propertytype": "Ai", "value": { "far": 2, "to": 1 } });
    let text = json!({
        "width": 1, "height": 1, "tilewidth": 8, "tileheight": 8,
        "layers": [{ "type": "objectgroup", "objects": [{ "id": 1, "properties": [own] }] }],
    });
    let files = files(&text.to_string()).with(PROJECT, project(&[class("Ai", &[], members)]));
    assert_eq!(of_first_object(&files), "ai(far=Float(2.0) to=Object(Some(1)))");
}

#[test]
fn tiled_1_8_keeps_its_defaults_in_a_file_of_object_types() {
    let types = "<objecttypes><objecttype name='boss'><property name='hits' type='int' default='4'/>\
                 <property name='unset' type='int'/></objecttype></objecttypes>";
    let files = with(&objects("<object type='boss'/>"))
        .with(PROJECT, r#"{"objectTypesFile": "sets/types.xml"}"#)
        .with("sets/types.xml", types);
    assert_eq!(of_first_object(&files), "hits=4");
}

#[test]
fn the_nearest_project_counts_unless_another_is_given() {
    let with_hits = |hits| project(&[class("boss", &["object"], json!([int("hits", hits)]))]);
    let files = with(&objects("<object type='boss'/>"))
        .with(PROJECT, with_hits(1))
        .with("maps/own.Tiled-Project", with_hits(2));
    assert_eq!(of_first_object(&files), "hits=2");
    let classes = Classes::load(&files, PROJECT.as_ref()).unwrap();
    let map = World::load(&files, MAP).unwrap().with_classes(classes).map(&files, 0).unwrap();
    assert_eq!(numbers(&map.objects().next().unwrap().properties), "hits=1");
}

#[test]
fn a_damaged_project_is_a_warning() {
    let map = load(&with("").with(PROJECT, "{\n\"folders\": [,]}"));
    assert_fault(&map.warnings[0], PROJECT, 2, "class defaults are left out");
}

#[test]
fn classes_that_hold_each_other_stay_small_and_have_a_limit() {
    let chain = |length: usize| {
        let member = |name, of: usize| json!({ "name": name, "type": "class", "propertyType": format!("c{of}"), "value": {} });
        let classes = (0..length).map(|n| {
            class(
                &format!("c{n}"),
                &["object"],
                json!(["a", "b", "c"].map(|it| member(it, (n + 1) % length))),
            )
        });
        load(
            &with(&objects("<object type='c0'/>")).with(PROJECT, project(&Vec::from_iter(classes))),
        )
    };
    let map = chain(60);
    assert!(map.warnings.is_empty() && map.objects().all(|it| it.properties.iter().count() == 3));
    assert!(chain(1000).warnings[0].cause.contains("limit of 64 levels"));
}
