//! `hbf solve`.

use crate::command_line::Desk;

const WALLED: &str = "#########\n#@###.k.D\n#########\n";
/// In a small place a search so slow-fingered runs out of things to try, and the clock plays no part.
const TO_THE_END: &str = "--changes 2 --seconds 600";

#[test]
fn what_it_writes_wins_when_replayed_and_the_picture_shows_the_route() {
    let desk = Desk::new();
    let said = desk.hbf("solve a.txt -o won.replay --picture route.png");
    assert_eq!((said.status, &*said.out), (0, ""), "{}", said.err);
    let replayed = desk.hbf("replay a.txt won.replay --headless");
    assert_eq!((replayed.status, &*replayed.err), (0, ""));
    assert!(replayed.out.contains("\"won\"") && replayed.out.contains("\"deaths\":0"));
    desk.hbf("render a.txt -o plain.png");
    let (route, plain) = (desk.picture("route.png"), desk.picture("plain.png"));
    assert!(route.dimensions() == plain.dimensions() && route != plain);
}

#[test]
fn with_no_file_the_replay_goes_to_standard_output() {
    assert!(Desk::new().hbf("solve a.txt --quick").out.starts_with("hbf-replay 1\n"));
}

#[test]
fn a_failure_names_the_goal_claims_no_proof_and_shades_what_was_reached() {
    let desk = Desk::new().with("b.txt", WALLED);
    let said = desk.hbf(&format!("solve b.txt -o a.replay --picture reach.png {TO_THE_END}"));
    assert_eq!(said.status, 1);
    for words in ["b.txt:2: ", "does not prove", "the key at cell (6, 1), in column 7"] {
        assert!(said.err.contains(words), "{}", said.err);
    }
    assert_eq!(desk.hbf("replay a.txt a.replay --headless").status, 0, "the old replay is kept");
    desk.hbf("render b.txt -o plain.png");
    let green = |name, col: u32| desk.picture(name).get_pixel(col * 16 + 8, 18)[1];
    assert!(green("reach.png", 1) > green("plain.png", 1));
    assert!(green("reach.png", 7) < green("plain.png", 7));
}

#[test]
fn a_search_that_has_no_time_gives_up_and_asks_for_more() {
    let said = Desk::new().with("b.txt", WALLED).refused("solve b.txt --seconds 0.000000001");
    assert!(said.contains("Try more --seconds"), "{said}");
}

#[test]
fn it_refuses_what_cannot_be_searched_or_written() {
    let desk = Desk::new().with("b.txt", "@.\n##\n");
    for (words, status, cause) in [
        ("solve b.txt", 1, "no way to finish"),
        ("solve a.txt -o a.txt", 1, "reads this file"),
        ("solve a.txt -o x --picture x", 1, "a file each"),
        ("solve a.txt --from-checkpoint 1", 1, "no checkpoint 1"),
        ("solve a.txt --seconds nan", 2, "above zero"),
        ("solve a.txt --changes 0", 2, "1..=60"),
    ] {
        let said = desk.hbf(words);
        assert!(said.status == status && said.err.contains(cause), "{words}: {}", said.err);
    }
}

#[test]
fn it_makes_the_folders_of_what_it_writes() {
    let desk = Desk::new();
    let said = desk.hbf("solve a.txt --quick -o solutions/a.replay --picture art/new/a.png");
    assert_eq!(said.status, 0, "{}", said.err);
    assert!(desk.hbf("replay a.txt solutions/a.replay --headless").out.contains("\"won\""));
    assert_eq!(desk.picture("art/new/a.png").width(), 160);
}

const DROP: &str =
    "k....@......\n########....\n########....\n########....\n########...D\n############\n";

#[test]
fn after_a_replay_it_writes_the_whole_run_with_that_replays_seed() {
    let desk = Desk::new()
        .with("b.txt", DROP)
        .with("b.replay", "hbf-replay 1\nseed 7\n9 right\n1 retry\n");
    let said = desk.hbf("solve b.txt --after b.replay -o won.replay");
    assert_eq!(said.status, 0, "{}", said.err);
    let whole = desk.hbf("solve b.txt --after won.replay").out;
    assert!(whole.contains("seed 7\n") && whole.contains("\n9 right\n1 retry\n"), "{whole}");
    let replayed = desk.hbf("replay b.txt won.replay --headless");
    assert!(replayed.err.is_empty() && replayed.out.contains("\"won\""), "{}", replayed.err);
}

#[test]
fn it_shortens_a_replay_that_wins_fairly_and_refuses_any_other() {
    let desk = Desk::new()
        .with("b.txt", "$..@.....D\n##########\n")
        .with("slow.replay", "hbf-replay 1\nseed 7\n120\n300 right\n")
        .with("short.replay", "hbf-replay 1\n9 right\n")
        .with("retry.replay", "hbf-replay 1\n1 retry\n300 right\n")
        .with("helped.replay", "hbf-replay 1\n300 right invincible\n");
    desk.ok("solve b.txt --shorten slow.replay -o fast.replay");
    let end = desk.hbf("replay b.txt fast.replay --headless").out;
    let end: serde_json::Value = serde_json::from_str(&end).unwrap();
    assert!(end["outcome"] == "won" && end["ticks"].as_u64().unwrap() < 60, "{end}");
    assert!(desk.read("fast.replay").contains("seed 7\n"));
    for other in ["short.replay", "retry.replay", "helped.replay", "slow.replay --gems"] {
        let said = desk.refused(&format!("solve b.txt --shorten {other}"));
        assert!(said.contains("this replay must win"), "{said}");
    }
}

#[test]
fn after_a_replay_into_a_trap_it_does_not_retry_and_says_so() {
    let well = "D.k.@.\n#####.\n#####.\n#####.\n#####.\n######\n";
    let desk = Desk::new().with("b.txt", well).with("b.replay", "hbf-replay 1\n90 right\n");
    let said = desk.refused(&format!("solve b.txt --after b.replay {TO_THE_END}"));
    assert!(said.contains("no way to win after b.replay") && said.contains("ran out of"), "{said}");
    assert!(desk.hbf("solve b.txt --after b.replay -o b.replay").err.contains("reads this file"));
}

#[test]
fn after_a_replay_that_ends_in_a_death_it_goes_on_only_if_a_life_is_left() {
    let desk = Desk::new()
        .with("b.txt", "[legend]\nx = { kind = 'spike', hides = false }\n---\nx.@...D\n#######\n")
        .with("once.replay", "hbf-replay 1\n25 left\n")
        .with("all.replay", "hbf-replay 1\n2000 left\n");
    assert_eq!(desk.hbf("solve b.txt --after once.replay -o won.replay").status, 0);
    assert!(desk.hbf("replay b.txt won.replay --headless").out.contains("\"deaths\":1"));
    let said = desk.hbf("solve b.txt --after all.replay");
    assert!(said.status == 1 && said.err.contains("this replay ends with no lives"));
}
