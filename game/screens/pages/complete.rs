//! The card of a level that has been won.

use bb_engine::audio::Sound;
use bb_engine::draw::{Align, DrawList, Pen};
use bb_engine::prelude::*;

use super::choices::Choices;
use super::{Change, Go, Page, Screen, gems_in, way_out};
use crate::level::campaign;
use crate::screens::attempt::{Attempt, Origin};
use crate::screens::commands::Command;
use crate::screens::context::Context;
use crate::screens::paint::{self, BASELINE, PAGE, PLAIN, QUIET, ROW, SKY};
use crate::store::Record;
use crate::view::lettering::{GOLD, Stopwatch};

const WIDTH: i32 = 190;
/// The time counts up for this long, and then the gems come, each this long after the last.
const COUNTING: u32 = 30;
const GEM_EVERY: u32 = 10;
/// More gems than this are shown as a count.
const MOST_GEMS: u32 = 5;
/// The height of the row of gems, and the distance between them.
const GEM_ROOM: i32 = 24;

#[derive(Clone, Copy)]
enum Choice {
    Level(usize),
    Other(fn() -> Go),
}

pub struct Complete {
    name: String,
    hero: IVec2,
    record: Record,
    earlier: Option<Record>,
    gems: u32,
    choices: Choices<Choice>,
}

impl Complete {
    pub fn new(attempt: &Attempt) -> Self {
        let onward = match attempt.origin {
            Origin::Campaign(place) if place + 1 < campaign::files().len() => {
                Some(("Next level", Choice::Level(place + 1)))
            }
            Origin::Campaign(_) => Some(("Continue", Choice::Other(|| Go::Change(Change::Ending)))),
            _ => None,
        };
        let (out, leave) = way_out(attempt.origin);
        let again = ("Play again", Choice::Other(|| Go::Change(Change::Restart)));
        Self {
            name: attempt.run.level.about.name.clone(),
            hero: attempt.run.hero(),
            record: attempt.run.record(),
            earlier: attempt.earlier.clone(),
            gems: gems_in(&attempt.run.level),
            choices: Choices::new(onward.into_iter().chain([again, (out, Choice::Other(leave))])),
        }
    }

    /// How many gems are each shown.
    fn gem_icons(&self) -> u32 {
        if self.gems > MOST_GEMS { 0 } else { self.gems }
    }

    fn draw_gems(&self, pen: &mut Pen<'_>, middle: IVec2, age: Ticks) {
        for number in 1..=self.gem_icons() {
            let at = middle + ivec2((2 * number as i32 - self.gems as i32 - 1) * GEM_ROOM / 2, 0);
            let since = age.0.checked_sub(COUNTING + number * GEM_EVERY).map(Ticks);
            let had = self.earlier.as_ref().is_some_and(|earlier| earlier.gems.contains(&number));
            match since.filter(|_| self.record.gems.contains(&number)) {
                Some(since) => {
                    let gem = pen.sheets().picture("gem", "idle", since);
                    let lift = ivec2(0, paint::unsettled(since, 8));
                    pen.picture(gem.anchored(gem.size() / 2), at - lift);
                    if since.0 < 2 * GEM_EVERY {
                        let sparkle = pen.sheets().picture("fx", "sparkle", since);
                        pen.picture(sparkle, at);
                    }
                }
                None => {
                    let (sheet, tag) = if had { ("menu", "gem_had") } else { ("hud", "gem_empty") };
                    let gem = pen.sheets().picture(sheet, tag, Ticks::ZERO);
                    pen.picture(gem, at - gem.size() / 2);
                }
            }
        }
    }
}

impl Page for Complete {
    fn screen(&self) -> Screen {
        Screen::Complete
    }

    fn command(&mut self, command: Command, context: &mut Context) -> Go {
        match self.choices.command(command, context) {
            Some(Choice::Level(place)) => Go::Change(Change::Campaign(place)),
            Some(Choice::Other(go)) => go(),
            None => Go::Stay,
        }
    }

    fn tick(&mut self, context: &mut Context) -> Go {
        let due = |number: &&u32| context.age.0 == COUNTING + **number * GEM_EVERY;
        if let Some(&number) = self.record.gems.iter().find(due).filter(|_| self.gem_icons() > 0) {
            context.audio.play(Sound::new("gem").vary(0.0).pitch(0.875 + number as f32 / 8.0));
        }
        Go::Stay
    }

    fn draw(&self, context: &Context, list: &mut DrawList) {
        let hero_x = self.hero.x - list.view().x;
        let (font, pen, age) = (list.font.clone(), &mut list.screen(PAGE), context.age);
        let lines = 2 + i32::from(self.earlier.is_some()) + i32::from(self.gems > MOST_GEMS);
        let gem_room = if self.gem_icons() > 0 { GEM_ROOM } else { 0 };
        let about = (lines + 1) * ROW + gem_room + 12;
        let size = ivec2(WIDTH, about + self.choices.height());
        let room = paint::card_beside(pen, hero_x, "Level clear!", size, age);
        let name = paint::fitted(&font, &self.name, WIDTH - 16);
        pen.text(
            name,
            ivec2(room.centre().x, room.y + 7),
            QUIET.coloured(SKY).aligned(Align::Centre),
        );
        self.draw_gems(pen, ivec2(room.centre().x, room.y + ROW + 5 + GEM_ROOM / 2), age);

        let top = room.y + ROW + 6 + gem_room;
        let line = |at: i32| Rect::new(room.x + 18, top + at * ROW, WIDTH - 36, ROW);
        let time = self.record.best;
        let counted = u64::from(time.ticks) * u64::from(age.0.min(COUNTING)) / u64::from(COUNTING);
        paint::entry(pen, line(0), "Time", Stopwatch(Ticks(counted as u32)));
        let marks_end = |at| ivec2(line(at).right() - 44, line(at).y);
        paint::marks(pen, time, marks_end(0));
        if let Some(earlier) = &self.earlier {
            let beaten = time < earlier.best;
            let label = if beaten { "Old best" } else { "Best" };
            paint::entry(pen, line(1), label, paint::time(earlier.best.ticks));
            paint::marks(pen, earlier.best, marks_end(1));
            if beaten && age.0 >= COUNTING {
                let at = line(0).min() + ivec2(28, BASELINE + paint::swing(age.0 as i32, 50, 1.0));
                pen.text("New best!", at, PLAIN.coloured(GOLD));
            }
        }
        paint::entry(
            pen,
            line(1 + i32::from(self.earlier.is_some())),
            "Deaths",
            self.record.deaths,
        );
        if self.gems > MOST_GEMS {
            let count = format_args!("{} of {}", self.record.gems.len(), self.gems);
            paint::entry(pen, line(lines - 1), "Gems", count);
        }
        paint::rule(pen, room, room.y + about - 1);
        self.choices.draw(pen, room, age);
        paint::prompts(list, &[(context.source_of(Command::Confirm), "Choose")]);
    }
}
