//! The hero reaches the princess, and the cast and the credits roll.

use bb_engine::app::{Context, Go, Scene};
use bb_engine::audio::Sound;
use bb_engine::draw::{Align, Blend, Colour, Depth, DrawList, Pen, Pose};
use bb_engine::prelude::*;
use bb_engine::ui::Ui;

use super::background::{Acting, MenuBackground};
use super::{records, swing};
use crate::level::campaign;
use crate::registry;
use crate::view::SIZE;
use crate::view::lettering::{CENTRED, GOLD, HEADING, INK, TEXT, THEME};
use crate::view::scenery::BACKDROP;

/// The hero runs between these ticks, which brings him to the princess's side.
const RUNS: std::ops::Range<u32> = 30..81;
/// The cheering and the fireworks start after this long, and the credits after this.
const FIREWORKS: Ticks = Ticks(115);
const ROLL: Ticks = Ticks(170);
/// Hearts rise from between the two, each for this many ticks.
const HEARTS: IVec2 = ivec2(136, 172);
const HEART_LIFE: u32 = 120;
/// The roll rises by a pixel in this many ticks.
const TICKS_A_PIXEL: u32 = 2;
/// The middle and the width of the column that the credits roll in, and where its last lines stop.
const MIDDLE: i32 = SIZE.x - WIDTH / 2;
const WIDTH: i32 = 200;
const LAST_TOP: i32 = 88;
/// A rocket goes up every so many ticks, and is gone after so many.
const ROCKET_EVERY: u32 = 24;
const ROCKET_LIFE: u32 = 100;
const ROCKET_CLIMB: u32 = 30;
const SPARKS: [u32; 4] = [0xffe873, 0xf27fb2, 0x2fd0b5, 0x8fd6f0];

/// What is said before the cast, and after it.
const STORY: [&str; 3] = ["The princess is free,", "and the bubbles rise again", "over the falls."];
const CREDITS: [(&str, &[&str]); 3] = [
    ("Code, art, music and levels", &["Written by Claude, an AI model"]),
    ("Engine", &["BB"]),
    (
        "With thanks to the makers of",
        &["Rust and Tiled", "macroquad, rodio and gilrs", "and every other crate inside"],
    ),
];

enum Line {
    Heading(&'static str),
    Role(&'static str),
    Words(String),
    /// A kind, with its picture.
    Cast(&'static str),
    Gap,
}

impl Line {
    fn height(&self) -> i32 {
        match self {
            Self::Role(_) | Self::Words(_) => 14,
            Self::Heading(_) | Self::Gap => 26,
            Self::Cast(_) => 30,
        }
    }

    fn draw(&self, pen: &mut Pen<'_>, at: IVec2, time: Ticks) {
        match self {
            Self::Heading(words) => pen.text(words, at, HEADING),
            Self::Role(words) => pen.text(words, at, CENTRED.coloured(THEME.gauge)),
            Self::Words(words) => pen.text(words, at, CENTRED),
            Self::Cast(kind) => {
                let sheet = pen.sheets().get(kind);
                let moving = ["run", "walk", "fly", "swim", "roll", "crawl", "out", "idle"];
                let animation =
                    moving.iter().find_map(|tag| pen.sheets().find_animation(sheet, tag));
                let picture = match animation {
                    Some(animation) => pen.sheets().play(animation, time),
                    None => pen.sheets().frame(sheet, 0),
                };
                pen.picture(picture, at + ivec2(-28, 20));
                let name = kind[..1].to_uppercase() + &kind[1..];
                pen.text(name, at + ivec2(0, 9), TEXT.aligned(Align::Left));
            }
            Self::Gap => {}
        }
    }
}

/// The last scene of the campaign.
pub struct Ending {
    background: MenuBackground,
    lines: Vec<Line>,
    /// How far the roll has risen, and how far it must to bring up the totals, in pixels.
    risen: i32,
    whole: i32,
    time: Ticks,
}

impl Ending {
    pub(super) fn new(context: &Context) -> Self {
        let words = |words: &&str| Line::Words((*words).into());
        let enemies =
            registry::placeable().filter(|kind| kind.enemy.is_some()).map(|kind| kind.name);
        let mut lines: Vec<_> = STORY.iter().map(words).collect();
        lines.extend([Line::Gap, Line::Heading("The cast")]);
        lines.extend(enemies.chain(["princess", "hero"]).map(Line::Cast));
        for (role, names) in CREDITS {
            lines.extend([Line::Gap, Line::Role(role)].into_iter().chain(names.iter().map(words)));
        }
        lines.extend([Line::Gap, Line::Gap, Line::Gap, Line::Gap]);
        let whole = lines.iter().map(Line::height).sum::<i32>() + SIZE.y - LAST_TOP;

        let records = records::of_campaign(context);
        let won = || records.iter().flatten();
        let levels = (0..records.len()).filter_map(|place| campaign::pack().load(place).ok());
        let all_gems: u32 = levels.map(|level| records::gems_in(&level)).sum();
        let gems: usize = won().map(|record| record.gems.len()).sum();
        let time = won().fold(0, |sum: u32, record| sum.saturating_add(record.best.ticks));
        lines.extend([
            Line::Heading("The end"),
            Line::Words(format!("Levels won: {} of {}", won().count(), records.len())),
            Line::Words(format!("Gems found: {gems} of {all_gems}")),
            Line::Words(format!("Best times together: {}", Ticks(time))),
            Line::Gap,
            Line::Role("Thank you for playing!"),
        ]);
        let background =
            MenuBackground::of_sketch(include_str!("ending.txt"), "ending", Ticks::ZERO);
        Self { background, lines, risen: 0, whole, time: Ticks::ZERO }
    }

    fn draw_roll(&self, pen: &mut Pen<'_>, rolling: u32) {
        let column = Rect::new(MIDDLE - WIDTH / 2, 0, WIDTH, SIZE.y);
        let shown = (rolling as f32 / 40.0).min(1.0);
        pen.rect(column, INK.faded(0.6 * shown));
        pen.rect(column.beside(Dir::Left, 1), GOLD.faded(0.5 * shown));
        let mut y = SIZE.y - self.risen;
        for line in &self.lines {
            if (-2 * line.height()..SIZE.y + line.height()).contains(&y) {
                line.draw(pen, ivec2(MIDDLE, y), self.time);
            }
            y += line.height();
        }
    }
}

impl Scene for Ending {
    fn fills_view(&self) -> bool {
        true
    }

    fn own_list(&mut self) -> Option<&mut DrawList> {
        Some(&mut self.background.list)
    }

    fn tick(&mut self, context: &mut Context) -> Go {
        self.background.tick(match self.time {
            time if time >= FIREWORKS => Acting::Cheering,
            time if RUNS.contains(&time.0) => Acting::RunningRight,
            _ => Acting::Standing,
        });
        self.time.count_up();
        if self.time == FIREWORKS {
            context.audio.play(Sound::new("princess").vary(0.0));
        }
        let rises = self.time > ROLL && self.time.0.is_multiple_of(TICKS_A_PIXEL);
        self.risen = (self.risen + i32::from(rises)).min(self.whole);
        Go::Stay
    }

    fn draw(&mut self, _: &mut DrawList, _: &Context) {
        self.background.draw();
        if let Some(time) = self.time.0.checked_sub(FIREWORKS.0) {
            let list = &mut self.background.list;
            fireworks(&mut list.screen(Depth(BACKDROP.0 + 1)).blend(Blend::Add), time);
            hearts(&mut list.screen(bb_engine::ui::DEPTH), time);
        }
    }

    fn ui(&mut self, ui: &mut Ui<'_>, _: &mut Context) -> Go {
        let Some(rolling) = self.time.0.checked_sub(ROLL.0) else { return Go::Stay };
        ui.paint(|pen| self.draw_roll(pen, rolling));
        ui.footer(if self.risen == self.whole { "To the title" } else { "Skip" }, "");
        let goes_on = ui.confirmed() || ui.back();
        if goes_on && std::mem::replace(&mut self.risen, self.whole) == self.whole {
            return Go::Back.with_transition();
        }
        Go::Stay
    }
}

fn hearts(pen: &mut Pen<'_>, time: u32) {
    let heart = pen.sheets().picture("menu", "heart", Ticks::ZERO);
    for since in (0..3).filter_map(|number| time.checked_sub(number * HEART_LIFE / 3)) {
        let age = (since % HEART_LIFE) as i32;
        let at = HEARTS + ivec2(swing(age, 70, 4.0), -age / 3);
        pen.sprite(Pose::new(heart, at).faded(3.0 - 3.0 * age as f32 / HEART_LIFE as f32));
    }
}

/// Each rocket follows from its number alone, so nothing has to be kept.
fn fireworks(pen: &mut Pen<'_>, time: u32) {
    for rocket in time.saturating_sub(ROCKET_LIFE).div_ceil(ROCKET_EVERY)..=time / ROCKET_EVERY {
        let random = &mut fastrand::Rng::with_seed(rocket.into());
        let (top, age) =
            (ivec2(random.i32(24..250), random.i32(30..110)), time - rocket * ROCKET_EVERY);
        let (colour, reach) =
            (Colour::hex(SPARKS[rocket as usize % SPARKS.len()]), random.i32(26..44));
        let Some(open) = age.checked_sub(ROCKET_CLIMB) else {
            let left = (ROCKET_CLIMB - age) as i32;
            pen.rect(Rect::new(top.x, top.y + left * left / 7, 1, 2 + left / 4), colour);
            continue;
        };
        for (spark, trail) in (0..32).flat_map(|spark| (0..5).map(move |trail| (spark, trail))) {
            let share = open.saturating_sub(2 * trail) as f32 / (ROCKET_LIFE - ROCKET_CLIMB) as f32;
            let (sin, cos) = libm::sincosf(spark as f32 * std::f32::consts::TAU / 32.0);
            let (left, ring) = (1.0 - share, if spark % 2 == 0 { 1.0 } else { 0.6 });
            let out = vec2(cos, sin) * reach as f32 * ring * (1.0 - left * left * left);
            let at = top + (out + vec2(0.0, 16.0 * share * share)).as_ivec2();
            let side = if trail == 0 && share < 0.6 { 2 } else { 1 };
            pen.rect(
                Rect::new(at.x, at.y, side, side),
                colour.faded(2.0 * left / (1 + trail) as f32),
            );
        }
    }
}
