//! The trap finder, on levels with a planted trap and on their mended twins, and `hbf traps`.

use std::path::Path;

use bb_engine::input::{Buttons, Replay};
use hbf::level::Level;
use hbf::play::Outcome;
use hbf::rules::buttons::{INVINCIBLE, RIGHT};
use hbf::solver::traps::{Finder, Options, Sort};
use hbf::solver::{Guide, Solver, Task};

use crate::command_line::Desk;
use crate::scene::{RETRY, level};

fn sample(name: &str) -> String {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/game/samples/traps");
    std::fs::read_to_string(folder.join(format!("{name}.txt"))).unwrap()
}

fn search(level: &Level, options: Options) -> Finder {
    let mut finder = Finder::new(level, options).unwrap();
    while finder.advance() {}
    assert!(finder.coverage().is_done);
    finder
}

fn sorts(text: &str) -> Vec<Sort> {
    search(&level(text).unwrap(), Options::default()).traps().iter().map(|trap| trap.sort).collect()
}

/// A sample's first line has the sort of its trap, and words from the step that shuts the way.
fn finds_the_trap_and_none_in_the_twin(name: &str) {
    let text = sample(name);
    let (sort, step) = text.lines().next().unwrap()[2..].split_once(':').unwrap();
    let level = level(&text).unwrap();
    let traps = search(&level, Options::default()).traps();
    let said = Vec::from_iter(traps.iter().map(|trap| trap.sentence(&level)));
    let [trap] = &traps[..] else { panic!("{said:#?}") };
    assert!(format!("{:?}", trap.sort) == sort && trap.step.contains(step.trim()), "{said:?}");

    let mut end = trap.recording.run(&level, |_| Ok::<_, ()>(())).unwrap();
    assert_eq!(end.state_hash(), trap.end.state_hash());
    assert_eq!((end.outcome(), end.deaths()), (Outcome::Playing, 0));
    end.step(RETRY);
    let task = Task {
        budget: Some(if trap.sort == Sort::Retry { 50_000 } else { 3000 }),
        ..Task::default()
    };
    let mut solver = Solver::from_play(&Guide::new(&level).unwrap(), end, task).unwrap();
    solver.finish();
    assert_eq!(solver.has_won(), trap.sort == Sort::Retry, "whether a retry helps");

    assert_eq!(sorts(&sample(&format!("{name}-mended"))), []);
}

mod finds_the_trap_and_none_in_the_twin {
    macro_rules! samples {
        ($($name:ident)*) => {$(
            #[test]
            fn $name() {
                super::finds_the_trap_and_none_in_the_twin(&stringify!($name).replace('_', "-"));
            }
        )*};
    }

    samples! {
        pit pit_behind_the_start cellar pool yard_over_a_spring pit_past_a_ferry
        key_behind_a_drop flag_below_a_key flag_in_a_pit flag_on_a_trap_door
        gold_wall flag_by_lost_steps ceiling_pocket wall_walk
        bombed_bridge bombed_shaft spent_shield stepping_stone
        crate_in_a_corner crate_past_its_plate flag_far_from_a_crate
        timer_that_runs_once lock_below_its_key lever_behind_its_gate
        arena_without_the_key flag_in_a_flooded_cell
        crate_afloat slow_tank cellar_behind_a_far_lever
    }
}

const TWO_PITS: &str = "\
####################
#..................#
#........k.........#
#.@..............D.#
####..#######..#####
####..#######..#####
####..#######..#####
####..#######..#####
####xx#######..#####
####################";

#[test]
fn a_fall_to_a_quick_death_is_no_trap_and_a_pit_is_one_with_or_without_the_key() {
    let legend = "[legend]\nx = { kind = 'spike', hides = false }\n---\n";
    assert_eq!(sorts(&format!("{legend}{TWO_PITS}")), [Sort::Retry]);
    assert_eq!(sorts(&TWO_PITS.replace('x', ".")), [Sort::Retry; 2]);
}

#[test]
fn a_pull_that_he_can_creep_out_of_is_no_trap_and_nor_is_one_that_kills_him_when_he_lets_go() {
    let legend = "[legend]
        H = { kind = 'hero', gravity = 'none' }
        O = { kind = 'black_hole', reach = 8, strength = 1.5 }
        W = { kind = 'wind', speed = 9 }
        x = { kind = 'spike', hides = false }
        ---";
    let open = "#............#";
    let pull = ["##############", "#DH..........#", open, open, "#..........O.#", "##############"];
    let wall = "####.#####";
    let gale = ["#.@.....D#", wall, wall, wall, wall, "#WWWWWWxx#", "##########"];
    for rows in [&pull[..], &gale] {
        assert_eq!(sorts(&format!("{legend}\n{}", rows.join("\n"))), [], "{rows:?}");
    }
}

#[test]
fn a_search_that_is_cut_short_knows_the_place_that_it_doubts() {
    let mut finder = Finder::new(&level(&sample("pit")).unwrap(), Options::default()).unwrap();
    while finder.coverage().suspect.is_none() && finder.advance() {}
    let suspect = finder.coverage().suspect.unwrap();
    assert!(finder.traps().is_empty());
    while finder.advance() {}
    assert_eq!((suspect.y / 16, finder.coverage().suspect), (finder.traps()[0].cell.row, None));
}

#[test]
fn a_level_with_no_way_to_win_is_lost_from_the_start() {
    assert_eq!(sorts("#######\n#@.#.D#\n#######"), [Sort::Start]);
}

#[test]
fn threads_and_memory_do_not_change_what_it_finds() {
    let level = level(&sample("flag-below-a-key")).unwrap();
    let [roomy, tight] = [(3, 64 << 20), (1, 200_000)].map(|(threads, snapshot_bytes)| {
        let finder = search(&level, Options { threads, snapshot_bytes, ..Options::default() });
        (finder.coverage(), finder.traps()[0].end.state_hash())
    });
    assert_eq!(roomy, tight);
}

#[test]
fn a_known_route_counts_as_a_win_unless_it_needs_an_assist() {
    let has_won = |floor: &str, held: Buttons| {
        let level =
            level(&format!("[legend]\nm = 'mummy'\n---\n#########\n@...{floor}...D\n#########"));
        let mut route = Replay::default();
        (0..200).for_each(|_| route.push(held));
        let options = Options { route: Some(route), ..Options::default() };
        Finder::new(&level.unwrap(), options).unwrap().coverage().has_won
    };
    assert!(has_won(".", RIGHT.into()) && !has_won("m", RIGHT | INVINCIBLE));
}

#[test]
fn the_command_names_each_trap_and_writes_a_replay_and_a_picture() {
    let desk = Desk::new().with("b.txt", &sample("pit"));
    let said = desk.hbf("traps b.txt -o out --picture traps.png --threads 2");
    assert!(said.status == 1 && said.err.contains("does not prove"), "{}", said.err);
    let [line] = Vec::from_iter(said.out.lines())[..] else { panic!("{}", said.out) };
    assert!(
        (6..9).any(|col| line.ends_with(&format!("gets him out [at cell ({col}, 7)]"))),
        "{line}"
    );
    let replayed = desk.hbf("replay b.txt out/trap-1.replay --headless");
    assert!(replayed.err.is_empty() && replayed.out.contains("\"playing\""), "{}", replayed.err);

    let picture = desk.picture("traps.png");
    let is_red = |col: u32, row: u32| {
        let pixel = picture.get_pixel(col * 16 + 8, row * 16 + 2);
        pixel[0] > pixel[1]
    };
    assert!((6..9).any(|col| is_red(col, 7)) && !is_red(4, 3));
}

#[test]
fn the_command_claims_no_proof_and_says_how_much_it_covered_when_time_runs_out() {
    let desk = Desk::new().with("b.txt", "#@..D#\n######");
    for (words, said_of_it) in
        [("traps b.txt", "found no trap in"), ("traps 1 --seconds 0.01", "it covered")]
    {
        let said = desk.hbf(words);
        assert_eq!((said.status, &*said.out), (0, ""), "{}", said.err);
        assert!(
            said.err.contains(said_of_it) && said.err.contains("does not prove"),
            "{}",
            said.err
        );
    }
}

#[test]
fn the_command_refuses_what_cannot_be_searched_or_written() {
    let desk = Desk::new().with("b.txt", "@.\n##\n").with("trap-1.replay", "my notes");
    for (words, status, cause) in [
        ("traps b.txt", 1, "no way to finish"),
        ("traps a.txt --picture a.txt --force", 1, "reads this file"),
        ("traps a.txt -o .", 1, "is not a replay"),
        ("traps a.txt --seconds 0", 2, "above zero"),
    ] {
        let said = desk.hbf(words);
        assert!(said.status == status && said.err.contains(cause), "{words}: {}", said.err);
    }
}

#[test]
fn solving_from_a_checkpoint_fails_if_it_can_be_taken_without_the_key() {
    let solve = |name| {
        Desk::new().with("b.txt", &sample(name)).hbf("solve b.txt --from-checkpoint 1 --quick")
    };
    let said = solve("flag-below-a-key");
    assert_eq!((said.status, &*said.out), (1, ""));
    assert!(said.err.contains("a retry does not help"), "{}", said.err);
    assert_eq!(solve("flag-below-a-key-mended").status, 0);
}
