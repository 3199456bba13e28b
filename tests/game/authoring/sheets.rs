//! An author's own sheets and images, in `check` and in the commands that draw.

use std::fs;
use std::path::Path;

use crate::command_line::Desk;

fn usual(name: &str) -> Vec<u8> {
    fs::read(Path::new(env!("CARGO_MANIFEST_DIR")).join("assets/sheets").join(name)).unwrap()
}

fn edited(name: &str, from: &str, to: &str) -> Vec<u8> {
    String::from_utf8(usual(name)).unwrap().replacen(from, to, 1).into()
}

/// Its header is sound, so the fault shows only when it is decoded.
fn cut_short(mut png: Vec<u8>) -> Vec<u8> {
    png.truncate(png.len() - 40);
    png
}

fn with_sheets<const N: usize>(files: [(&str, Vec<u8>); N]) -> Desk {
    let desk = Desk::new();
    fs::create_dir(desk.at("sheets")).unwrap();
    for (name, bytes) in files {
        fs::write(desk.at("sheets").join(name), bytes).unwrap();
    }
    desk
}

#[test]
fn check_reports_each_kind_of_fault_in_a_sheet_however_late_play_would_meet_it() {
    for (name, bytes, cause) in [
        ("hero.png", b"junk".into(), "cannot read it as a PNG"),
        ("Hero.PNG", b"junk".into(), "cannot read it as a PNG"),
        ("fx.png", cut_short(usual("fx.png")), "cannot read it as a PNG"),
        ("hero.png", usual("arrow.png"), "its JSON has frames out to"),
        ("arrow.json", b"{".into(), "not an Aseprite sheet"),
        ("hero.json", edited("hero.json", "\"jump\"", "\"hop\""), "unknown tag `jump`"),
        ("meadow_water.json", edited("meadow_water.json", "\"crest\"", "\"x\""), "tag `crest`"),
        ("heor.png", usual("hero.png"), "did you mean `hero.png`?"),
        ("hero.png.png", usual("hero.png"), "did you mean `hero.png`?"),
        ("key.psd", Vec::new(), "export it as `key.png`"),
        ("key.aseprite", Vec::new(), "this is an empty file"),
        ("key.toml", b"size = [7, 20]".into(), "do not evenly divide"),
        ("key.toml", b"size = [16, 20]\nrows = ['spin']".into(), "unknown tag `idle`"),
    ] {
        let desk = with_sheets([(name, bytes)]).with("b.txt", "@.D\n###");
        let said = desk.refused("check a.txt b.txt");
        assert!(said.starts_with(&format!("sheets/{name}:")) && said.contains(cause), "{said}");
        assert!(said.ends_with("2 levels: 1 problem.\n"), "{said}");
    }
}

#[test]
fn check_has_nothing_to_say_of_sound_sheets_or_of_other_files_among_them() {
    let desk = with_sheets([
        ("key.png", usual("hero.png")),
        ("key.aseprite", Vec::new()),
        ("wall.png", Vec::new()),
        ("hero_old.png", Vec::new()),
        ("meadow_ground.json", edited("meadow_ground.json", "\"full-u-", "\"spare-")),
    ]);
    desk.ok("check a.txt");
}

#[test]
fn a_sheet_is_found_in_any_letter_case_and_a_second_of_the_name_is_reported() {
    let pictures = ["key.png", "Key.PNG", "other.png"].map(|name| {
        let desk = with_sheets([(name, usual("hero.png"))]);
        desk.ok("render a.txt -o a.png");
        desk.picture("a.png")
    });
    assert!(pictures[0] == pictures[1] && pictures[0] != pictures[2]);

    let desk = with_sheets([("Key.png", usual("key.png")), ("key.png", usual("key.png"))]);
    if fs::read_dir(desk.at("sheets")).unwrap().count() == 2 {
        assert!(desk.refused("check a.txt").starts_with("sheets/Key.png:1: it is not used"));
    }
}

#[test]
fn a_bare_picture_a_grid_and_an_export_with_a_picture_of_another_name_draw_the_same_key() {
    use image::ImageFormat::{Bmp, Png};
    let red = |width, format| {
        let mut bytes = std::io::Cursor::new(Vec::new());
        let pixels = image::RgbImage::from_pixel(width, 8, [255, 2, 2].into());
        pixels.write_to(&mut bytes, format).unwrap();
        bytes.into_inner()
    };
    let json = r#"{"frames": [{"frame": {"w": 8, "h": 8}}], "meta": {"image": "keys.png"}}"#;
    for desk in [
        with_sheets([("key.png", red(8, Png))]),
        with_sheets([("Key.BMP", red(8, Bmp))]),
        with_sheets([("key.png", red(80, Png)), ("key.toml", "size = [8, 8]".into())]),
        with_sheets([("keys.png", red(80, Png)), ("key.json", json.into())]),
    ] {
        desk.ok("check a.txt");
        desk.ok("render a.txt -o a.png");
        let picture = image::open(desk.at("a.png")).unwrap().into_rgb8();
        assert_eq!(picture.pixels().filter(|pixel| pixel.0 == [255, 2, 2]).count(), 64);
    }
}

#[test]
fn every_command_that_draws_a_broken_sheet_says_so_and_writes_no_picture() {
    let desk = with_sheets([("hero.png", cut_short(usual("hero.png")))]);
    for command in [
        "render a.txt -o",
        "replay a.txt a.replay --headless --shot",
        "replay a.txt a.replay --headless --gif",
        "solve a.txt --quick --picture",
    ] {
        let said = desk.refused(&format!("{command} out")).replace(std::path::MAIN_SEPARATOR, "/");
        assert!(said.contains("sheets/hero.png:1: "));
        assert!(!desk.at("out").exists(), "{command}");
    }
}

#[test]
fn a_frame_of_no_size_does_not_stop_a_picture_from_being_drawn() {
    let json = r#"{"frames": [{"frame": {}}], "meta": {"frameTags": [{"name": "full--0000", "from": 0, "to": 0}]}}"#;
    let desk = with_sheets([("meadow_ground.json", json.into())]);
    desk.ok("render a.txt -o a.png");
    assert_eq!(desk.picture("a.png").dimensions(), (160, 48));
}

#[test]
fn check_decodes_the_images_of_a_map() {
    let desk = Desk::new();
    desk.ok("convert a.txt -o a.tmx");
    fs::write(desk.at("sky.png"), cut_short(usual("hero.png"))).unwrap();
    desk.edit(
        "a.tmx",
        "</map>",
        r#"<imagelayer id="9"><image source="sky.png"/></imagelayer></map>"#,
    );
    assert!(desk.refused("check a.tmx").starts_with("sky.png:1: cannot read it as a PNG"));
}
