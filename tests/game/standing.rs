//! What a player's records have earned: which levels are open, and their medals.

use std::path::Path;

use bb_engine::store::{Folders, Store};
use hbf::level::{Medal, campaign};
use hbf::settings;
use hbf::store::{Lock, Progress, Record, Standing, Time};

use crate::pack_tables::{TABLES, pack};

fn win(ticks: u32, gems: &[u32]) -> Record {
    Record::new(Time { ticks, assist: false, rewind: false }, 0, gems.iter().copied().collect())
}

#[test]
fn in_a_pack_a_boss_holds_back_what_follows_and_gems_open_a_side_level() {
    let (pack, mut store) = (pack(TABLES), Store::open(None));
    let keys = [0, 1, 2, 3, 4].map(|place| Some(Progress::key(&pack.load(place).unwrap())));
    let locks = |store: &Store| {
        [0, 1, 2, 3, 4].map(|place| Standing::in_pack(&pack, &keys, store).lock(place))
    };
    let (boss, gems) = (Some(Lock::After(1)), |has| Some(Lock::Gems { needs: 2, has }));
    assert_eq!(locks(&store), [None, None, gems(0), boss, boss]);
    store.get_mut::<Progress>().add(keys[1].as_ref().unwrap(), &win(50, &[1]));
    assert_eq!(locks(&store), [None, None, gems(1), None, None]);
    store.get_mut::<Progress>().add(keys[4].as_ref().unwrap(), &win(50, &[1]));
    assert_eq!(locks(&store), [None; 5]);
}

#[test]
fn a_medal_goes_by_the_best_time_that_had_no_assist_or_rewind() {
    let (medals, mut progress) = (pack(TABLES).levels[0].medals, Progress::default());
    for (assist, rewind) in [(true, false), (false, true)] {
        progress.add("a", &Record::new(Time { ticks: 10, assist, rewind }, 0, [].into()));
        assert_eq!(progress.of("a").unwrap().medal(medals), None);
    }
    progress.add("a", &win(100, &[]));
    assert_eq!(progress.of("a").unwrap().medal(medals), Some(Medal::Silver));
}

fn open_levels(store: &Store) -> Vec<usize> {
    let standing = Standing::in_campaign(store);
    (0..campaign::files().len()).filter(|&place| standing.is_open(place)).collect()
}

#[test]
fn a_new_player_meets_every_main_level_in_turn_and_can_skip_none() {
    let (mut store, mut met) = (Store::open(None), Vec::new());
    for place in campaign::pack().main_levels() {
        met.push(place);
        assert_eq!(open_levels(&store), met);
        assert_eq!(Standing::in_campaign(&store).next_to_win(), Some(place));
        store.get_mut::<Progress>().add(&campaign::name(campaign::files()[place]), &win(9, &[]));
    }
    assert_eq!((open_levels(&store), Standing::in_campaign(&store).next_to_win()), (met, None));
    store.get_mut_or(settings::usual).set(settings::SPEED, 90);
    assert_eq!(open_levels(&store).len(), campaign::files().len());
}

#[test]
fn a_save_of_format_1_keeps_open_what_it_had_and_earns_its_medals_also_once_it_is_written_again() {
    let place_of = |number: usize| {
        let is_it = |file: &&Path| file.to_string_lossy().starts_with(&format!("{number:02}-"));
        campaign::files().iter().position(is_it).unwrap()
    };
    for furthest in 1..=12 {
        let (home, won) = (tempfile::tempdir().unwrap(), place_of(furthest));
        let name = campaign::name(campaign::files()[won]);
        let medals = campaign::pack().levels[won].medals;
        let ticks = medals.time(Medal::Silver).unwrap().0;
        let old = format!(
            "version = 1\n[levels.{name}]\ngems = []\ndeaths = 0\nunaided_ticks = {ticks}\n\
             best = {{ ticks = {ticks}, assist = false, rewind = false }}"
        );
        std::fs::write(home.path().join("progress.toml"), old).unwrap();
        let mut expected = Vec::from_iter((1..=12.min(furthest + 1)).map(place_of));
        expected.extend(campaign::pack().after(won).filter(|it| !expected.contains(it)));
        expected.sort();
        for _ in 0..2 {
            let mut store = Store::open(Folders::within(home.path()));
            assert_eq!(open_levels(&store), expected, "{name}");
            assert_eq!(Standing::in_campaign(&store).medal(won), Some(Medal::Silver));
            store.get_mut::<Progress>().add("another", &win(9, &[]));
            store.save();
            assert_eq!(store.take_notices(), [""; 0]);
        }
        let written = std::fs::read_to_string(home.path().join("progress.toml")).unwrap();
        assert!(written.starts_with("version = 2"));
    }
}
