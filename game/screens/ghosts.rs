//! The card on which a level's ghosts are chosen, to race or to watch.

use bb_engine::app::{Context, Go, Music, Scene};
use bb_engine::draw::Align;
use bb_engine::input::{Key, Pad};
use bb_engine::prelude::*;
use bb_engine::ui::{Ui, baseline};

use super::level::{LevelScene, Origin, Rival, Runner, name_of_win};
use super::records::{self, ICON};
use super::shortcut::Shortcut;
use crate::level::{Level, Pack};
use crate::store::Wins;
use crate::view::lettering::THEME;

const WIDTH: i32 = 216;

/// What opens the card from a list of levels.
pub(super) const SHORTCUT: Shortcut = Shortcut(Key::G, Pad::LeftShoulder);

/// Whether the card would have any to offer for a level.
pub(super) fn are_in(level: &Level, origin: Origin, context: &Context) -> bool {
    Runner::ALL.into_iter().any(|runner| runner.has_run(level, origin, context))
}

/// To the card for the level in this place of a pack.
pub(super) fn menu(pack: Pack, place: usize, origin: Origin, context: &mut Context) -> Go {
    match pack.load(place) {
        Ok(level) => Go::open(Ghosts::new(level, origin, Some((pack, place)), context)),
        Err(fault) => {
            context.notify(fault.to_string());
            Go::Stay
        }
    }
}

/// From a scene over a level to the card for that level.
pub(super) fn of_scene(scene: &LevelScene, context: &Context) -> Option<impl Fn() -> Go + use<>> {
    let (level, origin) = (scene.run().level.clone(), scene.origin);
    are_in(&level, origin, context).then_some(move || {
        let level = level.clone();
        Go::later(move |context| Go::open(Ghosts::new(level, origin, None, context)))
    })
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Way {
    Race,
    Watch,
}

/// It replays each run, and offers only those that still win.
pub struct Ghosts {
    level: Level,
    origin: Origin,
    /// Where the level is, unless its scene is under the card already.
    listed: Option<(Pack, usize)>,
    rivals: Vec<Rival>,
    /// Those that have been found to win no longer.
    lost: Vec<Runner>,
    /// What the player has chosen, which waits until that run has been proved.
    chosen: Option<(Runner, Way)>,
}

impl Ghosts {
    fn new(level: Level, origin: Origin, listed: Option<(Pack, usize)>, context: &Context) -> Self {
        let (mut rivals, mut lost) = (Vec::new(), Vec::new());
        for runner in Runner::ALL.into_iter().filter(|it| it.has_run(&level, origin, context)) {
            match Rival::of(runner, &level, origin, context) {
                Some(rival) => rivals.push(rival),
                None => lost.push(runner),
            }
        }
        Self { level, origin, listed, rivals, lost, chosen: None }
    }

    /// The runs that have been replayed and have won, with their times.
    pub fn proved(&self) -> Vec<(Runner, Ticks)> {
        self.rivals.iter().filter_map(|it| Some((it.runner, it.ghost.winning_time()?))).collect()
    }

    fn race(&self, rival: Rival) -> Go {
        let Some(listed) = self.listed.clone() else {
            return LevelScene::restart_with(Some(rival));
        };
        let (level, origin) = (self.level.clone(), self.origin);
        let enter = move |context: &mut Context| {
            let scene = LevelScene::listed(level, origin, listed).map(|it| it.racing(Some(rival)));
            LevelScene::enter(scene, Go::replace, context)
        };
        Go::later(enter).with_transition()
    }

    fn rows(&mut self, ui: &mut Ui<'_>) {
        records::level_name(ui, &self.level.about.name);
        for rival in &self.rivals {
            ui.rule();
            for (way, verb) in [(Way::Race, "Race"), (Way::Watch, "Watch")] {
                let (item, style) = ui.labelled(format_args!("{verb} {}", rival.runner.words()));
                if way == Way::Race {
                    let end = ivec2(item.rect.right() - ICON - 4, baseline(item.rect).y);
                    ui.text(rival.time(), end, style.aligned(Align::Right));
                    ui.paint(|pen| records::badge(pen, rival.runner.icon(), end + ivec2(2, -3)));
                }
                if item.chosen {
                    ui.play(THEME.sounds.confirm);
                    self.chosen = Some((rival.runner, way));
                }
            }
        }
        let lost = self.lost.iter().map(|runner| match runner {
            Runner::Own => "Your old run no longer wins this level.",
            Runner::Gold => "The gold run no longer wins this level.",
            Runner::Author => "The author's run does not win this level.",
        });
        let advice = match self.listed {
            _ if self.rivals.iter().all(|rival| rival.runner != Runner::Own) => {
                Some("Win with no assist or rewind to leave a ghost of your own.")
            }
            None => Some("A race starts the level again."),
            Some(_) => None,
        };
        if !self.lost.is_empty() || advice.is_some() {
            ui.rule();
        }
        lost.for_each(|words| ui.label(words));
        advice.into_iter().for_each(|words| ui.styled(words, THEME.style(THEME.quiet)));
    }
}

impl Scene for Ghosts {
    fn music(&self) -> Music<'_> {
        if self.listed.is_some() { Music::Unchanged } else { Music::Muffled }
    }

    fn work(&mut self, context: &mut Context) -> Go {
        // Each waits for the one before it, so that a frame has one share of this.
        _ = self.rivals.iter_mut().all(Rival::prove);
        let has_lost = |it: &mut Rival| it.ghost.is_over() && it.ghost.winning_time().is_none();
        self.lost.extend(self.rivals.extract_if(.., has_lost).map(|rival| rival.runner));
        if self.lost.contains(&Runner::Own)
            && Runner::Own.has_run(&self.level, self.origin, context)
        {
            context.store.get_mut::<Wins>().forget(&name_of_win(&self.level, self.origin));
        }
        let Some((runner, way)) = self.chosen else { return Go::Stay };
        let is_ready = |rival: &&Rival| rival.runner == runner && rival.ghost.is_over();
        let Some(rival) = self.rivals.iter().find(is_ready) else { return Go::Stay };
        self.chosen = None;
        match way {
            Way::Race => self.race(rival.clone()),
            Way::Watch => rival.watch(&self.level),
        }
    }

    fn ui(&mut self, ui: &mut Ui<'_>, _: &mut Context) -> Go {
        ui.card("Ghosts", WIDTH, |ui| self.rows(ui));
        ui.footer(if self.rivals.is_empty() { "" } else { "Choose" }, "Back");
        if ui.back() { Go::Back } else { Go::Stay }
    }
}
