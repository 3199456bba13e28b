//! What is kept of timed runs.

use bb_engine::store::{Document, Faults, Folders, Store};
use hbf::level::campaign;
use hbf::store::{Speedruns, Time};

/// Starts a run and wins its first levels, each in the ticks for its place among them.
pub fn run(runs: &mut Speedruns, levels: usize, ticks: impl Fn(usize) -> u32, assist: bool) {
    runs.start();
    for at in 0..levels {
        let level = runs.under_way().unwrap().now().unwrap().level.clone();
        let mut run = runs.enter(&level, true).unwrap();
        run.now_mut().unwrap().time = Time { ticks: ticks(at), assist, rewind: false };
        runs.split(&mut run);
    }
}

fn main_levels() -> usize {
    campaign::pack().main_levels().count()
}

pub fn finish(runs: &mut Speedruns, ticks: impl Fn(usize) -> u32, assist: bool) {
    run(runs, main_levels(), ticks, assist);
}

#[test]
fn splits_are_compared_with_the_best_run_and_the_sum_of_best_takes_from_runs_that_were_given_up() {
    let (mut runs, whole) = (Speedruns::default(), 100 * main_levels() as u32);
    run(&mut runs, 1, |_| 100, false);
    assert_eq!((runs.sum_of_best(), runs.best(), runs.last()), (None, None, None));
    finish(&mut runs, |_| 100, false);
    run(&mut runs, 2, |at| [130, 60][at], false);
    let now = runs.under_way().unwrap();
    assert_eq!(
        [0, 1].map(|at| (now.behind(at), now.splits[at].is_best)),
        [(Some(30), false), (Some(-10), true)]
    );
    assert_eq!(runs.sum_of_best().unwrap().ticks, whole - 40);

    finish(&mut runs, |_| 101, false);
    assert_eq!((runs.best().unwrap().number, runs.last().unwrap().number), (2, 4));
    finish(&mut runs, |at| 100 - u32::from(at == 0), false);
    assert_eq!(
        (runs.best(), runs.last().unwrap().behind(main_levels() - 1)),
        (runs.last(), Some(-1))
    );
}

#[test]
fn a_run_with_help_is_the_best_only_until_there_is_one_with_none() {
    let mut runs = Speedruns::default();
    for (ticks, assist, best) in [(50, true, 1), (90, false, 2), (10, true, 2)] {
        finish(&mut runs, |_| ticks, assist);
        assert_eq!(runs.best().unwrap().number, best);
        assert_eq!(runs.sum_of_best(), Some(runs.best().unwrap().time()));
    }
}

#[test]
fn only_the_level_that_a_run_has_come_to_is_timed_and_only_the_first_begins_one() {
    let mut runs = Speedruns::default();
    let names = Vec::from_iter(runs.next().splits.into_iter().map(|split| split.level));
    assert!(runs.enter(&names[1], true).is_none() && runs.enter(&names[0], false).is_none());
    assert_eq!(runs.latest(), None);
    let mut first = runs.enter(&names[0], true).unwrap();
    runs.split(&mut first);
    assert_eq!([0, 1, 2].map(|at| runs.enter(&names[at], true).is_some()), [false, true, false]);
}

#[test]
fn two_copies_keep_the_best_of_both() {
    let home = tempfile::tempdir().unwrap();
    let open = || Store::open(Folders::within(home.path()));
    let [mut first, mut second] = [open(), open()];
    finish(first.get_mut(), |_| 100, false);
    run(second.get_mut(), 1, |_| 70, false);
    [first, second].iter_mut().for_each(Store::save);
    let both = open().get::<Speedruns>().clone();
    assert_eq!(both.sum_of_best().unwrap().ticks + 30, both.best().unwrap().time().ticks);
}

#[test]
fn runs_of_a_campaign_with_other_levels_are_passed_over() {
    let mut runs = Speedruns::default();
    finish(&mut runs, |_| 100, false);
    let text = runs.write().unwrap().replace("03-tomb", "99-gone");
    let mut old = Speedruns::default().read(&text, &mut Faults::new()).unwrap();
    assert_eq!(old.best_split("01-meadow"), runs.best_split("01-meadow"));
    assert_eq!((old.latest(), old.best(), old.sum_of_best()), (None, None, None));
    finish(&mut old, |_| 200, false);
    assert_eq!(old.best(), old.last());
}
