//! What is kept of each level's best run, for its ghost.

use bb_engine::input::Replay;
use bb_engine::prelude::*;
use bb_engine::store::{Document, Folders, Store};
use hbf::level::campaign;
use hbf::store::Wins;

use crate::codes::holding;
use crate::packs::walk;
use crate::scene::{NONE, RIGHT, level};

#[test]
fn a_ghost_from_before_a_level_changed_stays_only_while_it_wins() {
    let [short, long] = [3, 12].map(|length| level(&walk(length)).unwrap());
    let (quick, slow) =
        (holding(&[(40, RIGHT.into())]), holding(&[(60, NONE), (99, RIGHT.into())]));
    let mut wins = Wins::default();
    wins.add_as("a", &short, &quick);
    wins.add_as("a", &short, &slow);
    assert_eq!(wins.named("a"), Some(quick));
    wins.add_as("a", &long, &slow);
    assert_eq!(wins.named("a"), Some(slow));
    wins.add_as("a", &short, &holding(&[(120, NONE), (30, RIGHT.into())]));
    assert!(wins.named("a").unwrap().duration() < Ticks(100));
}

#[test]
fn the_campaigns_ghosts_are_never_crowded_out_and_all_fit_a_browsers_storage() {
    let (level, mut wins) = (level(&walk(3)).unwrap(), Wins::default());
    // Three minutes, with four changes of buttons in each second.
    let (mut random, mut replay) = (fastrand::Rng::with_seed(1), Replay::default());
    for _ in 0..720 {
        let held =
            Buttons::from_iter(hbf::rules::buttons::ALL.into_iter().filter(|_| random.bool()));
        (0..random.u32(1..30)).for_each(|_| replay.push(held));
    }
    let campaign = Vec::from_iter(campaign::files().into_iter().map(campaign::name));
    let others = Vec::from_iter((0..110).map(|number| number.to_string()));
    campaign.iter().chain(&others).for_each(|name| wins.add_as(name, &level, &replay));
    assert!(campaign.iter().all(|name| wins.has(name)));
    assert_eq!(others.iter().position(|name| wins.has(name)), Some(10));
    let size = wins.write().unwrap().len();
    assert!(size < 300_000, "{size}");
}

#[test]
fn two_copies_keep_each_others_ghosts_and_one_that_is_dropped_stays_so() {
    let (home, level) = (tempfile::tempdir().unwrap(), level(&walk(3)).unwrap());
    let open = || Store::open(Folders::within(home.path()));
    let mut copies = [open(), open()];
    for (store, name) in copies.iter_mut().zip(["a", "b"]) {
        store.get_mut::<Wins>().add_as(name, &level, &holding(&[(40, RIGHT.into())]));
    }
    copies.iter_mut().for_each(Store::save);
    let kept = || ["a", "b"].map(|name| open().get::<Wins>().has(name));
    assert_eq!(kept(), [true, true]);
    copies[1].get_mut::<Wins>().forget("a");
    copies[1].save();
    assert_eq!(kept(), [false, true]);
}
