//! The cast, the credits and the tally, which roll beside the last picture of the story.

use std::cmp::Ordering;

use bb_engine::app::{Context, Go, Music, Scene};
use bb_engine::draw::{Align, DrawList, Pen};
use bb_engine::prelude::*;
use bb_engine::ui::Ui;

use super::Itinerary;
use super::stage::Stage;
use crate::level::{Medal, campaign};
use crate::registry;
use crate::rules::{EnemyType, Kind};
use crate::screens::records::{self, ICON};
use crate::store::{Speedruns, Standing};
use crate::view::lettering::{CENTRED, GOLD, HEADING, INK, TEXT, THEME};
use crate::view::{self, SIZE};

/// The roll rises by a pixel in this many ticks.
const TICKS_A_PIXEL: u32 = 2;
/// The middle and the width of the column that the credits roll in, and where its last lines stop.
const MIDDLE: i32 = SIZE.x - WIDTH / 2;
const WIDTH: i32 = 200;
const LAST_TOP: i32 = 70;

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
    Cast(&'static Kind),
    /// How many levels have each medal as their best.
    Medals([usize; 3]),
    Gap,
}

impl Line {
    fn height(&self) -> i32 {
        match self {
            Self::Role(_) | Self::Words(_) | Self::Medals(_) => 14,
            Self::Heading(_) | Self::Gap => 26,
            Self::Cast(kind) if kind.enemy == Some(EnemyType::Boss) => kind.size.y + 34,
            Self::Cast(kind) => (kind.size.y + 10).max(30),
        }
    }

    fn draw(&self, pen: &mut Pen<'_>, at: IVec2, time: Ticks) {
        match self {
            Self::Heading(words) => pen.text(words, at, HEADING),
            Self::Role(words) => pen.text(words, at, CENTRED.coloured(THEME.gauge)),
            Self::Words(words) => pen.text(words, at, CENTRED),
            Self::Cast(kind) => {
                let sheet = pen.sheets().get(kind.name);
                let moving =
                    ["whole", "run", "walk", "fly", "swim", "roll", "crawl", "out", "idle"];
                let animation =
                    moving.iter().find_map(|tag| pen.sheets().find_animation(sheet, tag));
                let picture = match animation {
                    Some(animation) => pen.sheets().play(animation, time),
                    None => pen.sheets().frame(sheet, 0),
                };
                pen.picture(picture, at + ivec2(-44, self.height() - 10));
                let name = kind.name[..1].to_uppercase() + &kind.name[1..].replace('_', " ");
                pen.text(name, at + ivec2(0, self.height() / 2 - 6), TEXT.aligned(Align::Left));
            }
            Self::Medals(counts) => {
                for (x, (medal, count)) in
                    [-54, -14, 26].into_iter().zip(Medal::ALL.into_iter().zip(counts))
                {
                    records::medal(pen, medal, at + ivec2(x, -1));
                    pen.text(count, at + ivec2(x + ICON + 2, 2), TEXT);
                }
            }
            Self::Gap => {}
        }
    }
}

/// The last scene of the campaign.
pub struct Ending {
    stage: Stage,
    list: DrawList,
    lines: Vec<Line>,
    /// How far the roll has risen, and how far it must to bring up the totals, in pixels.
    risen: i32,
    whole: i32,
    time: Ticks,
    onward: Itinerary,
}

impl Ending {
    pub(super) fn new(stage: Stage, onward: Itinerary) -> Self {
        let words = |words: &&str| Line::Words((*words).into());
        let enemies = registry::placeable().filter(|kind| kind.enemy.is_some());
        let mut lines = vec![Line::Heading("The cast")];
        let stars = ["princess", "hero"].into_iter().filter_map(registry::named);
        lines.extend(enemies.chain(stars).map(Line::Cast));
        for (role, names) in CREDITS {
            lines.extend([Line::Gap, Line::Role(role)].into_iter().chain(names.iter().map(words)));
        }
        lines.extend([Line::Gap, Line::Gap, Line::Gap, Line::Gap]);
        let whole = lines.iter().map(Line::height).sum::<i32>() + SIZE.y - LAST_TOP;
        Self { stage, list: view::draw_list(), lines, risen: 0, whole, time: Ticks::ZERO, onward }
    }

    fn add_tally(&mut self, context: &Context) {
        let (standing, pack) = (Standing::in_campaign(&context.store), campaign::pack());
        self.lines.extend([
            Line::Heading("The end"),
            Line::Words(format!("Levels won: {} of {}", standing.won(), pack.levels.len())),
            Line::Words(format!("Gems found: {} of {}", standing.gems(), campaign::gems())),
            Line::Words(format!("Best times together: {}", records::time(standing.ticks()))),
        ]);
        let run =
            context.store.get::<Speedruns>().last().map(|run| records::time(run.time().ticks));
        self.lines.extend(run.map(|time| Line::Words(format!("The whole run: {time}"))));
        self.lines.extend([
            Line::Medals(Medal::ALL.map(|medal| standing.medals(medal))),
            Line::Gap,
            Line::Role("Thank you for playing!"),
        ]);
    }

    fn draw_roll(&self, pen: &mut Pen<'_>) {
        let column = Rect::new(MIDDLE - WIDTH / 2, 0, WIDTH, SIZE.y);
        let shown = (self.time.0 as f32 / 40.0).min(1.0);
        pen.rect(column, INK.faded(0.75 * shown));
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
        Some(&mut self.list)
    }

    fn music(&self) -> Music<'_> {
        self.stage.music()
    }

    fn tick(&mut self, context: &mut Context) -> Go {
        // The tally counts the gems of every level, so one is read in each of the first ticks.
        match (self.time.0 as usize).cmp(&campaign::pack().levels.len()) {
            Ordering::Less => _ = campaign::label(self.time.0 as usize),
            Ordering::Equal => self.add_tally(context),
            Ordering::Greater => {}
        }
        self.stage.tick();
        self.time.count_up();
        let rises = self.time.0.is_multiple_of(TICKS_A_PIXEL);
        self.risen = (self.risen + i32::from(rises)).min(self.whole);
        Go::Stay
    }

    fn draw(&mut self, _: &mut DrawList, _: &Context) {
        self.stage.draw(&mut self.list, false);
    }

    fn ui(&mut self, ui: &mut Ui<'_>, _: &mut Context) -> Go {
        ui.paint(|pen| self.draw_roll(pen));
        ui.footer(if self.risen == self.whole { "Continue" } else { "Skip" }, "");
        let goes_on = ui.confirmed() || ui.back();
        if goes_on && std::mem::replace(&mut self.risen, self.whole) == self.whole {
            return self.onward.clone().follow();
        }
        Go::Stay
    }
}
