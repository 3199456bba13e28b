//! The levels that are built in, and their solutions.

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::Arc;

use bb_engine::prelude::*;
use hbf::assets::MAPS;
use hbf::level::pack::PackWorld;
use hbf::level::{Level, Medal, campaign};
use hbf::play::{Outcome, Play, Recording};
use hbf::registry;
use hbf::rules::{EnemyType, Kind, Thing, buttons};
use hbf::view::{self, View};

fn levels() -> impl Iterator<Item = Level> {
    (1..=campaign::files().len()).map(|number| campaign::level(&number.to_string()).unwrap())
}

/// A level's stored replay whose name ends so.
fn stored(level: &Level, ending: &str) -> Recording {
    Recording::load(&MAPS, &Path::new("solutions").join(&level.file).with_extension(ending))
        .unwrap()
}

/// The end of that.
fn played(level: &Level, ending: &str) -> Play {
    let play = stored(level, ending).run(level, |_| Ok::<_, ()>(())).unwrap();
    assert_eq!(
        (play.outcome(), play.deaths(), play.returns()),
        (Outcome::Won, 0, 0),
        "{:?} {ending}",
        level.file
    );
    play
}

/// The levels up to this number are shorter than the rest, and keep their length for their records' sake.
const LAST_SHORT: u32 = 12;

#[test]
fn each_of_thirty_levels_has_a_stored_solution_and_together_they_take_twenty_minutes() {
    assert_eq!(levels().count(), 30);
    let mut total = 0.0;
    for (number, level) in (1..).zip(levels()) {
        let seconds = played(&level, "replay").ticks().as_seconds();
        assert!(seconds >= if number > LAST_SHORT { 30.0 } else { 25.0 }, "{:?}", level.file);
        assert_eq!(level.warnings(), []);
        total += seconds;
    }
    assert!(total >= 20.0 * 60.0, "{total} s");
}

#[test]
fn each_gold_run_earns_the_gold_with_time_to_spare_at_a_pace_of_buttons_that_a_person_can_keep() {
    for (place, listed) in campaign::pack().levels.iter().enumerate() {
        let level = campaign::pack().load(place).unwrap();
        let [gold, run] =
            [listed.medals.time(Medal::Gold).unwrap(), played(&level, "gold.replay").ticks()];
        assert!((1.05..1.2).contains(&(gold.as_seconds() / run.as_seconds())), "{:?}", level.file);
        assert_eq!(listed.medals.all().count(), 3);

        let held = Vec::from_iter(stored(&level, "gold.replay").replay.ticks());
        let shortest = held.chunk_by(PartialEq::eq).rev().skip(1).map(<[_]>::len).min();
        let changes = if listed.is_side() { 10 } else { 5 };
        assert!(shortest >= Some(60 / changes), "{:?}: {shortest:?}", level.file);
    }
}

#[test]
fn it_has_three_worlds_that_each_end_in_a_boss_and_five_levels_that_gems_open() {
    let pack = campaign::pack();
    let ends_in_a_boss = |world: &PackWorld| {
        let last = pack.main_levels().rfind(|place| world.places.contains(place));
        last.is_some_and(|last| pack.levels[last].is_boss)
    };
    assert_eq!(Vec::from_iter(pack.worlds().iter().map(ends_in_a_boss)), [true; 3]);
    assert_eq!(pack.levels.iter().filter(|level| level.is_side()).count(), 5);
}

#[test]
fn the_manual_lists_the_levels_in_their_order_of_play() {
    let rows = include_str!("../../docs/campaign.md").lines();
    let listed = rows.filter_map(|row| row.strip_prefix("| ")?.split(' ').next()?.parse().ok());
    let number = |file: &Path| file.to_str().unwrap()[..2].parse::<u32>().unwrap();
    assert_eq!(
        Vec::<u32>::from_iter(listed),
        Vec::from_iter(campaign::files().into_iter().map(number))
    );
}

#[test]
fn every_enemy_but_a_boss_is_met_in_more_than_one_level() {
    let levels = Vec::from_iter(levels());
    let enemies = registry::placeable().filter(|kind| kind.enemy.is_some());
    let met = |kind: &Kind| {
        levels.iter().filter(|it| it.things.iter().any(|it| it.kind.name == kind.name)).count()
    };
    let once = Vec::from_iter(enemies.filter(|kind| met(kind) < 2).map(|kind| kind.name));
    assert_eq!(once, ["mummy_king", "iron_mole", "baron"]);
}

#[test]
fn the_foundrys_shield_has_run_out_before_the_fastest_route_comes_to_its_keys() {
    let level = campaign::level("8").unwrap();
    let (mut was_shielded, mut keys) =
        (false, level.things.iter().filter(|it| it.kind.name == "key"));
    let near_keys = keys.next().unwrap().area.grown(3 * 16);
    let each_tick = |play: &Play| {
        let (state, hero) = (&play.world.state, play.world[play.world.state.hero].rect());
        was_shielded |= state.shield.is_running();
        if state.shield.is_running() && hero.overlaps(near_keys) {
            Err(play.ticks())
        } else {
            Ok(())
        }
    };
    assert_eq!(stored(&level, "replay").run(&level, each_tick).err(), None);
    assert!(was_shielded);
}

#[test]
fn each_level_has_checkpoints_and_three_gems_that_can_all_be_had() {
    for (number, level) in (1..).zip(levels()) {
        let start = level.world(0);
        assert!(number <= LAST_SHORT || start.count_kind("secret") > 0, "{:?}", level.file);
        assert!(
            start.count_kind("checkpoint") >= 2 && start.count_kind("gem") == 3,
            "{:?}",
            level.file
        );
        assert_eq!(played(&level, "gems.replay").world.state.gems, 3, "{:?}", level.file);
    }
}

#[test]
fn each_flag_on_a_stored_route_is_taken_and_gives_back_his_gravity_or_ground_to_stand_on() {
    for (level, ending) in
        levels().flat_map(|it| ["replay", "gems.replay"].map(|e| (it.clone(), e)))
    {
        let file = level.file.with_extension(ending);
        let (mut touched, mut raised) = (BTreeSet::new(), BTreeSet::new());
        let each_tick = |play: &Play| {
            let (world, hero) = (&play.world, &play.world[play.world.state.hero]);
            let flags = world.find_all("checkpoint");
            touched.extend(flags.filter(|&flag| world[flag].rect().overlaps(hero.rect())));
            if let Some(flag) = world.state.checkpoint.filter(|&flag| raised.insert(flag)) {
                let mut back = play.clone();
                back.step(buttons::RETRY);
                (0..30).for_each(|_| back.step(Buttons::NONE));
                let (place, given) =
                    (level.place(world[flag].rect()), &back.world[world.state.hero]);
                let stands = given.on_ground() && given.rect().overlaps(world[flag].rect());
                assert!(given.gravity() == hero.gravity() || stands, "{file:?} {place}");
            }
            Ok::<_, ()>(())
        };
        stored(&level, ending).run(&level, each_tick).unwrap();
        assert!(touched.is_subset(&raised) && !raised.is_empty(), "{file:?}");
    }
}

#[test]
fn no_level_is_won_by_hopping_to_the_right() {
    for (level, period) in levels().flat_map(|level| [25, 45].map(|period| (level.clone(), period)))
    {
        let mut play = Play::new(&level, 0);
        for tick in 0..3600 {
            if play.outcome() == Outcome::Playing {
                play.step(if tick % period < period - 4 {
                    buttons::RIGHT | buttons::JUMP
                } else {
                    buttons::RIGHT.into()
                });
            }
        }
        assert_ne!(play.outcome(), Outcome::Won, "{:?}", level.file);
    }
}

/// The levels are not part of the rules, so this plays the zoo, which holds every kind.
#[test]
fn a_change_to_how_play_goes_comes_with_a_new_version_of_the_rules() {
    let zoo = zoo();
    let mut play = Play::new(&zoo, 7);
    for tick in 0..2400 {
        let extra = [buttons::JUMP, buttons::SHOOT, buttons::JUMP][tick / 20 % 3];
        play.step(buttons::RIGHT | extra);
    }
    let now = (hbf::rules::VERSION, zoo.hash().to_string(), play.state_hash().to_string());
    let known = (2, "6500c847740fff3a".into(), "804ef5cda5d71218".into());
    assert_eq!(
        now, known,
        "if the zoo is as it was, raise `rules::VERSION`; then put the new values here"
    );
}

fn zoo() -> Level {
    Level::load(Arc::new(MAPS.clone()), "zoo.tmx".as_ref()).unwrap()
}

#[test]
fn the_zoo_has_every_kind_with_a_sign_beside_it_that_names_it() {
    let zoo = zoo();
    let signs = || zoo.things.iter().filter(|thing| thing.kind.name == "sign");
    // A boss needs a room of his own, and has a level to be seen in.
    let has_pen = |kind: &&Kind| kind.name != "sign" && kind.enemy != Some(EnemyType::Boss);
    for kind in registry::placeable().filter(has_pen) {
        let words = kind.name.replace('_', " ").replace("color", "colour");
        let names_it =
            |sign: &&Thing| format!("{:?}", sign.values()).to_lowercase().contains(&words);
        let mut things = zoo.things.iter().filter(|thing| thing.kind.name == kind.name);
        let is_beside = |thing: &Thing| {
            signs().filter(names_it).any(|sign| sign.area.grown(6 * 16).overlaps(thing.area))
        };
        assert!(things.any(is_beside), "{}", kind.name);
    }
}

#[test]
fn the_sheet_of_a_boss_is_decoded_before_play_begins() {
    let (level, mut list) = (campaign::level("24").unwrap(), view::draw_list());
    View::new(&level, &Play::new(&level, 0), &mut list.sheets).unwrap();
    assert_eq!(Vec::from_iter(list.sheets.decoded()), ["iron_mole"]);
}

#[test]
fn starting_level_one_decodes_only_the_sheets_that_it_shows() {
    let level = campaign::level("1").unwrap();
    let (mut play, mut list) = (Play::new(&level, 0), view::draw_list());
    let mut view = View::new(&level, &play, &mut list.sheets).unwrap();
    assert_eq!(list.sheets.usage().decodes, 0);
    play.step(Buttons::NONE);
    view.tick(&play);
    view.draw(&play, &buttons::controls(), &mut list);

    let kinds = |keep: &dyn Fn(&Sprite) -> bool| -> BTreeSet<_> {
        play.world
            .sprites()
            .filter(|(_, sprite)| keep(sprite))
            .map(|(_, sprite)| sprite.look.sheet.as_str())
            .collect()
    };
    let (shown, all) = (kinds(&|sprite| sprite.rect().overlaps(list.view())), kinds(&|_| true));
    assert!(all.len() >= shown.len() + 5, "most of the level's kinds are out of sight");
    let (scenery, sprites): (BTreeSet<_>, BTreeSet<_>) =
        list.sheets.decoded().partition(|name| name.starts_with("meadow_"));
    let sprites: BTreeSet<_> =
        sprites.into_iter().filter(|name| !["hud", "font"].contains(name)).collect();
    assert_eq!(sprites, shown);
    assert!(
        scenery.contains("meadow_ground")
            && !scenery.contains("meadow_water")
            && !scenery.contains("meadow_dirt"),
        "{scenery:?}"
    );
}
