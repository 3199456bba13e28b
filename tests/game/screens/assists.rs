//! The assists, as they are turned on and played with.

use hbf::play::Verdict;
use hbf::settings::ENDLESS_LIVES;

use super::options::on_disk;
use super::*;

#[test]
fn half_speed_runs_half_as_many_of_the_same_ticks() {
    let [mut usual, mut slow] = [alone(WALK, ""), alone(WALK, "speed = 50")];
    usual.down(Right).wait(19);
    slow.down(Right).wait(39);
    assert_eq!(
        (slow.play().ticks(), slow.play().state_hash()),
        (Ticks(20), usual.play().state_hash())
    );
    assert!(slow.run().unwrap().assisted && !usual.run().unwrap().assisted);
}

#[test]
fn a_recording_holds_an_assist_that_was_turned_on_part_of_the_way_through() {
    let mut player = alone(SPIKED, "");
    player.down(Right).until(|player| player.play().deaths() == 1).up(Right);
    player.tap(&[Escape, Up, Up, Enter, Up, Up, Up, Enter, Escape, Escape]);
    player.down(Right).reach(Screen::Complete);
    let run = player.run().unwrap();
    assert!(run.assisted && run.replay_text().contains("right invincible\n"));
    let recording = Recording::parse(&run.replay_text(), "a.replay".as_ref()).unwrap();
    let end = recording.run(&run.level, |_| Ok::<_, ()>(())).unwrap();
    assert_eq!((end.outcome(), end.deaths()), (Outcome::Won, 1));
    assert_eq!(recording.verdict(&run.level, end.state_hash()), Verdict::Matches);
}

#[test]
fn endless_lives_turned_on_at_game_over_goes_on_from_the_flag_and_is_in_the_replay() {
    let mut player = alone(&SPIKED.replace("@...x...D\n", "@.!...x#D\n"), "");
    player.down(Right).reach(Screen::GameOver).up(Right);
    player.tap(&[Down, Enter, Down, Down, Down, Enter]).down(Key::V).wait(60).up(Key::V);
    assert_eq!((player.screen(), player.play().outcome()), (Screen::Options, Outcome::Lost));
    assert!(on_disk(&player).get(ENDLESS_LIVES));

    let run = player.tap(&[Escape]).see(Screen::Playing, "gone-on").run().unwrap();
    let world = &run.play().world;
    assert_eq!(world[world.state.hero].foot(), world[world.state.checkpoint.unwrap()].foot());
    assert!(run.assisted && !run.rewound && run.play().deaths() == 3);
    let recording = Recording::parse(&run.replay_text(), "a.replay".as_ref()).unwrap();
    let end = recording.run(&run.level, |_| Ok::<_, ()>(())).unwrap();
    assert_eq!(end.state_hash(), run.play().state_hash());
}

#[test]
fn an_invincible_hero_who_stays_in_spikes_is_offered_the_retry_by_his_own_key() {
    let offer = |key: &str| {
        let sketch = SPIKED.replace("@...x...D", "@xx#....D");
        let mut player =
            alone(&sketch, &format!("invincible = true\nbindings.keys.retry = '{key}'"));
        let words =
            |picture: image::RgbaImage| Vec::from_iter((140..340).map(|x| picture[(x, 60)]));
        let before = words(player.down(Right).wait(145).look("not-stuck"));
        let after = words(player.wait(40).look("stuck"));
        assert!(before != after);
        after
    };
    assert!(offer("R") != offer("Tab"));
}
