//! Signals: what sends them, what waits for them, and how they are written.

mod barriers;
mod crates;
mod receivers;
mod senders;
mod shown;
mod written;

use bb_engine::prelude::*;

use crate::scene::*;

/// A lever, a plate and a gate of the signal `a`.
const WIRED: &str = "L = { kind = 'lever', sends = 'a' }
p = { kind = 'plate', sends = 'a' }
G = { kind = 'gate', needs = 'a' }
c = 'crate'
";

fn wired(more: &str, rows: &[&str]) -> Scene {
    scene(&format!("{WIRED}{more}"), rows)
}

impl Scene {
    fn is_on(&self, name: &str) -> bool {
        let signals = &self.world.state.signals;
        signals.is_on(signals.all().find(|&signal| signals.name(signal) == name).unwrap())
    }

    fn is_open(&self) -> bool {
        self.the("gate").surface == Surface::Open
    }

    /// Turns the oldest lever over, as an arrow would.
    fn pull(&mut self) -> &mut Self {
        let lever = self.id("lever");
        hbf::rules::harm::hurt(&mut self.world, lever, hbf::rules::Cause::Arrow);
        self.wait(2)
    }
}

/// The same level in each gravity, with the buttons that lead right and left in the sketch. Each line of
/// the legend is a table, to which the gravity is added unless it is a zone's.
fn in_every_gravity(legend: &str, rows: &[&str]) -> Vec<(Scene, [Button; 2])> {
    let mut grid: Vec<Vec<char>> = rows.iter().map(|row| row.chars().collect()).collect();
    let ways =
        [("down", RIGHT, LEFT), ("left", DOWN, UP), ("up", LEFT, RIGHT), ("right", UP, DOWN)];
    let turned = ways.map(|(gravity, on, back)| {
        let turn =
            |line: &str| match ["'gate'", "'lock'", "'zone'"].iter().any(|it| line.contains(it)) {
                true => format!("{line}\n"),
                false => line.replace(" }", &format!(", gravity = '{gravity}' }}\n")),
            };
        let legend: String = legend.lines().chain(["'@' = { kind = 'hero' }"]).map(turn).collect();
        let rows = Vec::from_iter(grid.iter().map(String::from_iter));
        grid =
            (0..grid[0].len()).map(|col| grid.iter().rev().map(|row| row[col]).collect()).collect();
        (scene(&legend, &Vec::from_iter(rows.iter().map(String::as_str))), [on, back])
    });
    turned.into()
}

#[test]
fn a_signal_is_on_while_any_sender_is_and_a_thing_waits_for_all_that_it_lists() {
    let legend = "q = { kind = 'plate', sends = 'b' }\nG = { kind = 'gate', needs = 'a, not b' }";
    let legend = format!(
        "p = {{ kind = 'plate', sends = 'a' }}\nL = {{ kind = 'lever', sends = 'a' }}\n{legend}"
    );
    let mut scene = scene(&legend, &["@.p..q...G.L", "############"]);
    assert!(!scene.wait(5).is_open());
    scene.until(RIGHT, Scene::is_open);
    scene.pull().until(RIGHT, |scene| !scene.is_open());
    assert!(scene.is_on("a") && scene.is_on("b"));
    scene.until(RIGHT, Scene::is_open);
    assert!(!scene.pull().is_open());
}

#[test]
fn a_loop_of_signals_goes_round_a_step_at_a_time() {
    let legend = "T = { kind = 'timer', needs = 'not b', sends = 'a', seconds = 0.1 }
        U = { kind = 'timer', needs = 'a', sends = 'b', seconds = 0.2 }
        V = { kind = 'timer', needs = 'not c', sends = 'c', seconds = 0.1 }";
    let states =
        scene(legend, &["@TUV", "####"]).watch(140, NONE, |it| [it.is_on("a"), it.is_on("c")]);
    let starts = |nth: usize| states.windows(2).filter(|it| !it[0][nth] && it[1][nth]).count();
    assert_eq!([0, 1].map(starts), [9, 19]);
}

#[test]
fn a_checkpoint_holds_the_signals_and_the_keys_as_they_were() {
    let more = "r = { kind = 'key', color = 'gold' }\nM = { kind = 'lever', sends = 'b' }";
    let mut scene = wired(more, &["@.L..!..M.r...G#", "################"]);
    scene.hold(120, RIGHT);
    assert!(scene.is_on("b") && scene.world.state.key_ring.colors().count() == 1);
    scene.hold(1, RETRY).wait(5);
    assert_eq!((scene.is_on("a"), scene.is_on("b"), scene.is_open()), (true, false, true));
    assert_eq!((scene.world.state.key_ring.colors().count(), scene.count("key")), (0, 1));
}

#[test]
fn a_lever_is_a_gain_for_which_an_earlier_flag_is_taken_again() {
    let mut scene = wired("", &["@.!.....!...L#", "##############"]);
    let first = scene.id("checkpoint");
    scene.until(RIGHT, |scene| scene.is_on("a"));
    // He passes the second flag on his way back, so it has the lever and the first has nothing new.
    scene.hold(120, LEFT);
    assert_ne!(scene.world.state.checkpoint, Some(first));

    let mut scene = wired("", &["@.!.....!.#.L", "#############"]);
    let first = scene.id("checkpoint");
    scene.hold(90, RIGHT).hold(120, LEFT).pull().hold(30, RIGHT);
    assert_eq!(scene.world.state.checkpoint, Some(first));
}

#[test]
fn rewinding_takes_a_lever_back() {
    let level = level(&sketch(WIRED, &["@.L.c.p..G", "##########"])).unwrap();
    let mut run = hbf::play::Run::new(level, 0);
    let is_on = |run: &hbf::play::Run| {
        let signals = &run.play().world.state.signals;
        signals.all().any(|signal| signals.is_on(signal))
    };
    (0..40).for_each(|_| run.step(RIGHT.into()));
    assert!(is_on(&run));
    (0..35).for_each(|_| _ = run.step_back());
    assert!(!is_on(&run));
}
