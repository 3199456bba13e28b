//! A level that is written as a map or a sketch plays as it did.

use bb_engine::prelude::*;
use hbf::authoring::{self, Overwrite};
use hbf::level::Level;
use hbf::play::Play;
use hbf::registry;
use hbf::rules::{Allowed, Thing};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use tempfile::TempDir;

use crate::scene::*;

const COLS: usize = 12;
const LETTERS: &str = "abcdeg";

fn value(allowed: Allowed) -> BoxedStrategy<String> {
    match allowed {
        Allowed::Flag => any::<bool>().prop_map(|flag| flag.to_string()).boxed(),
        Allowed::Number(least, most) => (least..=most).prop_map(|n| format!("{n:?}")).boxed(),
        Allowed::Whole(least, most) => (least..=most).prop_map(|n| n.to_string()).boxed(),
        Allowed::Choice(names) => select(names).prop_map(|name| format!("'{name}'")).boxed(),
        Allowed::Text => {
            let pieces =
                ["<b>", "&amp;", "\"", "'", "]]>", "\n---\n", "\t", "\r", " ", "\\", "é", "🫧"];
            vec(select(pieces.to_vec()), 1..6)
                .prop_map(|pieces| serde_json::Value::from(pieces.concat()).to_string())
                .boxed()
        }
        Allowed::Signal => select(&["'east'", "'Big Gate'", "7"]).prop_map(String::from).boxed(),
        Allowed::Needs => select(&["'east'", "'NOT 7,big gate'"]).prop_map(String::from).boxed(),
        Allowed::Sheet => select(&["'mummy'", "'blob.png'"]).prop_map(String::from).boxed(),
        Allowed::Route => {
            let tiles = || select(vec![-3.0, -0.3, 0.0, 0.0, 0.5, 4.0]);
            vec([tiles(), tiles()], 0..4)
                .prop_map(|points: Vec<[f32; 2]>| format!("{points:?}"))
                .boxed()
        }
    }
}

/// The right side of a legend's line: any kind but the hero, with some of its properties.
fn entry() -> impl Strategy<Value = String> {
    select(Vec::from_iter(registry::placeable().skip(1))).prop_flat_map(|kind| {
        let settings = Thing::properties(kind).map(|spec| {
            let setting =
                value(spec.allowed).prop_map(move |value| format!(", {} = {value}", spec.name));
            proptest::option::of(setting)
        });
        Vec::from_iter(settings).prop_map(|settings| {
            format!(
                "{{ kind = '{}'{} }}",
                kind.name,
                String::from_iter(settings.into_iter().flatten())
            )
        })
    })
}

fn any_sketch() -> impl Strategy<Value = String> {
    let cells = format!("..................###~~~=H/\\%|7v{LETTERS}{LETTERS}");
    let grid = vec(select(Vec::from_iter(cells.chars())), COLS * 7);
    (vec(entry(), LETTERS.len()), grid, any::<Index>()).prop_map(|(entries, mut grid, hero)| {
        *hero.get_mut(&mut grid) = '@';
        let mut legend = String::from("'|' = { kind = 'one_way', gravity = 'left' }\n7 = { kind = 'slope', gravity = 'right' }");
        legend.extend(LETTERS.chars().zip(entries).map(|(letter, entry)| format!("\n{letter} = {entry}")));
        let rows = Vec::from_iter(grid.chunks(COLS).map(String::from_iter));
        sketch(&legend, &Vec::from_iter(rows.iter().map(String::as_str)))
    })
}

fn after_a_run(level: &Level) -> impl PartialEq + std::fmt::Debug + use<> {
    let mut play = Play::new(level, 5);
    let moves: [Buttons; 3] = [RIGHT | JUMP, SHOOT.into(), LEFT.into()];
    (0..120).for_each(|tick| play.step(moves[tick / 20 % 3]));
    let values = Vec::from_iter(level.things.iter().map(|thing| thing.values().to_vec()));
    (level.hash(), play.state_hash(), level.about.clone(), values)
}

#[test]
fn any_sketch_plays_the_same_as_a_map_and_as_a_sketch_written_from_that() {
    let folder = TempDir::new().unwrap();
    proptest!(ProptestConfig::with_cases(64), |(text in any_sketch())| {
        let mut level = level(&text);
        prop_assume!(!level.as_ref().is_err_and(|why| why.contains("inside a wall")));
        let expected = after_a_run(level.as_ref().unwrap());
        for name in ["a.tmx", "a.txt"] {
            let file = folder.path().join(name);
            authoring::save(&level.unwrap(), &file, Overwrite::Yes).unwrap();
            level = Ok(Level::open(&file).unwrap());
            prop_assert_eq!(&after_a_run(level.as_ref().unwrap()), &expected, "{}", name);
        }
    });
}

#[test]
fn a_character_that_xml_cannot_hold_does_not_break_the_map() {
    let (folder, level) = (TempDir::new().unwrap(), level("name = \"a\\u0001b\"\n---\n@").unwrap());
    let file = folder.path().join("a.tmx");
    authoring::save(&level, &file, Overwrite::No).unwrap();
    assert_eq!(Level::open(&file).unwrap().about.name, "a\u{fffd}b");
}

#[test]
fn every_spelling_of_gravity_and_facing_is_converted_whatever_the_size_of_the_picture() {
    let (sides, mut legend, mut row) =
        (["down", "up", "left", "right"], String::new(), String::from("@"));
    let pairs = sides.into_iter().chain(["none"]).flat_map(|down| sides.map(|ahead| (down, ahead)));
    for (letter, (down, ahead)) in ('α'..).zip(pairs) {
        legend +=
            &format!("'{letter}' = {{ kind = 'weird', gravity = '{down}', facing = '{ahead}' }}\n");
        row.extend(['.', letter]);
    }
    let desk = crate::command_line::Desk::new().with("b.txt", &sketch(&legend, &[".", &row, "."]));
    let tile = r#"type="weird">"#;
    for overhang in 0..3 {
        desk.ok("project . --force");
        let property = format!(r#"<property name="overhang" type="int" value="{overhang}"/>"#);
        desk.edit(
            "tilesets/things.tsx",
            tile,
            &format!("{tile}<properties>{property}</properties>"),
        );
        desk.ok("convert b.txt -o b.tmx --force");
        assert_eq!(desk.level("b.tmx").hash(), desk.level("b.txt").hash());
    }
}
