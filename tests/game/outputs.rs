//! What the commands may replace, and what they leave when they cannot write.
#![cfg(target_os = "linux")]

use std::fs;
use std::os::unix::fs::symlink;
use std::process::Output;

use crate::command_line::{Desk, HBF, output_of};

const PICTURES: [&str; 5] = [
    "render a.txt -o",
    "render 1 --plain -o",
    "replay a.txt a.replay --headless --shot",
    "replay a.txt a.replay --headless --gif",
    "solve a.txt --quick --picture",
];
const SOLVE: &str = "solve a.txt --quick -o";
const RECORD: &str = "play a.txt --record";

impl Desk {
    /// Runs a line of shell in which `hbf` is the game.
    fn shell(&self, line: &str) -> Output {
        let script = format!("hbf() {{ \"$0\" \"$@\"; }}; {line}");
        output_of(self.command("sh").args(["-c", &script, HBF]))
    }

    fn bytes(&self, name: &str) -> Vec<u8> {
        fs::read(self.at(name)).unwrap()
    }
}

#[test]
fn a_file_of_another_kind_is_replaced_only_with_force_whatever_its_name() {
    for command in PICTURES.into_iter().chain([SOLVE, RECORD]) {
        for name in ["b.txt", "b.png", "b.replay"] {
            let desk = Desk::new().with(name, "@.D\n###");
            let said = desk.refused(&format!("{command} {name}"));
            assert!(said.starts_with(name) && said.contains("--force"), "{command}: {said}");
            assert_eq!(desk.read(name), "@.D\n###");
        }
        let desk = Desk::new().with("b.txt", "@.D\n###");
        let said = desk.hbf(&format!("{command} b.txt --force"));
        if command == RECORD {
            assert!(said.err.contains("no display"), "{}", said.err);
        } else {
            assert!(said.status == 0 && desk.bytes("b.txt") != b"@.D\n###", "{}", said.err);
        }
    }
}

#[test]
fn a_picture_replaces_a_picture_and_a_replay_a_replay_and_either_an_empty_file() {
    let desk = Desk::new().with("picture", "").with("replay", "\u{feff}# old\r\nHBF-Replay 9\r\n");
    for command in PICTURES {
        desk.ok(&format!("{command} picture"));
    }
    desk.ok(&format!("{SOLVE} replay"));
    assert!(desk.refused(&format!("{SOLVE} picture")).contains("is not a replay"));
    assert!(desk.refused("render a.txt -o replay").contains("is not a picture"));
}

#[test]
fn not_even_force_replaces_an_input_by_any_of_its_names() {
    let desk = Desk::new();
    desk.ok("convert a.txt -o a.tmx");
    fs::create_dir(desk.at("sheets")).unwrap();
    let sheet = concat!(env!("CARGO_MANIFEST_DIR"), "/assets/sheets/hero.png");
    fs::copy(sheet, desk.at("sheets/Hero.png")).unwrap();
    symlink("a.txt", desk.at("soft.tmx")).unwrap();
    symlink("tilesets/things.tsx", desk.at("things.tmx")).unwrap();
    fs::hard_link(desk.at("a.txt"), desk.at("hard.png")).unwrap();
    for words in [
        "render a.txt -o soft.tmx",
        "render a.txt -o hard.png",
        "render ./a.txt -o absent/../a.txt",
        "render a.txt -o sheets/Hero.png",
        "render a.tmx -o tilesets/terrain.png",
        "render a.tmx --plain -o tilesets/terrain.png",
        "solve a.tmx -o tilesets/things.tsx",
        "solve a.txt --picture sheets/Hero.png",
        "replay a.txt a.replay --headless --gif a.replay",
        "play a.txt --record home/progress.toml",
        "convert a.txt -o soft.tmx",
        "new things.tmx",
    ] {
        let said = desk.refused(&format!("{words} --force"));
        assert!(said.contains("this command reads this file"), "{words}: {said}");
    }
}

#[test]
fn not_even_force_lets_two_outputs_share_a_file() {
    let desk = Desk::new();
    symlink("x", desk.at("link")).unwrap();
    for words in [
        "replay a.txt a.replay --headless --shot x --gif ./x",
        "replay a.txt a.replay --headless --shot new/x --gif new/../new/x",
        "solve a.txt -o link --picture x",
    ] {
        assert!(desk.refused(&format!("{words} --force")).contains("a file each"), "{words}");
    }
    assert!(!desk.at("x").exists() && !desk.at("new").exists());
    assert_eq!(desk.shell("hbf solve a.txt --picture x > x").status.code(), Some(1));
}

#[test]
fn a_full_disk_is_reported_and_leaves_the_old_file_and_no_other() {
    for command in PICTURES.into_iter().chain([SOLVE]) {
        let desk = Desk::new().with("old", "old");
        assert!(desk.refused(&format!("{command} /dev/full")).contains("cannot write it"));
        // A limit on the size of files stops a write as a full disk does.
        let output = desk.shell(&format!("trap '' XFSZ; ulimit -f 0; hbf {command} old --force"));
        let said = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.code() == Some(1) && said.contains("old:1: cannot write"), "{said}");
        assert_eq!((&*desk.read("old"), fs::read_dir(&desk.0).unwrap().count()), ("old", 3));
    }
}

#[test]
fn pipes_and_standard_output_are_written_to_and_never_replaced() {
    let desk = Desk::new().with("log", "before\n");
    desk.ok("render a.txt -o a.png");
    for line in [
        "hbf render a.txt -o /dev/stdout",
        "hbf render a.txt -o /dev/fd/3 3>&1",
        // The shell holds the pipe open meanwhile, so that `cat` ends even if the game never opens it.
        "mkfifo pipe; exec 3<>pipe 4<pipe; cat <&4 3>&- & hbf render a.txt -o pipe; exec 3>&-; wait; test -p pipe",
    ] {
        let output = desk.shell(line);
        assert!(output.status.success() && output.stdout == desk.bytes("a.png"), "{line}");
    }
    desk.shell("{ hbf solve a.txt --quick -o /dev/stdout; echo after; } >> log");
    let log = desk.read("log");
    assert!(log.starts_with("before\nhbf-replay 1\n") && log.ends_with("\nafter\n"), "{log}");
}

#[test]
fn a_stream_that_nothing_reads_changes_no_status() {
    let desk = Desk::new().with("bad.txt", "?");
    for (words, status) in [
        ("check a.txt", 0),
        ("check bad.txt", 1),
        ("render bad.txt -o a.png", 1),
        ("new b.tmx", 0),
        ("project", 0),
        ("solve a.txt --quick", 0),
        ("replay a.txt a.replay --headless --trace", 0),
        ("completions bash", 0),
        ("dance", 2),
    ] {
        let (_, closed) = std::io::pipe().unwrap();
        let mut command = desk.command(HBF);
        command.args(words.split(' ')).stdout(closed.try_clone().unwrap()).stderr(closed);
        assert_eq!(command.status().unwrap().code(), Some(status), "{words}");
    }
}
