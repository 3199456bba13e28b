//! `hbf new`, `convert` and `project`, and what they leave on disk.

use std::fs;

use hbf::authoring;

use crate::command_line::Desk;

#[test]
fn the_starter_is_sound_and_can_be_won_in_either_form_and_any_folder() {
    let desk = Desk::new();
    desk.ok("new first.txt");
    desk.ok("solve first.txt -o win.replay --seconds 600");
    for file in ["new/my-cave.tmx", "my_cave.TXT"] {
        desk.ok(&format!("new {file}"));
        desk.ok(&format!("check {file}"));
        assert_eq!(desk.level(file).about.name, "My cave");
        let end = desk.hbf(&format!("replay {file} win.replay --headless")).out;
        assert!(end.contains(r#""outcome":"won""#) && end.contains(r#""deaths":0"#), "{end}");
    }
    assert!(desk.at("new/hbf.tiled-project").exists() && !desk.at("tilesets").exists());
}

#[test]
fn a_file_is_replaced_only_with_force_and_a_refusal_writes_nothing() {
    let desk = Desk::new().with("b.tmx", "mine").with("bad.txt", "no hero");
    for words in ["new b.tmx", "convert a.txt -o b.tmx", "new a.txt"] {
        assert!(desk.refused(words).contains("--force"), "{words}");
    }
    for words in ["convert bad.txt -o b.tmx --force", "convert a.txt -o a.txt --force", "new c.png"]
    {
        desk.refused(words);
    }
    assert_eq!((desk.read("b.tmx").as_str(), fs::read_dir(&desk.0).unwrap().count()), ("mine", 4));
    desk.ok("convert a.txt -o b.tmx --force");
    assert_eq!(desk.level("b.tmx").hash(), desk.level("a.txt").hash());
}

#[test]
fn an_older_tileset_is_kept_and_a_kind_that_it_lacks_is_a_plain_box_until_it_is_renewed() {
    let desk = Desk::new();
    desk.ok("project");
    desk.edit("tilesets/things.tsx", r#" type="mummy""#, "");
    let older = desk.read("tilesets/things.tsx");
    assert!(desk.ok("convert a.txt -o a.tmx").contains("no picture for: mummy."));
    assert_eq!(desk.level("a.tmx").hash(), desk.level("a.txt").hash());

    assert!(desk.refused("project").contains("--force"));
    assert_eq!(desk.read("tilesets/things.tsx"), older);
    desk.ok("project --force");
    assert_ne!(desk.read("tilesets/things.tsx"), older);
    assert_eq!(desk.level("a.tmx").hash(), desk.level("a.txt").hash());
}

#[test]
fn no_map_is_written_for_a_tileset_that_cannot_spell_its_ground() {
    let desk = Desk::new();
    desk.ok("project");
    desk.edit("tilesets/terrain.tsx", r#" type="solid""#, "");
    assert!(desk.refused("convert a.txt -o a.tmx").contains("hbf project --force"));
    assert!(!desk.at("a.tmx").exists());
}

#[test]
fn the_ids_that_saved_maps_use_keep_their_meaning() {
    let files = authoring::project_files();
    let text = |name: &str| {
        let (_, bytes) = files.iter().find(|(path, _)| path.ends_with(name)).unwrap();
        String::from_utf8_lossy(bytes)
    };
    for (file, id, class) in [
        ("terrain.tsx", 0, "solid"),
        ("terrain.tsx", 6, "dirt"),
        ("things.tsx", 0, "hero"),
        ("things.tsx", 20, "gravity"),
        ("things.tsx", 31, "mummy"),
        ("things.tsx", 43, "spike"),
    ] {
        assert!(text(file).contains(&format!(r#"<tile id="{id}" type="{class}""#)), "{class}");
    }
}

#[test]
fn the_cells_of_a_zone_are_painted_on_one_layer() {
    let desk = Desk::new().with("z.txt", "[legend]\ng = 'gravity'\n---\n.ggg\n@ggg\n####");
    desk.ok("convert z.txt -o z.tmx");
    assert_eq!(
        (desk.read("z.tmx").matches("<object ").count(), desk.level("z.tmx").things.len()),
        (1, 7)
    );
}

#[test]
fn the_tiled_project_the_tilesets_and_the_page_of_kinds_are_as_the_registry_makes_them() {
    let stale = authoring::stale(env!("CARGO_MANIFEST_DIR").as_ref(), authoring::source_files());
    let stale = Vec::from_iter(stale.into_iter().map(|(file, _)| file));
    assert!(stale.is_empty(), "run `cargo run -- project --source` to renew {stale:#?}");
}

#[test]
fn a_sketch_whose_paths_take_its_map_past_the_limit_is_told_so() {
    let row = format!("{}\n", "p.".repeat(500));
    let legend = "[legend]\np = { kind = 'platform', path = [[1, 0]] }\n---\n";
    let desk = Desk::new().with("b.txt", &format!("{legend}{}@\n#", row.repeat(200)));
    let said = desk.refused("convert b.txt -o b.tmx");
    let cause = "100001 things and their 100000 paths are over the limit of 200000 objects";
    assert!(said.starts_with("b.txt:1: ") && said.contains(cause), "{said}");
    assert!(!desk.at("b.tmx").exists() && !desk.at("tilesets").exists());
}
