//! `hbf project --force` in a folder whose author has worked on the project.

use serde_json::{Value, json};

use crate::command_line::Desk;

const PROJECT: &str = "hbf.tiled-project";
const TYPES: &str = "tilesets/objecttypes.xml";

fn project(desk: &Desk) -> Value {
    serde_json::from_str(&desk.read(PROJECT)).unwrap()
}

fn named<'a>(list: &'a mut Value, name: &str) -> &'a mut Value {
    list.as_array_mut().unwrap().iter_mut().find(|entry| entry["name"] == name).unwrap()
}

fn push(list: &mut Value, entry: Value) {
    list.as_array_mut().unwrap().push(entry);
}

#[test]
fn what_an_author_added_to_the_project_stays_while_the_games_types_are_renewed() {
    let desk = Desk::new();
    desk.ok("project");
    let mut own = project(&desk);
    own["automappingRulesFile"] = json!("rules.txt");
    own["compatibilityVersion"] = json!(1100);
    push(&mut own["folders"], json!("../more"));
    push(&mut own["commands"], json!({ "name": "Upload", "command": "true" }));
    named(&mut own["commands"], "Play")["command"] = json!("/opt/hbf");
    push(&mut own["propertyTypes"], json!({ "id": 900, "name": "tree", "type": "class" }));
    push(&mut named(&mut own["propertyTypes"], "bat")["members"], json!({ "name": "note" }));
    let desk = desk.with(PROJECT, &own.to_string());
    assert_eq!(desk.ok("project"), "Everything is up to date.\n");

    // As an older game would have left it: with another default, and without a kind.
    let mut older = own.clone();
    let mummy = named(&mut older["propertyTypes"], "mummy");
    named(&mut mummy["members"], "speed")["value"] = json!(99);
    older["propertyTypes"].as_array_mut().unwrap().retain(|entry| entry["name"] != "titan");
    let desk = desk.with(PROJECT, &older.to_string());
    assert!(desk.refused("project").contains("--force"));
    desk.ok("project --force");

    let types = own["propertyTypes"].as_array_mut().unwrap();
    let titan = types.extract_if(.., |entry| entry["name"] == "titan").next().unwrap();
    types.push(titan);
    named(&mut own["propertyTypes"], "titan")["id"] = json!(901);
    assert_eq!(project(&desk), own);
}

#[test]
fn the_types_that_an_author_added_in_the_older_tiled_stay_too() {
    let desk = Desk::new();
    desk.ok("project");
    let tree = r#"<objecttype name="tree"><property name="age" default="a &amp; b"/></objecttype>"#;
    desk.edit(TYPES, "</objecttypes>", &format!("{tree}</objecttypes>"));
    assert_eq!(desk.ok("project"), "Everything is up to date.\n");
    desk.edit(TYPES, r#"name="mummy""#, r#"name="daddy""#);
    desk.ok("project --force");
    for kept in [r#"name="tree""#, r#"default="a &amp; b""#, r#"name="daddy""#, r#"name="mummy""#] {
        assert!(desk.read(TYPES).contains(kept), "{kept}");
    }
    assert_eq!(desk.ok("project"), "Everything is up to date.\n");
}

#[test]
fn a_project_that_cannot_be_read_is_kept_beside_the_new_one() {
    for text in ["{\"folders\": [\"mine\"", "[]", "{\"commands\": 3}"] {
        let desk = Desk::new().with(PROJECT, text);
        desk.refused("project");
        assert!(desk.ok("project --force").contains("hbf.tiled-project.damaged-1"));
        assert_eq!(desk.read("hbf.tiled-project.damaged-1"), text);
        assert_eq!(project(&desk)["folders"], json!(["."]));
    }
}
