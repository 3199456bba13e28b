//! Random buttons in random sketches of all kinds, in all gravities.
//!
//! `HBF_SOAK_TICKS=10000000 cargo test --release --test game soak` runs it for longer.

use bb_engine::audio::Audio;
use bb_engine::prelude::*;
use fastrand::Rng;
use hbf::assets::Assets;
use hbf::play::{Outcome, Play};
use hbf::registry;
use hbf::rules::{Allowed, Kind, Thing, World, buttons, layers};
use hbf::view::{self, View};

use crate::scene::{RETRY, level, sketch};

const COLS: usize = 24;
const ROWS: usize = 16;
const TICKS_A_LEVEL: u32 = 1500;

fn value(allowed: Allowed, rng: &mut Rng) -> String {
    match allowed {
        Allowed::Flag => rng.bool().to_string(),
        Allowed::Number(least, most) => {
            let between = least + (most - least) * rng.f32() / 4.0;
            rng.choice([least, most, between]).unwrap().to_string()
        }
        Allowed::Whole(least, most) => rng.i32(least..=most.min(least + 8)).to_string(),
        Allowed::Choice(names) => format!("'{}'", rng.choice(names).unwrap()),
        Allowed::Text => "'Press {jump}.'".into(),
        Allowed::Signal => format!("'{}'", rng.choice(["a", "b", "c"]).unwrap()),
        Allowed::Needs => {
            format!("'{}'", rng.choice(["a", "b", "c", "not a", "not b", "a, not c"]).unwrap())
        }
        Allowed::Sheet => "''".into(),
        Allowed::Route => format!(
            "{:?}",
            (0..rng.u8(..4)).map(|_| [rng.i32(-6..6), rng.i32(-6..6)]).collect::<Vec<_>>()
        ),
    }
}

fn entry(character: char, kind: &Kind, rng: &mut Rng) -> String {
    let mut settings = format!("kind = '{}'", kind.name);
    for spec in Thing::properties(kind) {
        if rng.u8(..3) == 0 || spec.allowed == Allowed::Signal {
            settings += &format!(", {} = {}", spec.name, value(spec.allowed, rng));
        }
    }
    format!("'{character}' = {{ {settings} }}\n")
}

pub fn random_sketch(rng: &mut Rng) -> String {
    let kinds: Vec<_> = registry::placeable().filter(|kind| kind.name != "hero").collect();
    let mut legend = entry('@', registry::named("hero").unwrap(), rng);
    for (character, tile) in ('0'..).zip(["slope", "slope", "one_way", "one_way"]) {
        let gravity = rng.choice(["up", "left", "right"]).unwrap();
        legend += &format!("{character} = {{ kind = '{tile}', gravity = '{gravity}' }}\n");
    }

    let mut rows = vec![vec!['.'; COLS]; ROWS];
    for _ in 0..rng.u8(8..30) {
        let tile = rng.choice("######==H~~~%%/\\0123".chars().collect::<Vec<_>>()).unwrap();
        let (left, top, wide) = (rng.usize(..COLS), rng.usize(..ROWS), rng.bool());
        let (cols, height) = if wide || tile == '~' {
            (rng.usize(1..9), rng.usize(1..4))
        } else {
            (1, rng.usize(1..6))
        };
        rows.iter_mut()
            .skip(top)
            .take(height)
            .for_each(|row| row.iter_mut().skip(left).take(cols).for_each(|cell| *cell = tile));
    }
    if rng.u8(..5) > 0 {
        (rows[0], rows[ROWS - 1]) = (vec!['#'; COLS], vec!['#'; COLS]);
    }
    for character in ('\u{100}'..).take(rng.usize(10..50)) {
        let kind = if rng.u8(..8) == 0 {
            registry::named("gravity").unwrap()
        } else {
            rng.choice(&kinds).unwrap()
        };
        legend += &entry(character, kind, rng);
        rows[rng.usize(1..ROWS - 1)][rng.usize(..COLS)] = character;
    }
    rows[rng.usize(1..ROWS - 1)][rng.usize(..COLS)] = '@';
    let rows: Vec<String> = rows.into_iter().map(String::from_iter).collect();
    let header = format!(
        "dark = {}\ntheme = '{}'\n",
        rng.u8(..6) == 0,
        rng.choice(hbf::level::About::THEMES).unwrap()
    );
    header + &sketch(&legend, &rows.iter().map(String::as_str).collect::<Vec<_>>())
}

fn fault(world: &World, most_sprites: usize) -> Option<String> {
    let faulty = |(id, sprite): (SpriteId, &Sprite)| {
        let is_body = (layers::BODIES | layers::BUBBLE).has(sprite.layer()) && !sprite.ghost;
        let what = if !sprite.vel.is_finite() || !sprite.tilt().is_finite() {
            "has a motion that is not a number"
        } else if is_body && !world.fits(id, sprite.rect()) {
            "is inside a solid"
        } else if sprite.carrier().is_some_and(|carrier| !world.is_alive(carrier)) {
            "rides a dead carrier"
        } else {
            return None;
        };
        Some(format!("the {} {what}: {sprite:?}", sprite.kind()))
    };
    world
        .sprites()
        .find_map(faulty)
        .or((world.count() > most_sprites).then(|| format!("there are {} sprites", world.count())))
}

/// Plays one random level, and returns the ticks that it ran. With `shown` it is drawn and sounded too.
fn soak(seed: u64, shown: bool) -> u32 {
    let mut rng = Rng::with_seed(seed);
    let text = random_sketch(&mut rng);
    let level = match level(&text) {
        Err(error) if error.contains("the hero at cell") => return 0,
        other => other.unwrap_or_else(|error| panic!("{error}\n{text}")),
    };
    let makers = ["bubble_source", "spawner", "cannon"].map(|kind| level.world(0).count_kind(kind));
    let most_sprites = level.things.len() * 2 + makers.iter().sum::<usize>() * 40 + 10;
    let mut play = Play::new(&level, seed);
    let (mut list, (mut audio, _output)) = (view::draw_list(), Audio::new(Assets));
    let mut view = shown.then(|| View::new(&level, &play, &mut list.sheets).unwrap());
    let mut held = Buttons::NONE;
    for tick in 1..=TICKS_A_LEVEL {
        if rng.u8(..9) == 0 {
            held = buttons::ALL
                .into_iter()
                .filter(|&button| rng.u32(..if button == RETRY { 100 } else { 3 }) == 0)
                .collect();
        }
        play.world.state.lives = 3;
        play.step(held);
        if let Some(fault) = fault(&play.world, most_sprites) {
            panic!("seed {seed}, tick {tick}: {fault}\n{text}");
        }
        if let Some(view) = &mut view {
            view.tick(&play);
            if tick % 5 == 0 {
                view.draw(&play, &buttons::controls(), &mut list);
            }
            view::sound(&play, &mut audio);
        }
        if play.outcome() == Outcome::Won && tick % 100 == 0 {
            play = Play::new(&level, seed);
        }
    }
    assert_eq!([list.sheets.take_errors(), audio.take_errors()].concat(), [], "seed {seed}");
    TICKS_A_LEVEL
}

pub fn ticks_wanted() -> u32 {
    std::env::var("HBF_SOAK_TICKS").map_or(100_000, |ticks| ticks.parse().unwrap())
}

#[test]
fn nothing_breaks_whatever_is_placed_and_pressed() {
    let wanted = ticks_wanted();
    let (mut ticks, mut seed) = (0, 0);
    while ticks < wanted {
        ticks += soak(seed, false);
        seed += 1;
    }
    assert!(seed as u32 * TICKS_A_LEVEL < wanted * 2, "most levels could not be loaded");
}

#[test]
fn every_animation_and_sound_that_play_asks_for_exists() {
    assert!((1000..1012).map(|seed| soak(seed, true)).sum::<u32>() > 0);
}

/// In this one a trap door shuts across a bubble that is still growing.
#[test]
fn a_bubble_never_finishes_growing_inside_a_solid() {
    assert_eq!(soak(3686, false), TICKS_A_LEVEL);
}
