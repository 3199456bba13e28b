//! Playtests, the reach of a jump, the checks, the solver and the trap finder.

use hbf::editor::Verdict;

use super::*;

fn problems(author: &mut Author) -> Vec<(Option<(i32, i32)>, String)> {
    let problems = author.reviewed().editor().problems();
    problems.map(|it| (it.cell.map(|cell| (cell.col, cell.row)), it.words.clone())).collect()
}

/// How many pixels of a cell differ between two frames.
fn differing(author: &Author, at: (i32, i32), [a, b]: [&image::RgbaImage; 2]) -> usize {
    let corner = (author.pixel(at) - 8).as_uvec2();
    let pixels = (0..256).map(|n| (corner.x + n % 16, corner.y + n / 16));
    pixels.filter(|&pixel| a[pixel] != b[pixel]).count()
}

/// A level with nothing in it that moves by itself.
fn still(rows: &str) -> Author {
    Author::of(&format!("theme = 'none'\n---\n{rows}"))
}

#[test]
fn one_key_plays_from_the_pointer_and_comes_back_in_a_frame_with_the_trail() {
    let mut author = still(&format!("{}@..........D\n############", "............\n".repeat(2)));
    let before = author.point((3, 1)).look("editor-no-trail");
    author.down(Key::Tab).down(Key::Tab);
    assert_eq!(
        author.top::<Playtest>().unwrap().run().hero() / 16,
        ivec2(3, 1),
        "a key's repeat is no press"
    );
    author.up(Key::Tab).down(Key::Right).wait(40).up(Key::Right).down(Key::Tab);
    assert!(author.top::<Editor>().is_some());
    let after = author.look("editor-trail");
    assert!(
        differing(&author, (5, 2), [&before, &after]) > 0
            && differing(&author, (1, 2), [&before, &after]) == 0
    );
    // A win from there is not one of the level.
    author
        .up(Key::Tab)
        .tap(&[Key::Tab])
        .down(Key::Right)
        .until(|player| player.top::<Editor>().is_some());
    assert!(author.document().run.is_none() && author.editor().revision() == 0);
}

#[test]
fn the_reach_of_a_jump_is_that_of_the_hero_and_follows_the_level() {
    let mut author =
        still(&format!("{}@............D\n##############", "..............\n".repeat(6)));
    let plain = author.point((3, 6)).look("editor-no-reach");
    let reach = author.key(Key::J).look("editor-reach");
    let is_lit = |author: &Author, at, picture| differing(author, at, [&plain, picture]) > 200;
    let lit = [(3, 4), (3, 1), (7, 6), (12, 6)].map(|at| is_lit(&author, at, &reach));
    assert_eq!(lit, [true, false, true, false]);
    let walled = author.drag(&[(5, 0), (5, 6)]).look("editor-reach-walled");
    assert!(!is_lit(&author, (7, 6), &walled));
}

#[test]
fn the_reach_of_a_jump_goes_by_the_gravity_that_gives_its_cell_a_floor() {
    let room = format!("{0}\n{1}#@g.......D#\n{0}", "############", "#..........#\n".repeat(9));
    let cases = [("up", (3, 1), (3, 3), (7, 1)), ("left", (1, 2), (3, 2), (1, 6))];
    for (way, from, over, along) in cases {
        let legend = format!("[legend]\ng = {{ kind = 'gravity', direction = '{way}' }}");
        let mut author = Author::of(&format!("theme = 'none'\n{legend}\n---\n{room}"));
        let plain = author.point(from).look("editor-no-reach");
        let reach = author.key(Key::J).look(&format!("editor-reach-{way}"));
        let lit = [over, along, (9, 8)].map(|at| differing(&author, at, [&plain, &reach]) > 200);
        assert_eq!(lit, [true, true, false], "{way}");
    }
}

#[test]
fn a_lever_and_a_gate_that_are_not_joined_are_told_of_the_link_tool() {
    let mut author = Author::of(ROOM);
    author.take("lever").drag(&[(2, 3)]).take("gate").drag(&[(5, 3)]);
    let words = Vec::from_iter(problems(&mut author).into_iter().map(|it| it.1));
    assert_eq!(words.iter().filter(|it| it.contains("; choose Link,")).count(), 2, "{words:?}");
}

#[test]
fn each_problem_is_marked_at_its_cell_as_the_author_works() {
    let mut author = Author::of(ROOM);
    assert_eq!(problems(&mut author), []);
    author.take("fish").drag(&[(3, 1)]).drag_with(Mouse::Right, &[(7, 3)]);
    let expected = [
        (Some((3, 1)), "The fish is out of water; paint water behind it, or move it.".into()),
        (None, "There is no way to finish the level; add a door or a princess.".into()),
    ];
    assert_eq!(problems(&mut author), expected);
    author.point((3, 1)).shot("problem").key(Key::M).shot("problems").key(Key::Escape);
}

#[test]
fn a_hero_who_has_been_dragged_into_a_wall_is_a_problem_and_is_not_played() {
    let mut author = Author::of(&format!("@.....D\n{}", "#######\n".repeat(7)));
    author.drag(&[(0, 0), (3, 4)]);
    let buried = problems(&mut author);
    assert!(
        buried[0].0 == Some((3, 4)) && buried[0].1.starts_with("The hero is inside a wall"),
        "{buried:?}"
    );
    assert!(author.shot("buried").key(Key::P).top::<Editor>().is_some());
}

#[test]
fn the_solver_follows_each_edit_and_the_trap_finder_marks_a_pit() {
    let mut author = Author::of(&format!(
        "{}@.........D\n{}",
        "...........\n".repeat(3),
        "###########\n".repeat(7)
    ));
    assert_eq!(problems(author.key(Key::O)), []);
    assert!(matches!(author.shot("route").editor().verdict(), Verdict::Won(_)));
    let pit = problems(author.drag_with(Mouse::Right, &[(5, 4), (5, 9), (6, 9), (6, 4)]));
    assert!(
        matches!(&pit[..], [(Some((5 | 6, 5..)), words)] if words.starts_with("A trap")),
        "{pit:?}"
    );
    author.shot("trap");
}

#[test]
fn the_solver_says_when_it_finds_no_way() {
    let mut author = Author::of(&format!("...D\n{}@..#\n####", "...#\n".repeat(6)));
    author.key(Key::O).await_editor(|editor| *editor.verdict() == Verdict::NoWay);
    let found = author.shot("no-way").editor().problems().next().unwrap();
    assert!(found.words.contains("no way to the door"), "{found:?}");
    author.take("ladder").drag(&[(2, 1), (2, 7)]);
    author.await_editor(|editor| matches!(editor.verdict(), Verdict::Won(_)));
    assert_eq!(author.editor().problems().count(), 0);
}
