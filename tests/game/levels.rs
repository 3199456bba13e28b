//! Reading sketches and Tiled maps.

use std::sync::Arc;

use bb_engine::files::Memory;
use bb_engine::prelude::*;
use hbf::level::Level;

use crate::scene::*;

const CLEAN: &str =
    "name = \"Up\"\n[legend]\nm = { kind = \"mummy\", speed = 3 }\n---\n......\n.@.m.D\n######\n";

fn load(name: &str, bytes: impl Into<Vec<u8>>) -> Result<Level, String> {
    Level::load(Arc::new(Memory::default().with(name, bytes)), name.as_ref())
        .map_err(|error| error.to_string())
}

/// A map of 4 x 2 empty tiles with these objects, one a line from line 3 on.
fn map(objects: &[&str]) -> Result<Level, String> {
    let start = r#"<map version="1.10" orientation="orthogonal" width="4" height="2" tilewidth="16" tileheight="16">"#;
    load(
        "a.tmx",
        format!("{start}\n<objectgroup id=\"1\">\n{}\n</objectgroup></map>", objects.join("\n")),
    )
}

const HERO: &str = r#"<object id="1" type="hero" x="8" y="32"><point/></object>"#;

#[test]
fn a_sketch_plays_the_same_however_it_was_saved_or_typed() {
    let clean = load("a.txt", CLEAN).unwrap().hash();
    let windows = format!("\u{feff}{}\r\n\r\n", CLEAN.replace('\n', "\r\n"));
    let utf16: Vec<u8> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let variants = [
        windows.into_bytes(),
        utf16,
        CLEAN.replace('\n', "\r").into(),
        CLEAN.replace('\n', "  \t\n").into(),
        CLEAN.replace("---\n", "---\n\n").into(),
        CLEAN.replace("......", "      ").into(),
        CLEAN.trim_end().into(),
        format!("---\n{CLEAN}").into(),
        CLEAN
            .replace("name", "Name")
            .replace("legend", "Legend")
            .replace("mummy", " Mummy")
            .replace("speed = 3", "Speed = \"3.0\"")
            .into(),
    ];
    for (number, variant) in variants.into_iter().enumerate() {
        assert_eq!(load("A.TXT", variant).unwrap().hash(), clean, "variant {number}");
    }
    assert_ne!(load("a.txt", CLEAN.replace("speed = 3", "speed = 4")).unwrap().hash(), clean);
}

#[test]
fn a_fault_in_a_sketch_is_given_with_its_line_and_cause() {
    for (text, message) in [
        ("", "a.txt:1: the sketch is empty"),
        ("name = 'x'\n---\n\n", "a.txt:2: the sketch is empty"),
        ("..\n##", "a.txt:1: the level has no hero"),
        ("@.\n.@", "a.txt:2: this is a second hero, after the one on line 1"),
        ("name = 'x'\n---\n@\n#?", "a.txt:4: unknown character `?` in column 2"),
        ("@\n#\t#", "a.txt:2: there is a tab in column 2"),
        ("name = \"x\"\n@", "a.txt:1: this looks like a header"),
        ("\nname = x\n---\n@", "a.txt:2: the header is not valid TOML"),
        ("name = “Up we go”\n---\n@", "a.txt:1: `“` in column 8 is a curly (smart) quote"),
        ("\nname = \"Up”\n---\n@", "a.txt:2: `”` in column 11 is a curly (smart) quote"),
        ("[legend]\nm = ‘mummy’\nb = ‘bat’\n---\n@", "a.txt:2: `‘` in column 5 is a curly"),
        ("[legend]\n“-” = 'bat'\n---\n@", "a.txt:2: `“` in column 1 is a curly"),
        ("name =\u{a0}'x'\n---\n@", "a.txt:1: `\u{a0}` in column 7 is a special space"),
        ("[legend]\np = { path = [[–4, 0]] }\n---\n@", "a.txt:2: `–` in column 16 is a long dash"),
        ("name = \"Ada’s\" hill\n---\n@", "a.txt:1: the header is not valid TOML"),
        ("nmae = 'x'\n---\n@", "a.txt:1: unknown property `nmae`; did you mean `name`?"),
        ("theme = 'moon'\n---\n@", "a.txt:1: `theme` must be one of meadow"),
        ("m = 'mummy'\n---\n@", "a.txt:1: a character's meaning goes under"),
        (
            "[legend]\ntheme = 'meadow'\n---\n@",
            "a.txt:2: `theme` is not one character; move this line above",
        ),
        ("[legend]\n\nm = 'mumy'\n---\n@", "a.txt:3: unknown kind `mumy`; did you mean `mummy`?"),
        ("[legend]\nm = { speed = 3 }\n---\n@", "a.txt:2: give a kind in quotes"),
        (
            "[legend.m]\nkind = 'mummy'\nsped = 3\n---\n@",
            "a.txt:3: unknown property `sped`; did you mean `speed`?",
        ),
        (
            "[legend]\nm = { kind = 'mummy', speed = 99 }\n---\n@",
            "a.txt:2: `speed` must be a number from 0.5 to 9, not 99",
        ),
        (
            "[legend]\nm = { kind = 'mummy', speed = nan }\n---\n@",
            "a.txt:2: `speed` must be a number from 0.5 to 9, not NaN",
        ),
        (
            "[legend]\nm = { kind = 'mummy', jumps = 2 }\n---\n@",
            "a.txt:2: `jumps` must be true or false, not 2",
        ),
    ] {
        let error = level(text).err().unwrap_or_default();
        assert!(error.starts_with(message), "{text:?} gave {error}");
    }
}

#[test]
fn a_sketch_over_the_limits_is_refused() {
    let huge = format!("@{}{}#", ".".repeat(5000), "\n".repeat(5000));
    assert!(level(&huge).err().unwrap().contains("limit of 16000000 cells"));
    assert!(
        level(&format!("@{}", "k".repeat(200_000)))
            .err()
            .unwrap()
            .contains("limit of 200000 things")
    );
}

#[test]
fn a_route_has_points_up_to_the_limit_and_no_further() {
    let in_sketch = |points: usize| {
        let offsets = String::from_iter((1..points).map(|at| format!("[{at}, 0], ")));
        load(
            "a.txt",
            sketch(&format!("p = {{ kind = 'platform', path = [{offsets}] }}"), &["@..p"]),
        )
    };
    let in_map = |points: usize| {
        let line = String::from_iter((0..points).map(|at| format!("{at},0 ")));
        map(&[HERO, &format!("<object type='platform'><polyline points='{line}'/></object>")])
    };
    for read in [in_sketch, in_map] {
        assert_eq!(read(256).err(), None);
        assert!(read(257).err().unwrap().contains("`path` is over the limit of 256 points"));
    }
}

#[test]
fn a_header_of_a_great_many_faults_is_refused_at_the_first() {
    let keys = String::from_iter((0..50_000).map(|number| format!("key{number} = 1\n")));
    let text = format!("{}{keys}---\n@", "\n".repeat(1_000_000));
    assert!(level(&text).err().unwrap().starts_with("a.txt:1000001: unknown property `key0`"));
}

#[test]
fn the_faults_of_a_tile_are_not_worked_out_again_for_each_use_of_it() {
    let faults =
        String::from_iter((0..300).map(|number| format!("<property name='p{number}' value='1'/>")));
    let tileset = format!(
        "<tileset firstgid='1' tilewidth='16' tileheight='16'><image source='a.png'/>\
         <tile id='0' type='gem'><properties>{faults}</properties></tile></tileset>"
    );
    let allocations = |layer: String| {
        let text = format!(
            "<map width='20' height='1' tilewidth='16' tileheight='16'>{tileset}{layer}</map>"
        );
        let image = include_bytes!("../../maps/tilesets/terrain.png");
        let files = Arc::new(Memory::default().with("a.tmx", text).with("a.png", image));
        let refuse = || {
            assert!(
                Level::load(files, "a.tmx".as_ref())
                    .is_err_and(|fault| fault.cause.contains("`p0`"))
            )
        };
        allocation_counter::measure(refuse).count_total
    };
    let objects = |uses| format!("<objectgroup>{}</objectgroup>", "<object gid='1'/>".repeat(uses));
    let cells = |uses| {
        format!(
            "<layer width='{uses}' height='1'><data encoding='csv'>{}</data></layer>",
            "1,".repeat(uses)
        )
    };
    for layer in [objects, cells] {
        assert!(allocations(layer(20)) < 2 * allocations(layer(1)));
    }
}

#[test]
fn a_thing_stands_centred_on_the_bottom_of_its_cell_and_a_zone_fills_it() {
    let scene = scene("g = 'gravity'", &["...", ".@g", "###"]);
    assert_eq!(scene.hero().rect(), Rect::new(19, 18, 10, 14));
    assert_eq!(scene.the("gravity").rect(), Rect::new(32, 16, 16, 16));
}

#[test]
fn a_thing_with_water_beside_it_is_in_water() {
    let tiles = level("@~kkk#k.~/~\n").unwrap().tiles;
    let wet: String = tiles
        .cells_in(tiles.bounds())
        .map(|cell| if tiles.get(cell).water { '~' } else { '.' })
        .collect();
    assert_eq!(wet, "~~~~~...~~~");
}

#[test]
fn the_legend_can_override_characters_and_turn_terrain() {
    let tiles =
        level(&sketch("'#' = 'Water'\n'-' = { kind = 'one way', gravity = 'up' }", &["@.-.#"]))
            .unwrap()
            .tiles;
    assert_eq!(
        [2, 4].map(|col| tiles.get(Cell { col, row: 0 })),
        [Tile::of(Shape::OneWay(Dir::Down)), Tile::WATER]
    );
}

#[test]
fn a_map_places_things_by_class_and_turns_them_with_their_objects() {
    let spike =
        r#"<object id="2" class="Spike" x="48" y="16" width="16" height="16" rotation="180"/>"#;
    let zone = r#"<object id="3" type="gravity" x="0" y="0" width="32" height="16"><properties><property name="Direction" value="Left"/></properties></object>"#;
    let note = r#"<object id="4" name="a note" x="0" y="0" width="9" height="9"/>"#;
    let level = map(&[zone, spike, note, HERO]).unwrap();
    assert_eq!(level.hash(), map(&[HERO, spike, zone]).unwrap().hash());
    let world = level.world(0);
    let placed: Vec<_> = world.sprites().map(|(_, s)| (s.kind(), s.rect(), s.gravity())).collect();
    let expected = [
        ("hero", Rect::new(3, 18, 10, 14), Gravity::Down),
        ("gravity", Rect::new(0, 0, 32, 16), Gravity::Left),
        ("spike", Rect::new(33, 0, 14, 7), Gravity::Up),
    ];
    assert_eq!(placed, expected);
}

#[test]
fn a_fault_in_a_map_is_given_with_its_line_and_cause() {
    let fast = "<object id=\"2\" type=\"mummy\" x=\"0\" y=\"0\"><properties>\n<property name=\"speed\" value=\"fast\"/></properties></object>";
    for (objects, message) in [
        (&[][..], "a.tmx:1: the level has no hero"),
        (
            &[HERO, r#"<object id="2" type="dor" x="0" y="0"/>"#],
            "a.tmx:4: unknown kind `dor`; did you mean `door`?",
        ),
        (&[HERO, fast], "a.tmx:5: `speed` must be a number from 0.5 to 9, not `fast`"),
    ] {
        let error = map(objects).err().unwrap_or_default();
        assert!(error.starts_with(message), "{error}");
    }
}
