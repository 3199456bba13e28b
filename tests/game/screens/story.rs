//! The story, from its opening to its ending.

use bb_engine::input::Mouse;
use hbf::screens::Cutscene;
use hbf::store::{Speedruns, Standing};

use super::map::won;
use super::*;

impl Player {
    /// Wins the level that is coming up by one of its stored replays, and goes on from its card.
    fn win(&mut self, place: usize, ending: &str) -> &mut Self {
        let file = campaign::files()[place];
        let solution = Path::new("solutions").join(file).with_extension(ending);
        assert_eq!(self.reach(Screen::Playing).run().unwrap().level.file, file);
        self.perform(
            &Recording::load(&MAPS, &solution).unwrap(),
            [Device::Keys, Device::Pad][place % 2],
        );
        assert_eq!((self.play().outcome(), self.play().deaths()), (Outcome::Won, 0), "{file:?}");
        let record = self.progress().of(&campaign::name(file)).unwrap();
        assert!(record.unaided_ticks.is_some_and(|ticks| ticks <= self.play().ticks().0));
        self.reach(Screen::Complete).tap(&[Enter])
    }

    /// Sits through the scenes and the credits that come, and returns their titles.
    fn watch(&mut self) -> Vec<&'static str> {
        let mut titles = Vec::new();
        loop {
            assert!(titles.len() < 9, "the scenes never end: {titles:?}");
            match self.until(|player| player.screen() != Screen::Changing).screen() {
                Screen::Cutscene => {
                    titles.push(self.top::<Cutscene>().unwrap().title());
                    self.until(|player| player.screen() != Screen::Cutscene);
                }
                Screen::Ending => {
                    titles.push("credits");
                    for still in 0..3 {
                        self.wait(700).look(&format!("credits-{still}"));
                    }
                    self.tap(&[Enter]).see(Screen::Ending, "the-end").tap(&[Enter]);
                }
                // A press before the map is in full sight would start the level in the same frame.
                Screen::Levels => {
                    self.wait(30);
                    break;
                }
                _ => break,
            }
        }
        titles
    }

    fn gems(&self) -> u32 {
        Standing::in_campaign(&self.context().store).gems()
    }
}

#[test]
fn the_whole_campaign_is_played_from_the_opening_through_every_level_to_the_ending() {
    let (pack, mut player) = (campaign::pack(), Player::new(&[]));
    let mut sides = Vec::from_iter((0..pack.levels.len()).filter(|&it| pack.levels[it].is_side()));
    let dearest = pack.levels.iter().map(|level| level.needs_gems).max().unwrap();
    let route = |player: &Player| if player.gems() < dearest { "gems.replay" } else { "replay" };
    let scenes = [
        ("23-mummy-king", "Solid brass"),
        ("24-iron-mole", "No passengers"),
        ("12-castle", "So near"),
    ];

    assert_eq!(player.see(Screen::Title, "title").tap(&[Enter]).watch(), ["Taken"]);
    for place in pack.main_levels() {
        let route = route(&player);
        let seen = player.win(place, route).watch();
        let Some(next) = pack.after(place) else {
            assert_eq!((&seen[..], player.screen()), (&["Home", "credits"][..], Screen::Title));
            break;
        };
        let due = scenes.iter().filter(|scene| campaign::place(scene.0) == Some(place));
        assert_eq!((seen, player.cursor()), (due.map(|scene| scene.1).collect(), next));
        player.tap(&[Enter]);
    }

    let store = &player.context().store;
    let run = store.get::<Speedruns>().last().unwrap();
    assert_eq!(run.time().ticks, Standing::in_campaign(store).ticks());

    sides.sort_by_key(|&place| pack.levels[place].needs_gems);
    player.start_again().tap(&[Down, Enter]).see(Screen::Levels, "map-won");
    let mut seen = Vec::new();
    for place in sides {
        let route = route(&player);
        seen.extend(player.go_to(place).tap(&[Enter]).win(place, route).watch());
        assert_eq!(player.cursor(), place);
    }
    assert_eq!(seen, ["A visitor"]);
    assert_eq!(Standing::in_campaign(&player.context().store).won(), pack.levels.len());
}

#[test]
fn the_last_gem_brings_a_scene_of_its_own_once() {
    let all = won(0..campaign::files().len());
    let mut player = Player::on_the_map(&all.replacen("[1, 2, 3]", "[1]", 1), "");
    for due in [&["Every gem"][..], &[]] {
        assert_eq!(player.go_to(0).tap(&[Enter]).win(0, "gems.replay").watch(), due);
    }
}

#[test]
fn any_press_skips_a_scene_and_does_not_reach_the_level() {
    let presses: [fn(&mut Player) -> &mut Player; 4] = [
        |player| player.tap(&[Key::Space]),
        |player| player.tap(&[Pad::West]),
        |player| player.tap(&[Mouse::Left]),
        |player| player.touch(&[(100, 100)]),
    ];
    for press in presses {
        let mut player = Player::new(&[]);
        player.tap(&[Enter]).reach(Screen::Cutscene).tap(&[Key::F11]).wait(60);
        assert_eq!(player.screen(), Screen::Cutscene);
        let replay = press(&mut player).wait(60).run().unwrap().replay_text();
        assert!(!replay.contains("jump") && !replay.contains("shoot"), "{replay}");
    }
}

/// With `HBF_SHOTS`, this takes stills all through each.
#[test]
fn the_map_shows_again_each_scene_that_has_been_earned_and_no_other() {
    let has_shots = std::env::var_os("HBF_SHOTS").is_some();
    let listed = |progress: &str| {
        let (mut player, mut titles) = (Player::on_the_map(progress, ""), Vec::new());
        loop {
            player.reach(Screen::Levels).tap(&[Key::T]).tap(&vec![Down; titles.len()]);
            let title =
                player.tap(&[Enter]).reach(Screen::Cutscene).top::<Cutscene>().unwrap().title();
            if titles.contains(&title) {
                return titles;
            }
            for still in (0..99).take_while(|_| has_shots) {
                if player.wait(50).screen() != Screen::Cutscene {
                    break;
                }
                player.look(&format!("scene-{}-{still:02}", titles.len()));
            }
            let is_back = (0..9).any(|_| {
                let screen = player.until(|it| it.screen() != Screen::Changing).screen();
                if screen != Screen::Levels {
                    player.tap(&[Enter]);
                }
                screen == Screen::Levels
            });
            assert!(is_back, "no press leaves {title}");
            titles.push(title);
        }
    };
    assert_eq!(listed(&won([])), ["Taken"]);
    let all =
        ["Taken", "Solid brass", "No passengers", "So near", "Home", "A visitor", "Every gem"];
    assert_eq!(listed(&won(0..campaign::files().len())), all);
}

#[test]
fn one_who_won_the_castle_in_an_old_save_keeps_it_and_can_go_on_to_the_last_level() {
    let record = |file: &&Path| {
        let name = file.file_stem().unwrap().to_str().unwrap();
        let best = "best = { ticks = 3000, assist = false, rewind = false }";
        (name < "13").then(|| format!("[levels.{name}]\ngems = [1]\ndeaths = 0\n{best}\n"))
    };
    let old =
        format!("version = 1\n{}", String::from_iter(campaign::files().iter().filter_map(record)));
    let (mut player, castle) =
        (Player::on_the_map(&old, ""), campaign::place("12-castle").unwrap());
    assert_eq!(player.gems(), 12);
    let next = campaign::pack().after(castle).unwrap();
    let run = player.go_to(next).tap(&[Enter]).reach(Screen::Playing).run().unwrap();
    assert_eq!(campaign::name(&run.level.file), "25-baron-thistle");
}

#[test]
fn only_one_who_comes_back_with_an_old_save_is_shown_the_opening_and_only_until_his_next_win() {
    let helped = "[levels.01-meadow]\ngems = []\ndeaths = 0\nbest = { ticks = 3000, assist = true, rewind = false }";
    let mut player = Player::new(&[("progress.toml", &format!("version = 1\n{helped}"))]);
    assert_eq!(player.tap(&[Enter]).watch(), ["Taken"]);
    player.win(1, "replay").reach(Screen::Levels);
    assert_eq!(player.start_again().tap(&[Enter]).watch(), [""; 0]);

    // He has records and no ghosts, as an old save has.
    let mut player = Player::new(&[("progress.toml", &won([0]))]);
    assert_eq!((player.tap(&[Enter]).watch(), player.screen()), (vec![], Screen::Playing));
}

#[test]
fn memory_is_flat_over_further_rounds_of_map_level_and_scene() {
    let mut player = Player::on_the_map(&won([0]), "");
    let round = |player: &mut Player| {
        player.go_to(0).look("map-round");
        player.tap(&[Enter]).win(0, "replay").reach(Screen::Levels).tap(&[Key::T, Enter]);
        player.see(Screen::Cutscene, "scene-round").tap(&[Enter]).reach(Screen::Levels);
    };
    (0..2).for_each(|_| round(&mut player));
    let later = allocation_counter::measure(|| (0..2).for_each(|_| round(&mut player)));
    assert!(later.bytes_current < 16 << 10, "{} bytes more are held", later.bytes_current);
}
