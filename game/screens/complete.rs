//! The card of a level that has been won.

use bb_engine::app::{Context, Go, Scene};
use bb_engine::audio::Sound;
use bb_engine::draw::Pen;
use bb_engine::input::DeviceEvent;
use bb_engine::prelude::*;
use bb_engine::ui::{Ui, baseline, slide};

use super::award::Award;
use super::end_card::EndCard;
use super::level::{LevelScene, Runner};
use super::{ghosts, records, swing};
use crate::level::{Medal, Pack};
use crate::store::{Record, Speedrun, Time};
use crate::view::lettering::THEME;

/// The time counts up for this long, and then the gems come, each this long after the last.
const COUNTING: u32 = 30;
const GEM_EVERY: u32 = 10;
/// More gems than this are shown as a count.
const MOST_GEMS: u32 = 5;
/// The height of the row of gems, and the distance between them.
const GEM_ROOM: i32 = 24;

/// It counts up the time and the gems, and hands over a medal.
pub struct Complete {
    card: EndCard,
    name: String,
    record: Record,
    earlier: Option<Record>,
    /// The ghost that was raced, unless it was the player's own.
    to_beat: Option<(&'static str, Ticks)>,
    award: Option<Award>,
    /// The timed run, in which this win has just made a split.
    speedrun: Option<Speedrun>,
    /// What leads to the level's ghosts, if it has any.
    ghosts: Option<Box<dyn Fn() -> Go>>,
    gems: u32,
    age: Ticks,
    /// The level to go on to, and whether this one is among others in a pack.
    next: Option<(Pack, usize)>,
    is_of_several: bool,
}

impl Complete {
    pub(super) fn new(scene: &LevelScene, context: &Context) -> Self {
        let (level, record) = (&scene.run().level, scene.record());
        let (gems, earlier) = (records::gems_in(level), scene.earlier.clone());
        let medals = scene.listed.as_ref().map(|(pack, place)| pack.levels[*place].medals);
        let due = COUNTING + GEM_EVERY * record.gems.last().map_or(0, |&last| last.min(MOST_GEMS));
        let to_beat = scene.rival.as_ref().and_then(|rival| match rival.runner {
            Runner::Own => None,
            Runner::Gold => Some(("Gold run", rival.time())),
            Runner::Author => Some(("Author", rival.time())),
        });
        Self {
            award: Award::new(medals.unwrap_or_default(), &record, earlier.as_ref(), due),
            speedrun: scene.shown_speedrun(context).cloned(),
            ghosts: ghosts::of_scene(scene, context).map(|go| Box::new(go) as _),
            card: EndCard::over(scene),
            name: level.about.name.clone(),
            record,
            earlier,
            to_beat,
            gems,
            age: Ticks::ZERO,
            next: scene.next(context),
            is_of_several: scene.listed.as_ref().is_some_and(|(pack, _)| pack.levels.len() > 1),
        }
    }

    /// The medal that this win is the first to earn.
    pub fn new_medal(&self) -> Option<Medal> {
        self.award.as_ref()?.new_medal()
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
                    let lift = ivec2(0, slide(since, 8));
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

    fn figures(&self, ui: &mut Ui<'_>) {
        let (age, time) = (self.age, self.record.best);
        records::level_name(ui, &self.name);
        if self.gem_icons() > 0 {
            let row = ui.row(GEM_ROOM);
            ui.paint(|pen| self.draw_gems(pen, row.centre(), age));
        }
        let counted = u64::from(time.ticks) * u64::from(age.0.min(COUNTING)) / u64::from(COUNTING);
        let row = records::timed(ui, "Time", Time { ticks: counted as u32, ..time });
        if let Some(Record { best, .. }) = self.earlier {
            records::timed(ui, if time < best { "Old best" } else { "Best" }, best);
            if time < best && age.0 >= COUNTING {
                let at = baseline(row) + ivec2(28, swing(age.0 as i32, 50, 1.0));
                ui.text("New best!", at, THEME.style(THEME.accent));
            }
        }
        if let Some((label, to_beat)) = self.to_beat {
            let row = ui.figure(label, to_beat);
            if time.ticks < to_beat.0 && !time.had_help() && age.0 >= COUNTING {
                let at = baseline(row) + ivec2(48, swing(age.0 as i32, 50, 1.0));
                ui.text("Beaten!", at, THEME.style(THEME.accent));
            }
        }
        ui.figure("Deaths", self.record.deaths);
        if self.gems > MOST_GEMS {
            ui.figure("Gems", format_args!("{} of {}", self.record.gems.len(), self.gems));
        }
        if let Some(run) = &self.speedrun {
            let (row, last) = (records::timed(ui, "Run", run.time()), run.won - 1);
            if let Some(behind) = run.behind(last) {
                let (words, colour) = records::difference(behind, run.splits[last].is_best);
                ui.text(words, baseline(row) + ivec2(28, 0), THEME.style(colour));
            }
        }
        self.award.iter().for_each(|award| award.show(ui, age));
    }
}

impl Scene for Complete {
    fn pauses(&self) -> bool {
        false
    }

    fn event(&mut self, event: DeviceEvent, context: &mut Context) -> Option<Go> {
        self.card.quit(event, context)
    }

    fn tick(&mut self, context: &mut Context) -> Go {
        self.age.count_up();
        self.award.iter().for_each(|award| award.tick(self.age, context));
        let due = |number: &&u32| self.age.0 == COUNTING + **number * GEM_EVERY;
        if let Some(&number) = self.record.gems.iter().find(due).filter(|_| self.gem_icons() > 0) {
            context.audio.play(Sound::new("gem").vary(0.0).pitch(0.875 + number as f32 / 8.0));
        }
        Go::Stay
    }

    fn ui(&mut self, ui: &mut Ui<'_>, _: &mut Context) -> Go {
        let (origin, again) = (self.card.origin, LevelScene::restart);
        let onward = || LevelScene::onward(origin, self.next.clone());
        let rows: [(_, &dyn Fn() -> Go); 2] = [
            (if self.next.is_some() { "Next level" } else { "Continue" }, &onward),
            ("Play again", &again),
        ];
        let mut rows = rows[usize::from(self.next.is_none() && !self.is_of_several)..].to_vec();
        rows.extend(self.ghosts.as_deref().map(|choose| ("Ghosts", choose)));
        self.card.show(ui, "Level clear!", |ui| self.figures(ui), &rows)
    }
}
