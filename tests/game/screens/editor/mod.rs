//! The level editor, through its own input.

mod author;
mod devices;
mod drafts;
mod files;
mod helping;
mod things;
mod tools;

use bb_engine::input::{DeviceEvent, Key, Mouse, Pad};
use bb_engine::prelude::*;
use hbf::editor::{Document, Editor, Playtest};
use hbf::level::campaign;

use self::author::Author;
use super::player::Player;

const ROOM: &str = "........\n........\n........\n@......D\n########";
const EMPTY: &str = "........ ........ ........ @......d ########";

#[test]
fn a_newcomer_goes_from_the_title_to_a_level_of_his_own_that_he_has_won() {
    let mut author = Author(Player::new(&[]));
    author.wait(30).click(240, 187).until(|player| player.top::<Editor>().is_some()).wait(40);
    author
        .point((8, 9))
        .shot("new")
        .drag(&[(8, 10), (11, 10)])
        .press("gem")
        .drag(&[(9, 13), (11, 13)]);
    author.shot("painted").press("play").down(Key::Right).wait(30).look("editor-playtest");
    author.until(|player| player.top::<Editor>().is_some()).up(Key::Right);
    author.shot("won");
    let (document, rows) = (author.document(), author.rows());
    assert_eq!([&rows[10][7..13], &rows[13][7..13]], [".####.", "..ggg."]);
    assert!(document.winning_run().is_some());
    assert!(author.press("ground").drag(&[(15, 13)]).document().winning_run().is_none());
    assert!(author.press("undo").document().winning_run().is_some());
}

#[test]
fn every_campaign_level_is_the_same_level_in_the_editor() {
    for file in campaign::files() {
        let level =
            hbf::level::Level::load(std::sync::Arc::new(hbf::assets::MAPS.clone()), file).unwrap();
        assert_eq!(Document::of(&level).level().hash(), level.hash(), "{file:?}");
    }
}

/// It covers each tool with each part, in any order, and whatever they leave selected.
#[test]
fn whatever_is_done_at_random_is_undone_and_redone_exactly() {
    use Key::*;
    let keys = [
        B, L, R, G, E, I, V, V, K, N, F, T, J, Delete, Left, Up, Digit2, Digit3, Digit5, Digit8,
        Digit0,
    ];
    let parts = ["slope", "gate", "lever", "bat", "hero", "gravity", "dirt", "trap", "ladder"];
    let mut author = Author::of(ROOM);
    let (mut random, mut states) = (fastrand::Rng::with_seed(7), Vec::new());
    let state = |author: &Author| (author.editor().revision(), author.document().level().hash());
    for _ in 0..500 {
        if states.last().is_none_or(|last: &(u64, _)| last.0 != author.editor().revision()) {
            states.push(state(&author));
        }
        let cells = [(); 3].map(|()| (random.i32(-1..9), random.i32(-1..6)));
        match random.u32(..20) {
            0..6 => author.key(keys[random.usize(..keys.len())]),
            6 => author.take(parts[random.usize(..parts.len())]),
            7 => author.control([C, X, V, A][random.usize(..4)]),
            8 => author.drag_with(Mouse::Right, &cells),
            _ => author.drag(&cells[..random.usize(1..4)]),
        };
    }
    let last = state(&author);
    states.extend((states[states.len() - 1] != last).then_some(last));
    assert!(states.len() > 40, "only {} edits were made", states.len());
    author.shot("random");
    for expected in states.iter().rev().skip(1) {
        assert_eq!(state(author.control(Z)), *expected);
    }
    for expected in &states[1..] {
        assert_eq!(state(author.control(Y)), *expected);
    }
}
