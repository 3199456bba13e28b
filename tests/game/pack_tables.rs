//! The tables of `pack.toml`: medal times, side levels, worlds and bosses.

use std::path::Path;
use std::sync::Arc;

use bb_engine::files::Memory;
use bb_engine::prelude::*;
use hbf::authoring::check_pack;
use hbf::level::pack::{Manifest, PackWorld};
use hbf::level::{Medal, Pack};

const LEVELS: &str = "levels = ['a.txt', 'b.txt', 'side.txt', 'my hill.txt', 'e.txt']\n";
pub const TABLES: &str = "
[level.a]
gold = 1.5
silver = '0:02'
bronze = '1:10.25'
[level.b]
boss = true
[level.side]
gems = 2
[level.'my hill']
world = 'Peaks'
";

/// Five levels with a gem each, and a gold run for the first that takes over a second.
fn files(toml: &str) -> Arc<Memory> {
    let names = ["a", "b", "side", "my hill", "e"].into_iter().zip(1..);
    let level = |files: Memory, (name, length)| {
        let sketch = format!("@${}D\n{}", ".".repeat(length), "#".repeat(length + 3));
        files.with(format!("p/{name}.txt"), sketch)
    };
    let files = names.fold(Memory::default(), level).with("p/pack.toml", toml);
    Arc::new(files.with("p/solutions/a.gold.replay", "hbf-replay 1\n60\n200 right"))
}

pub fn pack(tables: &str) -> Pack {
    Pack::open(files(&format!("{LEVELS}{tables}")), "p".as_ref()).unwrap()
}

fn problems(toml: &str) -> Vec<String> {
    check_pack(files(toml), "p".as_ref()).1.iter().map(ToString::to_string).collect()
}

#[test]
fn a_packs_tables_give_its_medals_side_levels_worlds_and_bosses() {
    let pack = pack(TABLES);
    assert_eq!(problems(&format!("{LEVELS}{TABLES}")), [""; 0]);
    let medals = pack.levels[0].medals;
    let earned = [90, 91, 120, 121, 4215, 4216].map(|ticks| medals.earned_by(Ticks(ticks)));
    let [bronze, silver, gold] = Medal::ALL.map(Some);
    assert_eq!(earned, [gold, silver, silver, bronze, bronze, None]);
    assert_eq!(medals.next_after(bronze), Some((Medal::Silver, Ticks(120))));
    assert_eq!(medals.next_after(gold), None);
    assert_eq!([0, 1, 2, 3, 4].map(|it| pack.after(it)), [Some(1), Some(3), None, Some(4), None]);
    let world = |name: &str, places| PackWorld { name: name.into(), places };
    assert_eq!(pack.worlds(), [world("p", 0..3), world("Peaks", 3..5)]);
}

#[test]
fn the_ending_does_not_wait_for_a_side_level_that_is_listed_last() {
    let pack = pack("[level.e]\ngems = 1");
    assert_eq!((pack.after(3), pack.is_finale(3), pack.is_finale(4)), (None, true, false));
}

#[test]
fn the_tables_work_as_people_type_them() {
    let typed = "[Level.A.txt]\r\nGOLD = '1,5 s'\r\n Silver = 2\r\nbronze = 70.25\r\n\r\n\
                 [Level.My-Hill]\r\nworld = ' Peaks '\r\n[Level]\r\nb = { boss = 'True' }\r\n'side.txt'.gems = '2'";
    let terms = |pack: Pack| {
        Vec::from_iter(
            pack.levels.iter().map(|it| (it.medals, it.needs_gems, it.is_boss, it.world.clone())),
        )
    };
    assert_eq!(terms(pack(typed)), terms(pack(TABLES)));
    assert_eq!(problems(&format!("\u{feff}{LEVELS}{typed}")), [""; 0]);
}

#[test]
fn check_names_the_line_and_the_cause_of_each_fault_in_the_tables() {
    for (tables, said) in [
        ("[level.sidr]\ngems = 1\nboss = true", "2: unknown level `sidr`; did you mean `side`?"),
        ("[level.a]\ngld = 3", "3: unknown key `gld`; did you mean `gold`?"),
        ("[level.a]\ngold = 'fast'", "3: `gold` must be a time under a day"),
        ("[level.a]\ngold = [3]", "3: `gold` cannot be a list"),
        ("[level.a]\ngold = 1:10", r#"in quotes as `"1:10"`"#),
        ("[level.a]\ngold = 9\nsilver = 8", "4: `silver` is 0:08.00 and `gold` is 0:09.00"),
        ("[level.a]\ngold = 3\n[level.'a.txt']\ngold = 4", "5: `gold` is set twice"),
        (
            "[level.a]\ngold = 1",
            "2: `a.txt` needs 0:01.00 for `gold`, but its gold run takes 0:01.",
        ),
        ("[level.a]\ngems = 1", "3: the first level cannot need gems"),
        ("[level.b]\ngems = -1", "3: `gems` must be a whole number"),
        ("[level.b]\ngems = 3\n[level.e]\ngems = 5", "4: `e.txt` can never open: it needs 5 gems"),
        ("[level.b]\nboss = 'big'", "3: `boss` must be true or false"),
        ("[level.b]\nworld = true", "3: `world` must be a name in quotes"),
        ("[level.b]\nauthor = 'Ada'", "3: `author` is about the whole pack"),
        ("gold = 3", "2: `gold` belongs under a level's heading"),
        ("[levels.a]\ngold = 3", "a level's heading has no s"),
        ("[level.my hill]\ngold = 3", "put such a name in quotes"),
        ("[level.café]\ngold = 3", "put such a name in quotes"),
        ("[level.a]\ngold = 1,5", "write a time as `31.5`"),
        ("[a]\ngold = 3", "2: unknown heading; that of a level is written as `[level.a]`"),
    ] {
        let told = problems(&format!("{LEVELS}{tables}"));
        assert!(told.len() == 1 && told[0].contains(said), "{tables}: {told:?}");
    }
    let twice = problems(&format!("{LEVELS}[level.a]\ngold = 3\ngold = 4"));
    assert!(twice[0].ends_with("4: this file is not valid TOML: duplicate key"), "{twice:?}");
}

#[test]
fn the_tables_outlast_a_new_order_and_a_zip() {
    let reversed = Vec::from_iter(pack("").manifest.levels.iter().rev().cloned());
    let text = Manifest::with_levels(&format!("{LEVELS}{TABLES}"), Path::new("p"), &reversed);
    let zip = Pack::open(files(&text.unwrap()), "p".as_ref()).unwrap().zipped().unwrap();
    let sent =
        Pack::open(Arc::new(Memory::default().with("p.zip", zip)), "p.zip".as_ref()).unwrap();
    assert_eq!(sent.levels[4].medals, pack(TABLES).levels[0].medals);
    assert!(sent.levels[3].is_boss && sent.levels[2].is_side());
}
