//! Medals on a level's card and in a pack's list, and the ghosts that are raced and watched.

use hbf::level::Medal;
use hbf::screens::{Complete, Ghosts, LevelScene, LevelSelect, Runner};
use hbf::store::Wins;

use super::level_select::MY_LEVELS;
use super::*;
use crate::codes::holding;
use crate::scene::RIGHT;

const PACK: &str = "name = 'Trials'
levels = ['dash.txt', 'keep.txt', 'attic.txt', 'last.txt']
[level.dash]
gold = 1.5
silver = 2.5
bronze = 4
[level.keep]
boss = true
[level.attic]
gems = 1";
/// Holding right wins it in under a second and a half.
const DASH: &str = "............\n@..$......D.\n############";

/// At the list of the pack's levels.
fn at_trials(gold: &str) -> Player {
    let (gold, short) = (format!("hbf-replay 1\n{gold}"), "@.D\n###");
    let mut player = Player::new(&[
        ("levels/p/pack.toml", PACK),
        ("levels/p/dash.txt", DASH),
        ("levels/p/keep.txt", short),
        ("levels/p/attic.txt", "@..D\n####"),
        ("levels/p/last.txt", "@...D\n#####"),
        ("levels/p/solutions/dash.gold.replay", &gold),
    ]);
    player.tap(&MY_LEVELS).tap(&[Enter]).wait(10);
    player
}

impl Player {
    /// Wins the level that is opening after standing for a while, and gives the medal that is new.
    fn dash(&mut self, idle: u32) -> Option<Medal> {
        self.reach(Screen::Playing).wait(idle).down(Right).reach(Screen::Complete).up(Right);
        self.top().and_then(Complete::new_medal)
    }

    fn ghosts(&mut self, count: usize) -> Vec<(Runner, Ticks)> {
        let proved = |player: &Self| player.top().map(Ghosts::proved).unwrap_or_default();
        proved(self.until(|player| proved(player).len() == count))
    }

    fn ghost(&self) -> Option<Runner> {
        self.scene().and_then(LevelScene::ghost)
    }
}

#[test]
fn each_better_medal_is_handed_over_once_and_none_to_a_run_that_was_rewound() {
    let (mut player, again) = (at_trials("200 right"), [Down, Enter]);
    player.look("trials-new");
    player.tap(&[Enter]).reach(Screen::Playing).wait(9).down(Key::V).wait(3).up(Key::V);
    assert_eq!(player.dash(0), None);
    assert_eq!(
        player.see(Screen::Complete, "medal-helped").tap(&again).dash(120),
        Some(Medal::Bronze)
    );
    player.wait(54).look("medal-spinning");
    player.wait(18).look("medal-landed");
    assert_eq!(player.tap(&again).dash(130), None);
    assert_eq!(player.see(Screen::Complete, "medal-held").tap(&again).dash(0), Some(Medal::Gold));
    player.wait(40).see(Screen::Complete, "medal-gold").tap(&[Escape, Enter]);
    player.see(Screen::MyLevels, "trials-won").tap(&[Escape]);
    let tally = |player: &Player| player.top().and_then(LevelSelect::tally);
    assert_eq!(tally(player.until(|it| tally(it).is_some())).unwrap().medals, Some([0, 0, 1]));
    player.wait(10).look("trials-tally");
}

#[test]
fn a_packs_list_keeps_shut_what_waits_for_a_boss_or_gems_and_next_passes_over_a_side_level() {
    let mut player = at_trials("200 right");
    for shot in ["locked-gems", "locked-boss"] {
        player.tap(if shot == "locked-gems" { &[Down, Down] } else { &[Down] }).look(shot);
        assert!(player.tap(&[Enter]).wait(30).run().is_none(), "{shot}");
    }
    player.tap(&[Down, Enter]).dash(0);
    player.tap(&[Enter]).dash(0);
    player.tap(&[Enter]).dash(0);
    assert_eq!(player.run().unwrap().level.about.name, "Last");
    player.tap(&[Enter]).reach(Screen::MyLevels).tap(&[Up, Enter]).reach(Screen::Playing);
    assert_eq!(player.run().unwrap().level.about.name, "Attic");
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
    assert!(player.ghosts(0).is_empty() && player.tap(&[Enter]).wait(30).run().is_none());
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
