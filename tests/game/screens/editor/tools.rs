//! Painting, selecting, and the level's size.

use super::*;

#[test]
fn the_brush_the_line_and_the_rectangle_paint_and_each_stroke_is_one_step_to_undo() {
    let mut author = Author::of(ROOM);
    author.drag(&[(1, 0), (4, 0), (4, 1)]).has(".####... ....#... ........ @......d ########");
    author.control(Key::Z).has(EMPTY).keys(&[Key::L, Key::Digit2]);
    author.drag(&[(1, 2), (7, 2), (3, 0)]).has("...=.... ..=..... .=...... @......d ########");
    // Ground goes round the hero.
    author.control(Key::Z).keys(&[Key::R, Key::Digit1]).drag(&[(2, 2), (5, 0), (0, 3)]);
    author.has("........ ........ ###..... @##....d ########");
    author
        .control(Key::Z)
        .has(EMPTY)
        .control(Key::Y)
        .has("........ ........ ###..... @##....d ########");
}

#[test]
fn water_finds_its_level_behind_a_ladder_and_the_eraser_takes_one_layer_at_a_time() {
    let mut author = Author::of("@.......\n#..H.#..\n#..H.#.D\n########");
    author.press("water").press("fill").drag(&[(1, 1)]).has("@....... #~~h~#.. #~~h~#.d ########");
    author
        .drag_with(Mouse::Right, &[(3, 1), (4, 1), (3, 1)])
        .has("@....... #~~~.#.. #~~h~#.d ########");
    // Begun on a thing it spares the ground, and it never takes the hero.
    author.key(Key::E).drag(&[(7, 2), (7, 3), (0, 0)]).has("@....... #~~~.#.. #~~h~#.. ########");
    author
        .key(Key::R)
        .drag_with(Mouse::Right, &[(0, 0), (3, 2)])
        .has("@....... .....#.. ....~#.. ########");
}

#[test]
fn a_slope_leans_into_its_corner_and_the_picker_takes_it_as_it_lies() {
    let mut author = Author::of("........\n@..#...D\n########");
    author.take("slope").drag(&[(2, 1)]).drag(&[(4, 1)]).has(r"........ @./#\..d ########");
    author.keys(&[Key::Digit1, Key::I]).drag(&[(4, 1)]).drag(&[(6, 0)]).key(Key::F).drag(&[(1, 0)]);
    author.has(r"./....\. @./#\..d ########");
}

#[test]
fn a_selection_is_moved_flipped_copied_pasted_and_deleted_with_its_things() {
    let mut author = Author::of("$.......\n#/......\n........\n@......D\n########");
    author.key(Key::V).drag(&[(1, 1), (0, 0)]).shot("selection").drag(&[(1, 1), (4, 1), (3, 2)]);
    author.has("........ ..g..... ..#/.... @......d ########").press("flip");
    author.has(r"........ ...g.... ..\#.... @......d ########").key(Key::Up).press("copy");
    author
        .point((5, 1))
        .shot("paste")
        .drag(&[(5, 1)])
        .has(r"...g.... ..\#..g. .....\#. @......d ########");
    author
        .key(Key::Escape)
        .control(Key::A)
        .key(Key::Delete)
        .has("........ ........ ........ @....... ........");
}

#[test]
fn escape_takes_back_the_stroke_in_hand() {
    let mut author = Author::of(ROOM);
    author.point((2, 1)).down(Mouse::Left);
    author.point((5, 1)).key(Key::Escape).up(Mouse::Left);
    assert_eq!(author.has(EMPTY).editor().revision(), 0);
}

#[test]
fn a_level_grows_and_shrinks_at_any_edge_and_stays_where_it_is_on_the_screen() {
    let mut author = Author::of(ROOM);
    let (hero, left) = (author.pixel((0, 3)), author.pixel((-1, 2)));
    author.slide(Mouse::Left, &[left, left - ivec2(16, 0)]);
    author.has("......... ......... ......... .@......d #########");
    assert_eq!(author.pixel((1, 3)), hero);
    let right = author.pixel((9, 2));
    let top = author.slide(Mouse::Left, &[right, right - ivec2(16, 0)]).pixel((4, -1));
    author
        .slide(Mouse::Left, &[top, top + ivec2(0, 16)])
        .has("........ ........ .@...... ########");
    let bottom = author.pixel((4, 4));
    assert_eq!(author.slide(Mouse::Left, &[bottom]).rows()[3..], ["########"; 9]);
    (0..4).fold(&mut author, |author, _| author.control(Key::Z)).has(EMPTY);
}

#[test]
fn zooming_holds_the_cell_under_the_pointer_and_a_stroke_takes_the_view_along() {
    let mut author = Author::of(&format!("@{}", format!("\n{}", "#".repeat(200)).repeat(40)));
    author.down(Key::S).wait(30).up(Key::S);
    let at = author.point((12, 10)).pixel((12, 10));
    assert!((author.key(Key::Equal).pixel((12, 10)) - at).abs().max_element() <= 1);
    assert_eq!(author.pixel((13, 10)).x - author.pixel((12, 10)).x, 32);
    author.key(Key::Minus).point((12, 10)).down(Mouse::Right);
    author.frame(&[DeviceEvent::Pointer(ivec2(470, at.y))]).wait(100).up(Mouse::Right);
    assert!(author.rows()[10].contains(&".".repeat(50)), "{}", author.rows()[10]);
}

#[test]
fn a_shortcut_goes_by_the_mark_on_its_key() {
    let mut author = Author::of(ROOM);
    author.frame(&[DeviceEvent::KeyLabel(Key::W, 'Z'), DeviceEvent::KeyLabel(Key::Y, 'Н')]);
    author.drag(&[(1, 0)]).control(Key::W).has(EMPTY);
    assert_eq!(author.control(Key::Y).rows()[0], ".#......");
}
