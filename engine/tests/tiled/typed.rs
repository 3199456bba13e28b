//! Objects as a game's own types.

use bb_engine::draw::Colour;
use bb_engine::files::FileError;
use serde::Deserialize;

use crate::scene::{MAP, assert_fault, load, objects, properties, with};

#[derive(Debug, PartialEq, Deserialize)]
enum Mood {
    Calm,
    VeryCross,
}

#[derive(Debug, PartialEq, Deserialize)]
enum Thing {
    GoldCoin,
    Bat { speed: f32, wings: u8 },
    Troll { mood: Mood, hit_points: u8, sleeps: Option<bool>, hue: Option<Colour> },
}

fn read(body: &str) -> Result<Vec<Thing>, FileError> {
    let map = load(&with(&objects(body)));
    Ok(map.objects_as()?.into_iter().map(|(thing, _)| thing).collect())
}

/// The troll is on line 4, and its properties on the lines after.
fn troll(given: &[(&str, &str, &str)]) -> Result<Vec<Thing>, FileError> {
    let each = given.iter().map(|(name, kind, value)| {
        format!("\n<property name=\"{name}\" type=\"{kind}\" value=\"{value}\"/>")
    });
    let all = properties(&String::from_iter(each));
    read(&format!(r#"<object id="1" type="troll" x="0" y="0">{all}</object>"#))
}

#[test]
fn a_class_picks_the_variant_and_scenery_and_terrain_are_left_out() {
    let things = read(
        r#"<object id="1" type="gold coin" x="0" y="0"/><object id="2" x="0" y="0"/>
        <object id="3" type="solid" x="0" y="0" width="16" height="16"/>
        <object id="5" type="Wall" x="0" y="0" width="16" height="16"/><object id="4" gid="6" x="0" y="16"/>"#,
    );
    assert_eq!(things.unwrap(), [Thing::GoldCoin, Thing::Bat { speed: 1.0, wings: 2 }]);
}

#[test]
fn properties_are_read_however_they_were_typed() {
    let hue = Some(Colour::hex(0x102030));
    let wanted = [Thing::Troll { mood: Mood::VeryCross, hit_points: 3, sleeps: Some(true), hue }];
    for [mood, points, sleeps] in [
        [("mood", "string", "VeryCross"), ("hit_points", "int", "3"), ("sleeps", "bool", "true")],
        [
            ("Mood", "string", "very cross"),
            ("Hit Points", "string", " 3"),
            ("sleeps", "string", "Yes"),
        ],
        [("MOOD", "int", "1"), ("hitPoints", "float", "3.0"), ("sleeps", "int", "1")],
    ] {
        let given =
            [mood, points, sleeps, ("hue", "color", "#ff102030"), ("note", "string", "big")];
        assert_eq!(troll(&given).unwrap(), wanted);
    }
}

#[test]
fn each_fault_has_its_line_and_its_cause() {
    let (calm, three) = (("mood", "string", "calm"), ("hit_points", "int", "3"));
    for (given, line, words) in [
        (&[calm][..], 4, "needs the property `hit_points`"),
        (&[calm, ("hit_points", "int", "300")], 6, "`hit_points`: invalid value: integer `300`"),
        (&[calm, ("hit_points", "float", "2.5")], 6, "`hit_points`: invalid type"),
        (&[("mood", "string", "clam"), three], 5, "did you mean `Calm`?"),
        (&[calm, three, ("sleps", "bool", "true")], 7, "did you mean `sleeps`?"),
    ] {
        assert_fault(&troll(given).unwrap_err(), MAP, line, words);
    }
    let fault = read(r#"<object id="1" type="trol" x="0" y="0"/>"#).unwrap_err();
    assert_fault(&fault, MAP, 4, "unknown class `trol`; did you mean `Troll`?");
}
