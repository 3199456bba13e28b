//! The timer of the whole game, and its page of splits.

use hbf::settings;
use hbf::store::{Speedrun, Speedruns};

use super::*;
use crate::speedruns::finish;

impl Player {
    /// The run as it was last stored, which a pause does.
    fn speedrun(&self) -> Speedrun {
        self.context().store.get::<Speedruns>().latest().unwrap().clone()
    }

    /// Plays on until the level's clock shows this many ticks.
    fn play_to(&mut self, ticks: u32) -> &mut Self {
        self.reach(Screen::Playing).until(|player| player.play().ticks().0 >= ticks)
    }
}

#[test]
fn a_run_counts_every_try_and_no_menu_survives_quitting_and_splits_at_the_door() {
    let mut player = Player::new(&[]);
    player.tap(&[Key::T]).see(Screen::Splits, "splits-empty");
    let runs = player.app_mut().context_mut().store.get_mut::<Speedruns>();
    finish(runs, |at| 1500 + 190 * at as u32, false);
    player.tap(&[Enter]).play_to(20).tap(&[Key::R]).play_to(50).down(Escape).up(Escape).wait(40);
    assert!(player.settings().get(settings::TIMER));
    player.tap(&[Down, Down, Enter]).play_to(30).down(Escape).up(Escape);
    player.start_again().tap(&[Key::T, Enter]).reach(Screen::Waiting);
    let (run, file) = (player.speedrun(), campaign::files()[0]);
    let split = run.now().unwrap();
    assert_eq!((run.number, split.time.ticks, split.retries, split.restarts), (2, 80, 1, 1));

    player.tap(&[Key::J]).reach(Screen::Playing).tap(&[Escape]);
    let spent = player.speedrun().time().ticks;
    player.tap(&[Down, Down, Enter]).reach(Screen::Playing);
    let solution = Path::new("solutions").join(file).with_extension("replay");
    player.perform(&Recording::load(&MAPS, &solution).unwrap(), Device::Keys);
    let (run, ticks) = (player.speedrun(), spent + player.play().ticks().0);
    assert_eq!((run.won, run.time().ticks, run.time().had_help()), (1, ticks, false));
    assert_eq!((run.behind(0), run.splits[0].restarts), (Some(i64::from(ticks) - 1500), 2));

    player.wait(60).see(Screen::Complete, "split").tap(&[Enter]).play_to(40);
    player.down(Key::V).wait(10).up(Key::V).wait(2).look("timer");
    let run = player.tap(&[Escape]).speedrun();
    assert!(run.splits[1].time.ticks > 40 && run.time().rewind && !run.splits[0].time.rewind);
    player.tap(&[Up, Up, Up, Enter]).see(Screen::Splits, "splits");
    player.tap(&[Up]).look("splits-row");
    player.tap(&[Enter]).see(Screen::Pause, "new-run").tap(&[Down, Enter]).play_to(5);
    let run = player.down(Escape).speedrun();
    assert_eq!((run.number, run.won, run.time().ticks), (3, 0, 5));
    assert_eq!(player.run().unwrap().level.file, file);
    player.start_again().tap(&[Key::T]).see(Screen::Splits, "splits-title");
    assert_eq!(player.tap(&[Key::Backspace]).play_to(5).down(Escape).speedrun().number, 4);
}

#[test]
fn a_first_play_is_timed_unseen_with_its_deaths_and_its_assists() {
    let mut player = Player::new(&[("settings.toml", "endless_lives = true")]);
    player.tap(&[Enter]).reach(Screen::Playing);
    // He hops along until something kills him.
    assert!((0..110).any(|_| {
        player.down(Right).down(Key::Space).wait(20).up(Key::Space).wait(4).play().returns() > 0
    }));
    let run = player.tap(&[Escape]).speedrun();
    assert_eq!((run.time().ticks, run.splits[0].deaths), (player.play().ticks().0, 1));
    assert!(
        run.time().assist && run.splits[0].retries == 0 && !player.settings().get(settings::TIMER)
    );
}
