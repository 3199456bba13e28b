//! Rewinding a run, and carrying it over to a level that was edited.

use bb_engine::prelude::*;
use hbf::level::campaign;
use hbf::play::{Outcome, Recording, Run, Verdict};
use hbf::rules::buttons::REWIND;

use crate::scene::*;

const TRAP: &str = "[legend]\nx = { kind = 'spike', hides = false }\n---\n@.k...x.D\n#########";

fn until(run: &mut Run, held: impl Into<Buttons>, done: impl Fn(&Run) -> bool) {
    let held = held.into();
    let advance =
        |run: &mut Run| if held.has(REWIND) { _ = run.step_back() } else { run.step(held) };
    assert!((0..10_000).any(|_| (advance(run), done(run)).1));
}

#[test]
fn playing_on_after_a_rewind_through_a_death_is_as_if_it_had_never_been() {
    let [mut rewound, mut straight] = [(); 2].map(|()| Run::new(level(TRAP).unwrap(), 0));
    until(&mut rewound, RIGHT, |run| {
        run.play().outcome() == Outcome::Lost && run.over_for() > Some(Ticks(20))
    });
    until(&mut rewound, REWIND, |run| run.play().ticks() < Ticks(20));
    until(&mut straight, RIGHT, |run| run.play().ticks() == rewound.play().ticks());
    for run in [&mut rewound, &mut straight] {
        until(run, RIGHT | JUMP, |run| run.over_for() > Some(Ticks(9)));
    }
    assert_eq!(
        (rewound.play().outcome(), rewound.play().deaths(), rewound.rewound),
        (Outcome::Won, 0, true)
    );
    assert_eq!(rewound.replay_text(), straight.replay_text());

    let recording = Recording::parse(&rewound.replay_text(), "a.replay".as_ref()).unwrap();
    let end = recording.run(&rewound.level, |_| Ok::<_, ()>(())).unwrap();
    assert_eq!(recording.verdict(&rewound.level, end.state_hash()), Verdict::Matches);
}

#[test]
fn thirty_seconds_of_any_campaign_level_are_kept_in_under_32_mib() {
    for number in 1..=campaign::files().len() {
        let mut run = Run::new(campaign::level(&number.to_string()).unwrap(), 0);
        let memory = allocation_counter::measure(|| {
            until(&mut run, NONE, |run| run.play().ticks() == Ticks::seconds(40.0));
            until(&mut run, REWIND, |run| run.play().ticks() <= Ticks::seconds(10.0));
        });
        assert!(memory.bytes_max < 32 << 20, "level {number}: {} bytes", memory.bytes_max);
    }
}

#[test]
fn the_past_of_a_huge_level_stops_growing_and_can_still_be_rewound() {
    let gems = format!("{}\n", "$".repeat(1000)).repeat(150);
    let mut run = Run::new(level(&format!("{gems}.\n@\n#")).unwrap(), 0);
    let memory = allocation_counter::measure(|| {
        until(&mut run, NONE, |run| run.play().ticks() == Ticks(120));
    });
    assert!(memory.bytes_max < 300 << 20, "{} bytes", memory.bytes_max);
    until(&mut run, REWIND, |run| run.play().ticks() == Ticks(100));
}

#[test]
fn a_reload_keeps_the_hero_in_place_or_lifts_him_onto_new_ground() {
    let mut run = Run::new(level("......\n@.....\n######").unwrap(), 0);
    until(&mut run, RIGHT, |run| run.play().ticks() == Ticks(25));
    let place = |run: &Run| run.play().world[run.play().world.state.hero].rect();
    for (edited, lift) in [("......\n@....k\n######", 0), ("......\n@.####\n######", 16)] {
        let reloaded = run.reloaded(level(edited).unwrap());
        assert_eq!(place(&reloaded), place(&run).moved(ivec2(0, -lift)));
    }
    let renamed = run.reloaded(level("name = 'New'\n---\n......\n@.....\n######").unwrap());
    assert_eq!(
        (renamed.play().state_hash(), renamed.replay_text()),
        (run.play().state_hash(), run.replay_text())
    );
}

#[test]
fn a_save_that_leaves_play_alone_keeps_the_hero_in_place_after_one_that_changed_it() {
    let mut run = Run::new(level("@........\n#########").unwrap(), 0);
    until(&mut run, RIGHT, |run| run.play().ticks() == Ticks(25));
    let mut run = run.reloaded(level("@.......k\n#########").unwrap());
    for name in ["One", "Two"] {
        let ticks = run.play().ticks();
        until(&mut run, RIGHT, |run| run.play().ticks().0 == ticks.0 + 5);
        let renamed = level(&format!("name = '{name}'\n---\n@.......k\n#########")).unwrap();
        let reloaded = run.reloaded(renamed);
        assert_eq!(
            (reloaded.hero(), reloaded.play().state_hash()),
            (run.hero(), run.play().state_hash())
        );
        run = reloaded;
    }
}

#[test]
fn every_level_and_the_zoo_survive_a_rollback_of_each_tick() {
    let zoo =
        hbf::level::Level::open(concat!(env!("CARGO_MANIFEST_DIR"), "/maps/zoo.tmx").as_ref());
    let levels = (1..=campaign::files().len()).map(|number| campaign::level(&number.to_string()));
    for (seed, level) in (0..).zip(levels.chain([zoo])) {
        let replay = bb_engine::input::Replay::random(&[RIGHT, JUMP, SHOOT], Ticks(400), seed);
        bb_engine::sync_test(hbf::play::Play::new(&level.unwrap(), 0), &replay).unwrap();
    }
}
