//! The binary, with no display.

use std::io::Read;
use std::process::{Command, Output, Stdio};
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use hbf::play::Recording;
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::scene::level;

const LEVEL: &str = "[legend]\nm = 'mummy'\n---\n..........\n.@.k..m..D\n##########\n";
const WINS: &str = "hbf-replay 1\nseed 7\n1 shoot\n20\n200 right\n";

pub const HBF: &str = env!("CARGO_BIN_EXE_hbf");
/// Far longer than any command takes on a busy machine. It only turns a hang into a failure.
const PATIENCE: Duration = Duration::from_secs(900);

/// As [`Command::output`], but it kills a command that does not end.
pub fn output_of(command: &mut Command) -> Output {
    fn drain(mut pipe: impl Read + Send + 'static) -> mpsc::Receiver<Vec<u8>> {
        let (send, receive) = mpsc::channel();
        thread::spawn(move || {
            let mut bytes = Vec::new();
            pipe.read_to_end(&mut bytes).unwrap();
            _ = send.send(bytes);
        });
        receive
    }
    command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    let pipes = [drain(child.stdout.take().unwrap()), drain(child.stderr.take().unwrap())];
    let [stdout, stderr] = pipes.map(|pipe| {
        pipe.recv_timeout(PATIENCE).unwrap_or_else(|_| {
            _ = child.kill();
            panic!("{command:?} did not end")
        })
    });
    Output { status: child.wait().unwrap(), stdout, stderr }
}

/// A folder that holds `a.txt` and `a.replay`.
pub struct Desk(pub TempDir);

pub struct Said {
    pub status: i32,
    pub out: String,
    pub err: String,
}

impl Desk {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap()).with("a.txt", LEVEL).with("a.replay", WINS)
    }

    pub fn with(self, name: &str, text: &str) -> Self {
        std::fs::write(self.0.path().join(name), text).unwrap();
        self
    }

    /// A program that runs here, with no display and a home of its own for the game.
    pub fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command
            .current_dir(&self.0)
            .env("HBF_HOME", self.0.path().join("home"))
            .env_remove("DISPLAY")
            .env_remove("WAYLAND_DISPLAY");
        command
    }

    pub fn hbf(&self, words: &str) -> Said {
        let output = output_of(self.command(HBF).args(words.split_whitespace()));
        let [out, err] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Said { status: output.status.code().unwrap(), out, err }
    }

    pub fn picture(&self, name: &str) -> image::RgbaImage {
        image::open(self.0.path().join(name)).unwrap().into_rgba8()
    }
}

/// The text that a recording of `WINS` would have.
fn recorded() -> String {
    let (level, recording) =
        (level(LEVEL).unwrap(), Recording::parse(WINS, "a.replay".as_ref()).unwrap());
    recording.to_text(&level, &recording.run(&level, |_| Ok::<_, ()>(())).unwrap())
}

#[test]
fn a_headless_replay_prints_one_line_with_the_hash_that_another_process_gets() {
    let said = Desk::new().hbf("replay a.txt a.replay --headless");
    let hash = recorded().lines().find_map(|line| line.strip_prefix("hash ")).unwrap().to_owned();
    assert_eq!(
        said.out,
        format!("{{\"outcome\":\"won\",\"ticks\":72,\"deaths\":0,\"hash\":\"{hash}\"}}\n")
    );
    assert_eq!((said.status, &*said.err), (0, ""));
}

#[test]
fn a_trace_has_a_line_for_each_tick_before_the_summary() {
    let said = Desk::new()
        .with("a.replay", "hbf-replay 1\n2")
        .hbf("replay a.txt a.replay --headless --trace");
    let lines: Vec<Value> =
        said.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let hero = json!({"id":1,"kind":"hero","x":19,"y":18,"w":10,"h":14,"gravity":"down","carrier":null,"animation":"idle"});
    assert_eq!(lines[0]["sprites"][0], hero);
    assert_eq!(
        ["tick", "lives", "keys", "air"].map(|field| lines[1][field].as_u64().unwrap()),
        [2, 3, 0, 100]
    );
    assert_eq!((lines.len(), &lines[2]["outcome"]), (3, &json!("playing")));
}

#[test]
fn a_recording_that_no_longer_matches_plays_whole_and_says_why() {
    let rules = format!("rules {}", hbf::rules::VERSION);
    for (level, replay, status, message) in [
        (LEVEL, recorded(), 0, ""),
        (&*LEVEL.replace(".@.k", ".@k."), recorded(), 0, "a.replay:4: the level has changed"),
        (
            LEVEL,
            recorded().replace(&rules, "rules 0").replace("20\n", "21\n"),
            0,
            "a.replay:3: this was recorded under version 0",
        ),
        (LEVEL, recorded().replace("\n20\n", "\n21\n"), 1, "a.replay:5: the run ended with hash"),
    ] {
        let said = Desk::new()
            .with("a.txt", level)
            .with("a.replay", &replay)
            .hbf("replay a.txt a.replay --headless");
        assert!(said.status == status && said.out.contains("won"), "{}", said.err);
        assert!(
            said.err.starts_with(message) && said.err.is_empty() == message.is_empty(),
            "{}",
            said.err
        );
    }
}

#[test]
fn bad_input_gets_its_file_line_and_cause_and_status_one() {
    let desk =
        Desk::new().with("empty.txt", "").with("empty.tmx", "").with("cut.tmx", "<map>\n<layer");
    let desk =
        desk.with("typo.replay", "hbf-replay 1\n3 jmp").with("head.replay", "hbf-replay 1\nsead 3");
    for (words, message) in [
        ("replay none.txt a.replay --headless", "none.txt:1: cannot read it"),
        ("replay a.txt none.replay --headless", "none.replay:1: cannot read it"),
        ("play empty.txt", "empty.txt:1: the sketch is empty"),
        ("render empty.tmx -o a.png", "empty.tmx:1: "),
        ("render cut.tmx -o a.png", "cut.tmx:2: "),
        ("play a.replay", "a.replay:1: a level is a Tiled map"),
        ("play 99", "99:1: the campaign has no such level"),
        ("replay a.txt empty.txt", "empty.txt:1: the file is empty"),
        ("replay a.txt typo.replay", "typo.replay:2: unknown button `jmp`; did you mean `jump`?"),
        ("replay a.txt head.replay", "head.replay:2: unknown header `sead`; did you mean `seed`?"),
        ("render a.txt --plain -o a.png", "a.txt:1: --plain draws a Tiled map"),
        ("render 99 --plain -o a.png", "99:1: the campaign has no such level"),
        ("render a.txt -o a.txt/a.png", "a.txt/a.png:1: cannot write it"),
        ("play a.txt --record ./a.txt", "./a.txt:1: this command reads this file"),
    ] {
        let said = desk.hbf(words);
        assert!(
            said.status == 1 && said.err.starts_with(message) && said.out.is_empty(),
            "{words}: {}",
            said.err
        );
    }
}

#[test]
fn wrong_usage_gets_status_two() {
    assert_eq!(
        ["dance", "play", "render a.txt"].map(|words| Desk::new().hbf(words).status),
        [2; 3]
    );
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "it would open a window and wait")]
fn with_no_display_one_sentence_points_to_headless_and_an_old_recording_is_kept() {
    let desk = Desk::new();
    for words in ["play a.txt --record a.replay", "replay a.txt a.replay"] {
        let said = desk.hbf(words);
        assert!(
            said.status == 1 && said.err.lines().count() == 1 && said.err.contains("--headless"),
            "{}",
            said.err
        );
    }
    assert_eq!(std::fs::read_to_string(desk.0.path().join("a.replay")).unwrap(), WINS);
}

#[test]
fn render_draws_the_whole_level_and_shot_draws_the_view() {
    let desk = Desk::new();
    assert_eq!(desk.hbf("render a.txt -o whole.png").err, "");
    assert_eq!(desk.hbf("replay a.txt a.replay --headless --shot last.png").err, "");
    assert_eq!(
        ["whole.png", "last.png"].map(|name| desk.picture(name).dimensions()),
        [(160, 48), (480, 270)]
    );

    let key_moved = Desk::new().with("a.txt", &LEVEL.replace(".@.k", ".@k."));
    key_moved.hbf("render a.txt -o whole.png");
    assert_ne!(key_moved.picture("whole.png"), desk.picture("whole.png"));
}

#[test]
fn a_plain_picture_can_be_had_of_a_campaign_level_by_its_number() {
    let map = concat!(env!("CARGO_MANIFEST_DIR"), "/maps/01-meadow.tmx");
    let desk = Desk::new();
    desk.ok("render 1 --plain -o number.png");
    desk.ok(&format!("render {map} --plain -o file.png"));
    assert!(desk.picture("number.png") == desk.picture("file.png"));
}

#[test]
fn a_gif_shows_the_chosen_seconds_of_a_run_exactly_as_they_are_drawn() {
    let desk =
        Desk::new().with("b.replay", "hbf-replay 1\n200\n").with("c.replay", "hbf-replay 1\n118\n");
    assert_eq!(desk.hbf("replay a.txt b.replay --headless --gif a.gif --from 1 --for 1").err, "");
    desk.hbf("replay a.txt c.replay --headless --shot last.png");

    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    let film = options.read_info(std::fs::File::open(desk.0.path().join("a.gif")).unwrap());
    let (mut shown, mut hundredths) = (image::RgbaImage::new(480, 270), 0);
    for frame in film.unwrap().into_iter().map(Result::unwrap) {
        hundredths += frame.delay;
        let changes = image::RgbaImage::from_raw(480, 270, frame.buffer.into()).unwrap();
        image::imageops::overlay(&mut shown, &changes, 0, 0);
    }
    assert!(hundredths == 100 && shown == desk.picture("last.png"));

    let late = desk.hbf("replay a.txt b.replay --headless --gif b.gif --from 9");
    assert!(
        late.status == 1 && late.err.starts_with("b.replay:1: it ends after 3.3 s"),
        "{}",
        late.err
    );
    assert_eq!(desk.hbf("replay a.txt b.replay --headless --gif b.replay").status, 1);
}

#[test]
fn completions_know_the_commands_and_their_options() {
    for shell in ["bash", "zsh", "fish", "powershell"] {
        let script = Desk::new().hbf(&format!("completions {shell}")).out;
        assert!(script.contains("generate") && script.contains("from-checkpoint"), "{shell}");
    }
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "it would open a window and wait")]
fn every_example_in_the_help_is_a_command_that_is_understood() {
    let help = Desk::new().hbf("--help").out;
    let examples: Vec<_> = help.lines().filter_map(|line| line.strip_prefix("  hbf ")).collect();
    assert!(examples.len() > 5);
    for example in examples {
        let words = example.split("  ").next().unwrap().replace("\"a deep sea\"", "sea");
        assert_ne!(Desk::new().hbf(&words).status, 2, "{example}");
    }
}
