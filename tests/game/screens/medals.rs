//! Medals on a level's card and in a pack's list, and the levels that the list keeps shut.

use hbf::level::Medal;
use hbf::screens::{Complete, LevelSelect};

use super::*;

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
pub const DASH: &str = "............\n@..$......D.\n############";

/// At the list of the pack's levels.
pub fn at_trials(gold: &str) -> Player {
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
    pub fn dash(&mut self, idle: u32) -> Option<Medal> {
        self.reach(Screen::Playing).wait(idle).down(Right).reach(Screen::Complete).up(Right);
        self.top().and_then(Complete::new_medal)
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
    for (keys, shot) in [(&[Down, Down][..], "locked-gems"), (&[Down], "locked-boss")] {
        player.tap(keys).look(shot);
        assert!(player.tap(&[Enter]).wait(30).run().is_none(), "{shot}");
    }
    player.tap(&[Down, Enter]).dash(0);
    player.tap(&[Enter]).dash(0);
    player.tap(&[Enter]).dash(0);
    assert_eq!(player.run().unwrap().level.about.name, "Last");
    player.tap(&[Enter]).reach(Screen::MyLevels).tap(&[Up, Enter]).reach(Screen::Playing);
    assert_eq!(player.run().unwrap().level.about.name, "Attic");
}
