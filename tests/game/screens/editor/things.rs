//! Things: placing, turning, stretching, forms, paths and links.

use hbf::registry;
use hbf::rules::{Thing, Value};

use super::*;

fn value(thing: &Thing, name: &str) -> Option<Value> {
    thing.values().iter().find(|value| value.0 == name).map(|value| value.1.clone())
}

#[test]
fn every_kind_of_the_registry_is_in_the_palette_and_has_a_form() {
    let mut author = Author::of(ROOM);
    author.key(Key::C).shot("palette").key(Key::Escape);
    for kind in registry::placeable() {
        author.take(&kind.name.replace('_', " ")).drag(&[(3, 1)]).key(Key::V).drag(&[(3, 1)]);
        let is_there = |thing: &&Thing| thing.area == Rect::new(48, 16, 16, 16);
        assert!(author.things(kind.name).iter().any(is_there), "{}", kind.name);
        // An open form keeps Delete from the thing that is selected.
        let placed = author.editor().revision();
        let now = author.keys(&[Key::Enter, Key::Delete]).editor().revision();
        assert_eq!(now, placed, "{} has no form", kind.name);
        author.key(Key::Escape).control(Key::Z).has(EMPTY);
    }
}

#[test]
fn the_brush_moves_what_it_is_put_on_and_a_thing_dropped_on_the_ground_stands_on_it() {
    let mut author = Author::of(ROOM);
    author.drag(&[(7, 3), (5, 1)]).drag(&[(0, 3), (1, 3)]).press("spring").drag(&[(3, 4)]);
    author.has("........ .....d.. ........ .@.s.... ########");
}

#[test]
fn a_spike_takes_to_a_ceiling_and_a_thing_is_flipped_and_turned() {
    let mut author = Author::of("########\n........\n........\n@......D\n########");
    author.press("spike").drag(&[(1, 1)]).drag(&[(2, 3)]).press("mummy").drag(&[(4, 2)]);
    let downs = Vec::from_iter(author.things("spike").iter().map(|spike| spike.sprite().down()));
    assert_eq!(downs, [Dir::Up, Dir::Down]);
    let way = |author: &Author| author.things("mummy")[0].sprite();
    assert_eq!(way(author.press("flip")).ahead(), Dir::Left);
    let turned = way(author.key(Key::T));
    assert_eq!((turned.down(), turned.ahead()), (Dir::Left, Dir::Up));
}

#[test]
fn a_zone_is_stretched_as_it_is_drawn_and_later_by_its_handles() {
    let mut author = Author::of(ROOM);
    author.take("gravity").drag(&[(2, 0), (3, 1)]).shot("zone").drag(&[(4, 1), (6, 1)]);
    author.has("..gggg.. ..gggg.. ........ @......d ########");
    assert_eq!(author.things("gravity").len(), 1);
    assert_eq!(
        value(author.key(Key::T).things("gravity")[0], "direction"),
        Some(Value::Choice("right"))
    );
    author.control(Key::Z).press("platform").drag(&[(1, 2), (5, 3)]);
    assert_eq!(author.things("platform")[0].sprite().rect(), Rect::new(16, 32, 80, 8));
}

#[test]
fn a_form_steps_and_takes_typed_values_for_all_that_is_selected_and_refuses_a_bad_one() {
    let mut author = Author::of("[legend]\nm = 'mummy'\n---\n........\n@..m.m.D\n########");
    let speeds = |author: &Author| {
        Vec::from_iter(author.things("mummy").iter().map(|it| value(it, "speed")))
    };
    author.key(Key::V).drag(&[(2, 0), (6, 1)]).press("edit").keys(&[Key::Left; 3]).shot("form");
    assert_eq!(speeds(&author), [Some(Value::Number(3.0)), Some(Value::Number(3.0))]);
    author
        .key(Key::Enter)
        .write("99")
        .key(Key::Enter)
        .shot("form-refused")
        .keys(&[Key::Backspace; 2]);
    assert_eq!(speeds(&author)[0], Some(Value::Number(3.0)));
    author.write("1.25").keys(&[Key::Enter, Key::Down, Key::Enter, Key::Escape]);
    assert_eq!(speeds(&author)[1], Some(Value::Number(1.25)));
    assert_eq!(value(author.things("mummy")[0], "jumps"), Some(Value::Flag(false)));
    assert_eq!(speeds(author.control(Key::Z).control(Key::Z)), [None, None]);
}

#[test]
fn the_levels_form_changes_its_name_and_theme_and_the_picture_follows() {
    let mut author = Author::of(ROOM);
    let ground = author.pixel((3, 4)).as_uvec2();
    let before = author.look("editor-meadow")[ground.into()];
    author
        .keys(&[Key::U, Key::Enter])
        .write("Sands")
        .keys(&[Key::Enter, Key::Down, Key::Right])
        .shot("level");
    let about = &author.key(Key::Escape).document().about;
    assert!(about.name == "Sands" && about.theme == "tomb", "{about:?}");
    assert!(author.look("editor-tomb")[ground.into()] != before);
    assert_eq!(author.control(Key::Z).look("editor-meadow")[ground.into()], before);
}

#[test]
fn a_path_is_drawn_closed_and_mended_and_goes_with_its_thing() {
    let mut author = Author::of(ROOM);
    let path = |author: &Author| {
        let path = author.things("platform")[0].paths().next()?;
        let cells = path.points().iter().map(|point| (point.as_ivec2() / 16).into());
        Some((Vec::<(i32, i32)>::from_iter(cells), path.end()))
    };
    author
        .press("platform")
        .drag(&[(2, 2)])
        .press("path")
        .drag(&[(5, 2)])
        .drag(&[(6, 1), (5, 0)])
        .drag(&[(2, 2)]);
    assert_eq!(
        path(author.shot("path")),
        Some((vec![(2, 2), (5, 2), (5, 0), (2, 2)], PathEnd::Loop))
    );
    author.drag(&[(5, 2)]).press("done").drag(&[(2, 2), (3, 2)]);
    assert_eq!(path(&author), Some((vec![(3, 2), (6, 0)], PathEnd::TurnBack)));
    assert_eq!(path(author.key(Key::N).drag(&[(6, 0)])), None);
}

#[test]
fn a_drag_links_a_lever_to_a_gate_and_then_turns_the_link_over_and_takes_it_away() {
    let mut author = Author::of(ROOM);
    author.take("lever").drag(&[(2, 3)]).take("gate").drag(&[(5, 0), (5, 3)]).key(Key::K);
    let ends = |author: &Author| {
        [("lever", "sends"), ("gate", "needs")]
            .map(|(kind, name)| value(author.things(kind)[0], name))
    };
    let text = |text: &str| Some(Value::Text(text.into()));
    assert_eq!(
        ends(author.drag(&[(2, 3), (5, 1)]).shot("link")),
        [text("lever_1"), text("lever_1")]
    );
    author
        .key(Key::P)
        .down(Key::Right)
        .until(|player| player.top::<Editor>().is_some())
        .up(Key::Right);
    assert!(author.document().winning_run().is_some());
    assert_eq!(ends(author.drag(&[(5, 1), (2, 3)])), [text("lever_1"), text("not lever_1")]);
    assert_eq!(ends(author.drag(&[(2, 3), (5, 1)])), [None, None]);
    assert_eq!(ends(author.drag(&[(2, 3), (0, 3)])), [None, None], "the hero waits for nothing");
}
