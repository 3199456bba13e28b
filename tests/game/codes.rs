//! Levels as codes, and `hbf share`.

use std::io::Write;

use bb_engine::input::Replay;
use bb_engine::prelude::*;
use flate2::{Compression, write::DeflateEncoder};
use hbf::authoring::{to_code, to_sketch};
use hbf::level::code::{self, CodeError, Contents};
use hbf::level::{Level, campaign};
use hbf::rules::buttons::INVINCIBLE;

use crate::command_line::Desk;
use crate::scene::*;

/// A code of version 1. A code that was sent must always open, so never renew this.
const PINNED: &str = include_str!("samples/code-1.txt");

pub fn holding(stretches: &[(u32, Buttons)]) -> Replay {
    let mut run = Replay::default();
    stretches.iter().for_each(|&(ticks, held)| (0..ticks).for_each(|_| run.push(held)));
    run
}

#[test]
fn a_code_of_the_first_version_opens_as_it_always_has() {
    let level = Level::from_code(PINNED).unwrap();
    assert_eq!((&*level.about.name, level.about.dark), ("Pinned <b>é</b>", true));
    assert_eq!(level.hash().to_string(), "558bdd6357401f84");
    let run = holding(&[(1, SHOOT.into()), (2, LEFT | UP), (3, DOWN | RETRY), (300, RIGHT | JUMP)]);
    assert_eq!(level.authors_run.as_deref(), Some(&run));
}

#[test]
fn a_code_opens_after_a_chat_program_has_been_at_it() {
    let (code, expected) = (PINNED.trim(), Contents::decode(PINNED).unwrap());
    let wrapped = |width, by| {
        let lines = code.as_bytes().chunks(width).map(String::from_utf8_lossy);
        Vec::from_iter(lines).join(by)
    };
    for text in [
        format!("{code}."),
        format!("My HBF 2nd try, not HBF1: `{code}`. Have fun!"),
        format!("<https://example.org/HBF3/index.html#level={code}>"),
        format!("#level={}", wrapped(70, "%0D%0A")),
        wrapped(72, "\r\n> "),
        wrapped(2, "-\u{200b}\u{ad} "),
    ] {
        assert_eq!(Contents::decode(&text).as_ref(), Ok(&expected), "{text}");
    }
}

#[test]
fn a_code_that_is_cut_or_changed_anywhere_is_refused() {
    let code = PINNED.trim();
    for has in 4..code.len() {
        let of = (has >= 15).then_some(code.len());
        assert_eq!(Contents::decode(&code[..has]), Err(CodeError::CutShort { has, of }));
        let other = if &code[has..=has] == "7" { "8" } else { "7" };
        let changed = Contents::decode(&[&code[..has], other, &code[has + 1..]].concat());
        // The last block ends in padding.
        assert!(changed.is_err() || changed == Contents::decode(code), "{has}");
        assert!(changed.is_err() || has >= code.len() - 11, "{has}");
    }
    assert_eq!(Contents::decode(&code.replacen("HBF1", "HBF2", 1)), Err(CodeError::Newer));
    assert_eq!(Contents::decode("hello"), Err(CodeError::Missing));
}

#[test]
fn a_code_that_unpacks_past_a_limit_or_past_what_it_says_is_refused() {
    let decoded = |size: usize, body: &[u8]| {
        let start = (size as u32).to_be_bytes().to_vec();
        let mut encoder = DeflateEncoder::new(start, Compression::fast());
        encoder.write_all(body).unwrap();
        Contents::decode(&code::spell(&encoder.finish().unwrap())).err()
    };
    assert_eq!(decoded(1, b"@"), None);
    assert_eq!(decoded((256 << 20) + 1, b"@"), Some(CodeError::TooLarge));
    assert_eq!(decoded(10, &[b'.'; 100_000]), Some(CodeError::Damaged));
    let endless = [&b"@\0"[..], &[2; 1000], &[255; 1000]].concat();
    assert_eq!(decoded(endless.len(), &endless), Some(CodeError::RunTooLong));
}

#[test]
fn five_screens_of_levels_one_to_twelve_and_two_busy_minutes_fit_in_two_thousand_characters() {
    let (mut random, mut stretches) = (Kiss::new(1), Vec::new());
    let moves = [RIGHT.into(), RIGHT | JUMP, NONE, JUMP.into(), LEFT.into(), RIGHT | SHOOT];
    while stretches.iter().map(|it: &(u32, _)| it.0).sum::<u32>() < 2 * 3600 {
        stretches.push((random.range(2..40) as u32, moves[random.range(0..6) as usize]));
    }
    for number in 1..=12 {
        let mut part = campaign::level(&number.to_string()).unwrap();
        let (cols, rows) = (part.tiles.cols(), part.tiles.rows());
        // Five screens' worth of its cells, from the hero's side.
        let width = (5 * 30 * 17 + rows - 1) / rows;
        let from = (part.things[0].area.x / 16 - width / 2).clamp(0, cols - width);
        let kept = Rect::new(from * 16, 0, width * 16, rows * 16);
        let others = part.tiles.cells_in(part.tiles.bounds());
        others.filter(|it| !(from..from + width).contains(&it.col)).for_each(|cell| {
            part.tiles.set(cell, Tile::EMPTY);
        });
        part.things.retain(|thing| thing.area.overlaps(kept));
        let sketch = Contents::decode(&to_code(&part, []).unwrap().code).unwrap().sketch;
        let length = Contents { sketch, run: Some(holding(&stretches)) }.encode().unwrap().len();
        assert!(length <= 2000, "level {number} takes {length}");
    }
}

#[test]
fn a_code_holds_only_a_run_that_wins_unaided_and_only_up_to_the_win() {
    let level = level("@...D\n#####").unwrap();
    let runs = [LEFT.into(), RIGHT | INVINCIBLE, RIGHT.into()].map(|held| holding(&[(200, held)]));
    assert_eq!(to_code(&level, runs[..2].to_vec()).unwrap().time, None);
    let shared = to_code(&level, runs).unwrap();
    let received = Level::from_code(&shared.code).unwrap();
    let ticks =
        scene("", &["@...D", "#####"]).until(RIGHT, |it| it.outcome() == hbf::play::Outcome::Won);
    assert_eq!(received.authors_run.as_deref(), Some(&holding(&[(ticks, RIGHT.into())])));
    assert_eq!((shared.time, to_sketch(&received)), (Some(Ticks(ticks)), to_sketch(&level)));
}

#[test]
fn share_prints_one_line_that_every_command_takes_as_a_map() {
    let desk = Desk::new();
    let said = desk.hbf("share a.txt --run a.replay");
    let code = said.out.strip_suffix('\n').unwrap();
    assert!(code.bytes().all(|it| it.is_ascii_alphanumeric()) && said.err.contains("wins in"));
    let link = desk.hbf("share a.txt --run a.replay --link https://example.org/#top").out;
    assert_eq!(link, format!("https://example.org/#level={code}\n"));

    let desk = desk.with("sent.txt", &format!("\u{feff}{}\r\n{}.\r\n", &code[..40], &code[40..]));
    let end = desk.hbf("replay a.txt a.replay --headless").out;
    for map in [code, &format!("{code}."), &link, "sent.txt"] {
        assert_eq!(desk.hbf(&format!("replay {map} a.replay --headless")).out, end);
    }
    assert_eq!(desk.hbf(&format!("share {code}")).out, said.out);
    for words in ["check CODE", "render CODE -o a.png", "convert CODE -o a.tmx", "solve CODE"] {
        desk.ok(&words.replace("CODE", code));
    }
    assert!(desk.refused(&format!("check {}", &code[..60])).contains("it has 60 of its"));
    assert!(desk.refused("check HBF1.txt").contains("cannot read it"));
}

#[test]
fn share_finds_a_stored_solution_and_refuses_a_run_that_loses() {
    let desk = Desk::new().with("idle.replay", "hbf-replay 1\n60\n");
    let run_in = |words| Contents::decode(&desk.hbf(words).out).unwrap().run.is_some();
    assert_eq!(["share 1", "share 1 --no-run", "share a.txt"].map(run_in), [true, false, false]);
    assert!(desk.refused("share a.txt --run idle.replay").contains("does not win"));
}
