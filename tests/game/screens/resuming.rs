//! Going on where the player quit.

use super::*;

/// Part of the way through a level, after a jump and a rewind.
fn under_way(player: &mut Player) -> (bb_engine::hash::StateHash, String) {
    player.reach(Screen::Playing).down(Right).wait(20).tap(&[Key::Space]).wait(9).up(Right);
    player.down(Key::V).wait(5).up(Key::V).tap(&[Escape]);
    (player.play().state_hash(), player.run().unwrap().replay_text())
}

#[test]
fn continue_goes_on_from_the_very_tick_and_waits_for_a_key() {
    let own = [("levels/far.txt", &*format!("@{}D\n{}", ".".repeat(40), "#".repeat(42)))];
    for keys in [&[Enter][..], &[&MY_LEVELS[..], &[Enter]].concat()] {
        let mut player = Player::new(&own);
        let left = under_way(player.tap(keys));
        player.start_again().tap(&[Enter]).see(Screen::Waiting, "resumed");
        let run = player.run().unwrap();
        assert_eq!((run.play().state_hash(), run.replay_text()), left);
        assert!(run.rewound && player.notice().is_none());
        let ticks = run.play().ticks();
        assert!(player.down(Right).wait(5).play().ticks() > ticks);
    }
}

#[test]
fn a_level_that_has_changed_starts_again_and_one_that_is_gone_is_told_of() {
    let floor = "#".repeat(42);
    for new in [Some(format!("..@\n{floor}")), None] {
        let mut player = Player::new(&[("levels/a.txt", &format!("@\n{floor}"))]);
        under_way(player.tap(&MY_LEVELS).tap(&[Enter]));
        let file = player.start_again().home.path().join("levels/a.txt");
        new.as_ref()
            .map_or_else(|| std::fs::remove_file(&file), |new| std::fs::write(&file, new))
            .unwrap();
        player.wait(20).tap(&[Enter]).until(|player| player.notice().is_some());
        let ticks = player.run().map(|run| run.play().ticks());
        assert_eq!(ticks, new.map(|_| Ticks::ZERO));
    }
}

#[test]
fn a_win_leaves_nothing_to_go_on_with() {
    let mut player = Player::new(&[("levels/a.txt", WALK)]);
    player.tap(&MY_LEVELS).tap(&[Enter]).reach(Screen::Playing).wait(5).tap(&[Escape, Escape]);
    player.down(Right).reach(Screen::Complete).start_again().tap(&[Enter]).reach(Screen::Playing);
    assert_eq!(player.run().unwrap().level.file, campaign::files()[0]);
}
