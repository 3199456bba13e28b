//! Unsaved work, which outlasts the game.

use std::fs;

use bb_engine::store::{Folders, Store};
use hbf::store::{Draft, Drafts};

use super::files::{HIGH, SKETCH, SKY, editing, programme};
use super::*;
use crate::command_line::Desk;

#[test]
fn a_draft_outlasts_a_kill_and_a_disk_that_takes_nothing_and_goes_when_it_is_discarded() {
    let mut player = editing(None);
    player.dab(HIGH[0]).wait(20).killed_for(programme(None));
    assert!(player.is_painted(HIGH[0]));

    // No document can be written while its lock cannot be made.
    let (lock, before) = (player.home.path().join(".drafts.lock"), player.drafts());
    let reserve = player.home.path().join("drafts.reserve");
    assert!(reserve.exists());
    fs::remove_file(&lock).and_then(|()| fs::create_dir(&lock)).unwrap();
    assert_eq!(player.dab(HIGH[1]).wait(30).shot("disk-full").drafts(), before);
    assert!(!reserve.exists());
    fs::remove_dir(&lock).unwrap();
    player.wait(70).killed_for(programme(None));
    assert!(player.is_painted(HIGH[1]) && player.drafts().len() == 1);

    player.control(Key::O).row(1).shot("not-saved").row(2);
    assert_eq!((player.drafts(), &*player.edited().document().about.name), (vec![], "Meadow"));
}

#[test]
fn the_draft_of_a_saved_level_comes_back_only_if_its_file_was_never_stored() {
    for is_stored in [true, false] {
        let desk = Desk::new().with("b.txt", SKETCH);
        let mut player = editing(Some(&desk.at("b.txt")));
        // As a browser leaves it when the page is closed before the file has been stored.
        let old = player.dab(SKY[0]).wait(20).drafts().remove(0);
        let mut store = Store::open(Folders::within(player.home.path()));
        store
            .get_mut::<Drafts>()
            .replace(Some(&old), Some(&Draft { is_saved: true, ..old.clone() }));
        store.save();
        if !is_stored {
            fs::remove_file(desk.at("b.txt")).unwrap();
        }
        assert_eq!(player.killed_for(programme(None)).is_painted(SKY[0]), !is_stored);
    }
}
