//! The ghosts that are raced and watched.

use hbf::level::Medal;
use hbf::screens::{Ghosts, LevelScene, Runner};
use hbf::store::Wins;

use super::medals::{DASH, at_trials};
use super::*;
use crate::codes::holding;
use crate::scene::RIGHT;

impl Player {
    /// Waits until this many runs have been replayed and have won.
    fn ghosts(&mut self, count: usize) -> Vec<(Runner, Ticks)> {
        let proved = |player: &Self| player.top().map(Ghosts::proved).unwrap_or_default();
        proved(self.until(|player| proved(player).len() == count))
    }

    fn ghost(&self) -> Option<Runner> {
        self.scene().and_then(LevelScene::ghost)
    }
}

#[test]
fn the_gold_run_is_watched_and_raced_from_the_list_and_watching_wins_nothing() {
    let mut player = at_trials("9\n200 right");
    let [(Runner::Gold, gold)] = player.tap(&[Key::G]).ghosts(1)[..] else { panic!("no gold run") };
    player.tap(&[Down, Enter]).reach(Screen::Playing).wait(40).look("watching");
    assert_eq!(player.until(|it| it.run().unwrap().is_over()).play().ticks(), gold);
    assert_eq!(*player.reach(Screen::Ghosts).progress(), Default::default());

    player.tap(&[Up, Enter]).reach(Screen::Playing).wait(45).look("racing-gold");
    assert_eq!((player.ghost(), player.dash(0)), (Some(Runner::Gold), Some(Medal::Silver)));
    player.see(Screen::Complete, "raced-gold").tap(&[Escape, Enter]).reach(Screen::MyLevels);
}

#[test]
fn the_best_run_is_raced_from_the_card_and_the_pause_and_outlasts_quitting() {
    let mut player = at_trials("200 right");
    player.tap(&[Enter]).dash(40);
    let first = player.play().ticks();
    assert_eq!(player.tap(&[Down, Down, Enter]).ghosts(2)[0], (Runner::Own, first));
    player.see(Screen::Ghosts, "ghosts").tap(&[Enter]).dash(10);
    let second = player.play().ticks();
    assert!(second < first && player.ghost() == Some(Runner::Own));

    player.tap(&[Down, Enter]).reach(Screen::Playing).wait(45).look("racing-own");
    assert_eq!(player.tap(&[Escape]).see(Screen::Pause, "pause-ghost").ghost(), Some(Runner::Own));
    assert_eq!(player.tap(&[Down, Down, Down, Enter]).ghost(), None);
    let left = player.tap(&[Escape, Up, Up, Up, Enter]).play().state_hash();
    player.tap(&[Down, Enter]).reach(Screen::Playing);
    assert_eq!(player.until(|it| it.run().unwrap().is_over()).play().ticks(), second);
    assert_eq!(player.start_again().tap(&[Enter]).reach(Screen::Waiting).play().state_hash(), left);
    let level = player.run().unwrap().level.clone();
    assert_eq!(player.context().store.get::<Wins>().of(&level).unwrap().duration(), second);
}

#[test]
fn a_run_that_no_longer_wins_is_not_offered_and_the_players_own_is_dropped() {
    let mut player = at_trials("20 right");
    let level = level(DASH).unwrap();
    let stale = holding(&[(5, RIGHT.into())]);
    player.app_mut().context_mut().store.get_mut::<Wins>().add(&level, &stale);
    player.tap(&[Key::G]).see(Screen::Ghosts, "ghosts-lost");
    assert_eq!(player.context().store.get::<Wins>().of(&level), None);
    assert_eq!(player.top().map(Ghosts::proved), Some(vec![]));
    assert!(player.tap(&[Enter]).wait(30).run().is_none());
}

#[test]
fn a_campaign_level_has_its_gold_ghost_built_in() {
    let programme = Programme { level: campaign::level("1").ok(), ..Programme::default() };
    let mut player = Player::of(programme, &[]);
    let proved = player.wait(5).tap(&[Escape, Up, Up, Up, Enter]).ghosts(1);
    assert!(matches!(proved[..], [(Runner::Gold, time)] if time > Ticks::seconds(20.0)));
    player.tap(&[Enter]).reach(Screen::Playing).wait(12).down(Right).wait(50).look("gold-meadow");
    assert_eq!(player.ghost(), Some(Runner::Gold));
}
