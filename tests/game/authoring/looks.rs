//! An author's own terrain, themes, tunes and skins, in `render` and `check`.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use image::{Rgba, RgbaImage};

use crate::command_line::Desk;

const SKY: [u8; 4] = [1, 2, 3, 255];

/// A colour that tells which tile of a picture a pixel is in, and which half of that.
fn marked(x: u32, y: u32) -> Rgba<u8> {
    Rgba([(x / 16) as u8, (y / 16) as u8, 200 + (x / 8 % 2) as u8, 255])
}

fn ours(file: &str) -> Vec<u8> {
    fs::read(Path::new(env!("CARGO_MANIFEST_DIR")).join("assets").join(file)).unwrap()
}

impl Desk {
    fn keeping(self, name: &str, bytes: impl AsRef<[u8]>) -> Self {
        bb_engine::files::write(self.at(name), bytes).unwrap();
        self
    }

    fn painting(self, name: &str, width: u32, height: u32) -> Self {
        let desk = self.keeping(name, "");
        RgbaImage::from_fn(width, height, marked).save(desk.at(name)).unwrap();
        desk
    }

    fn rendered(&self, level: &str) -> RgbaImage {
        self.ok(&format!("render {level} -o shown.png"));
        self.picture("shown.png")
    }
}

/// A map of 6 x 3 whose last row is the author's solid, ledge, ladder, water, dirt, and dirt mirrored.
fn own_terrain(theme: &str) -> Desk {
    let classes = (0..).zip(["solid", "one_way", "ladder", "water", "dirt"]);
    let tiles: String = classes.map(|(id, it)| format!("<tile id='{id}' type='{it}'/>")).collect();
    let text = format!(
        "<map width='6' height='3' tilewidth='16' tileheight='16' backgroundcolor='#010203'>\
         <properties><property name='theme' value='{theme}'/></properties>\
         <tileset firstgid='1' name='terrain' tilewidth='16' tileheight='16'><image source='terrain.png'/>{tiles}</tileset>\
         <layer width='6' height='3'><data encoding='csv'>{}1,2,3,4,5,2147483653</data></layer>\
         <objectgroup><object type='hero' y='16' width='16' height='16'/></objectgroup></map>",
        "0,".repeat(12)
    );
    Desk::new().with("b.tmx", &text).painting("terrain.png", 80, 16)
}

#[test]
fn an_authors_tile_that_is_classed_as_terrain_is_played_and_drawn_with_their_picture() {
    for theme in ["meadow", "none"] {
        let desk = own_terrain(theme);
        let sketch = Desk::new().with("b.txt", "......\n@.....\n#=H.%%").level("b.txt").tiles;
        let (tiles, picture) = (desk.level("b.tmx").tiles, desk.rendered("b.tmx"));
        for (cell, x) in tiles.cells_in(tiles.bounds()).skip(12).zip((0..).step_by(16)) {
            assert_eq!(
                (tiles.get(cell).shape, tiles.get(cell).water),
                (sketch.get(cell).shape, x == 48)
            );
            let source = if x == 80 { 79 } else { x };
            assert_eq!(picture[(x + 1, 44)], marked(source, 0), "{theme} at {x}");
        }
    }
}

#[test]
fn the_theme_none_adds_nothing_to_a_map_and_shows_a_sketchs_ground() {
    let desk = own_terrain("none").with("b.txt", "theme = 'none'\n---\n@.....\n######");
    let picture = desk.rendered("b.tmx");
    let mut air = picture.enumerate_pixels().filter(|&(x, y, _)| y < 32 && x >= 24);
    assert!(air.all(|(.., pixel)| pixel.0 == SKY));
    desk.edit("b.tmx", "<layer ", "<layer visible='0' ");
    assert_eq!(desk.rendered("b.tmx")[(20, 34)].0, SKY);
    let picture = desk.rendered("b.txt");
    assert_ne!(picture[(72, 24)], picture[(72, 8)]);
}

#[test]
fn props_can_be_turned_off_by_a_level_or_by_a_theme() {
    let field = format!("{}@{}\n{}", "\n.".repeat(9), ".".repeat(39), "#".repeat(41));
    let desk = (Desk::new().keeping("themes/plain.toml", "base = 'meadow'\nprops = false"))
        .with("with.txt", &format!("---{field}"))
        .with("off.txt", &format!("props = false\n---{field}"))
        .with("plain.txt", &format!("theme = 'plain'\n---{field}"));
    let [with, off, plain] = ["with.txt", "off.txt", "plain.txt"].map(|it| desk.rendered(it));
    assert!(with != off && off == plain);
    assert_eq!(desk.level("with.txt").hash(), desk.level("plain.txt").hash());
}

#[test]
fn ground_takes_each_edge_corner_and_slope_from_its_place_in_a_template() {
    let rows = "theme = 'dusk'\n---\n@.......\n........\n../##...\n.#####..\n.#####..\n........";
    let desk = Desk::new().with("b.txt", rows).painting("sheets/dusk_ground.png", 80, 48);
    let picture = desk.keeping("themes/dusk.toml", "shade = 0").rendered("b.txt");
    // A quarter of a cell of the level, and the tile of the template that it is from.
    for (quarter, tile) in [
        ((2, 6), [0, 0]),
        ((7, 4), [1, 0]),
        ((9, 4), [2, 0]),
        ((11, 9), [2, 2]),
        ((6, 9), [1, 2]),
        ((2, 7), [0, 1]),
        ((6, 7), [1, 1]),
        ((5, 5), [3, 0]),
        ((9, 6), [3, 2]),
        ((4, 6), [4, 2]),
    ] {
        assert_eq!(picture[(quarter.0 * 8 + 4, quarter.1 * 8 + 4)].0[..2], tile, "{quarter:?}");
    }
}

#[test]
fn any_other_picture_is_a_pattern_for_the_ground_of_a_theme_of_ours() {
    let desk = Desk::new().with("b.txt", "props = false\ntheme = 'tomb'\n---\n@..../\n######");
    let picture = desk.painting("sheets/Tomb Ground.png", 32, 16).rendered("b.txt");
    assert_eq!([40, 56].map(|x| picture[(x, 24)]), [8, 24].map(|x| marked(x, 0)));
    assert!(picture[(94, 14)] == marked(30, 0) && picture[(81, 1)] != marked(17, 0));
}

#[test]
fn a_layer_of_ones_own_is_drawn_at_its_height_over_the_ground() {
    let theme = "sky = '#010203'\nlayers = [{ sheet = 'hills', height = 32, parallax = 0 }]";
    let desk =
        Desk::new().keeping("themes/dusk.toml", theme).painting("sheets/dusk_hills.png", 16, 16);
    let picture =
        desk.with("b.txt", "theme = 'dusk'\n---\n....\n....\n@...\n####").rendered("b.txt");
    let rows = BTreeSet::from_iter((0..48).filter(|&y| picture[(48, y)].0 != SKY));
    assert_eq!(rows, (16..32).collect());
}

#[test]
fn check_reports_what_a_levels_look_and_sound_lack() {
    let jump = ours("sounds/jump.ogg");
    for (header, file, bytes, told) in [
        ("theme = 'dusc'", "themes/dusk.toml", &b""[..], "b.txt:1: `theme` must be one of"),
        (
            "theme = 'dusk'",
            "themes/dusk.toml",
            b"\nfog = 1",
            "themes/dusk.toml:2: unknown key `fog`",
        ),
        (
            "",
            "themes/meadow.toml",
            b"props = [{ sheet = 'trees', tag = 'elm' }]",
            "unknown tag `elm`",
        ),
        (
            "music = 'walts'",
            "music/waltz.ogg",
            &jump,
            "b.txt:1: there is no tune `walts`; did you mean `waltz`?",
        ),
        ("music = 'waltz'", "music/waltz.ogg", b"junk", "music/waltz.ogg:1: "),
        ("", "music/Medow.ogg", &jump, "did you mean `meadow.ogg`?"),
        ("", "music/meadow.m4a", b"", "export it as `meadow.ogg`"),
        ("", "sounds/Jump.wav", b"junk", "sounds/Jump.wav:1: "),
        (
            "",
            "sounds/jmup.ogg",
            &jump,
            "sounds/jmup.ogg:1: it is not used: unknown effect `jmup`; did you mean `jump`?",
        ),
        ("", "sounds/jump.m4a", b"", "export it as `jump.wav`"),
    ] {
        let desk =
            Desk::new().keeping(file, bytes).with("b.txt", &format!("{header}\n---\n@.D\n###"));
        let said = desk.refused("check b.txt").replace('\\', "/");
        assert!(said.contains(told) && said.ends_with("1 problem.\n"), "{said}");
    }
    for (name, meant) in [("dusk_gruond", "ground"), ("Ground", "ground"), ("hills", "hills")] {
        let desk = Desk::new().keeping("themes/dusk.toml", "base = 'meadow'");
        let desk = desk.painting(&format!("sheets/{name}.png"), 80, 48);
        let said = desk.with("b.txt", "theme = 'dusk'\n---\n@.D\n###").refused("check b.txt");
        assert!(said.contains(&format!("did you mean `dusk_{meant}.png`?")), "{said}");
    }
}

#[test]
fn a_tune_with_a_name_of_its_own_is_not_taken_for_a_slip_of_the_themes() {
    let desk = Desk::new().keeping("music/wave.ogg", "").keeping("music/cave2.ogg", "");
    desk.with("b.txt", "theme = 'cave'\n---\n@.D\n###").ok("check b.txt");
}

#[test]
fn a_theme_and_a_tune_of_ones_own_last_through_every_kind_of_level_file() {
    let desk = (Desk::new()
        .keeping("themes/dusk.toml", "base = 'meadow'")
        .keeping("music/w.ogg", ours("sounds/win.ogg")))
    .with("b.txt", "theme = 'dusk'\nmusic = 'w'\nprops = false\n---\n@.D\n###");
    for file in ["b.tmx", "b.ldtk"] {
        desk.ok(&format!("convert b.txt -o {file}"));
        desk.ok(&format!("check {file}"));
        assert_eq!(desk.level(file).about, desk.level("b.txt").about);
    }
    let shared = desk.hbf("share b.txt");
    assert!(shared.err.contains("holds no art or sound"), "{}", shared.err);
    assert_eq!(hbf::level::Level::from_code(&shared.out).unwrap().about.theme, "meadow");
    desk.edit(
        "b.tmx",
        r#"name="music" value="w""#,
        r#"name="music" type="file" value="music/w.ogg""#,
    );
    assert_eq!(desk.level("b.tmx").about.music.replace('\\', "/"), "music/w.ogg");
}

#[test]
fn a_skin_is_any_sheet_of_the_authors_and_check_says_what_it_lacks() {
    let sketch = |skin| {
        format!(
            "[legend]\nm = {{ kind = 'mummy', skin = '{skin}' }}\n---\n..........\n@.......mD\n##########"
        )
    };
    let desk = Desk::new().painting("sheets/Big Rat.png", 8, 8).with("b.txt", &sketch("big_rat"));
    desk.ok("check b.txt");
    assert_eq!(desk.rendered("b.txt").pixels().filter(|it| **it == marked(0, 0)).count(), 64);
    for (skin, told) in [
        ("big_rot", "no such sheet; did you mean `Big Rat`?"),
        ("unicorn", "no such sheet; add `sheets/unicorn.png`"),
        ("fish", "that sheet lacks the tags"),
    ] {
        fs::write(desk.at("b.txt"), sketch(skin)).unwrap();
        let said = desk.refused("check b.txt");
        assert!(said.starts_with("b.txt:5: the mummy") && said.contains(told), "{said}");
    }
}

#[test]
fn a_copy_of_one_of_our_sheets_is_a_skin_with_its_own_picture() {
    let size = image::load_from_memory(&ours("sheets/mummy.png")).unwrap();
    let desk = (Desk::new().keeping("sheets/king.json", ours("sheets/mummy.json")))
        .painting("sheets/king.png", size.width(), size.height())
        .with("b.txt", "[legend]\nm = { kind = 'mummy', skin = 'king' }\n---\n.....\n@..mD\n#####");
    let is_painted = |it: &&Rgba<u8>| it[0] < 16 && it[1] < 16 && matches!(it[2], 200 | 201);
    assert!(desk.rendered("b.txt").pixels().filter(is_painted).count() > 100);
}
