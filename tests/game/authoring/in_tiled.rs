//! Maps that have been through the real editor.

use std::process::Command;

use crate::command_line::{Desk, output_of};

const SKETCH: &str = r#"name = "<Tom & \"Jerry\">"
[legend]
m = { kind = "mummy", speed = 1.3, facing = "left" }
w = { kind = "spike", gravity = "left" }
g = { kind = "gravity", direction = "left" }
t = { kind = "sign", text = "one\n two <b>" }
---
###############
#w.v..k...gg..#
#....===..gg..#
#@t./#\.H.m..D#
###~o~##H#%%###
"#;

/// Tiled keeps the layer format of the map that it read, so the script sets another before saving.
const SCRIPT: &str = r#"
const tmx = tiled.mapFormat("tmx");
tiled.registerMapFormat("every", { name: "Every encoding", extension: "every", write(map, file) {
    for (const format of FORMATS) {
        const copy = tmx.read(map.property("self"));
        copy.removeProperty("self");
        copy.layerDataFormat = TileMap[format];
        tmx.write(copy, file.replace("a.every", format + ".tmx"));
    }
}});"#;
const FORMATS: [&str; 6] = ["XML", "Base64", "Base64Gzip", "Base64Zlib", "Base64Zstandard", "CSV"];

#[test]
#[ignore = "needs Tiled"]
fn a_map_that_tiled_saves_in_any_encoding_plays_the_same() {
    let desk = Desk::new().with("a.txt", SKETCH);
    desk.ok("convert a.txt -o a.tmx");
    let own_path =
        format!(r#"<properties><property name="self" value="{}"/>"#, desk.at("a.tmx").display());
    desk.edit("a.tmx", "<properties>", &own_path);
    std::fs::create_dir_all(desk.at("tiled/extensions")).unwrap();
    let desk =
        desk.with("tiled/extensions/every.js", &SCRIPT.replace("FORMATS", &format!("{FORMATS:?}")));
    let mut tiled = Command::new("tiled");
    tiled.args(["--export-map", "every"]).args(["a.tmx", "a.every"].map(|name| desk.at(name)));
    let said =
        output_of(tiled.env("QT_QPA_PLATFORM", "offscreen").env("XDG_CONFIG_HOME", desk.0.path()));
    assert!(said.status.success(), "{said:?}");

    let (sketch, mut texts) = (desk.level("a.txt"), std::collections::BTreeSet::new());
    let run = |file: &str| desk.hbf(&format!("replay {file} a.replay --headless")).out;
    for file in FORMATS.map(|format| format!("{format}.tmx")) {
        let saved = desk.level(&file);
        assert_eq!(
            (saved.hash(), &saved.about, run(&file)),
            (sketch.hash(), &sketch.about, run("a.txt"))
        );
        assert!(saved.things.iter().zip(&sketch.things).all(|(a, b)| a.values() == b.values()));
        assert!(texts.insert(desk.read(&file)), "{file} is in another format's encoding");
    }
}
