//! Carrying out an action, whichever key or button asked for it.

use bb_engine::app::{Context, Go};
use bb_engine::prelude::*;

use super::action::{Action, Tool};
use super::camera::WINDOW;
use super::cells::{cell_at, footing_near, open_near};
use super::document::is_hero;
use super::form::Form;
use super::palette::Search;
use super::panels::Panel;
use super::reach::Reach;
use super::selection::{Clip, Selection};
use super::things::{self, Transform};
use super::{Editor, Playtest, files};
use crate::rules::TILE;

impl Editor {
    /// Whether an action would do anything now.
    pub(super) fn can(&self, action: Action) -> bool {
        let (document, selection) = (self.document(), &self.selection);
        let is_more_than_hero =
            selection.tiles.is_some() || selection.each(document).any(|it| !is_hero(it));
        match action {
            Action::Undo => self.edits.history().can_undo(),
            Action::Redo => self.edits.history().can_redo(),
            Action::ZoomIn => self.camera.can_zoom(1),
            Action::ZoomOut => self.camera.can_zoom(-1),
            Action::Form => selection.model(document).is_some(),
            Action::Copy | Action::Cut | Action::Delete => is_more_than_hero,
            Action::Use(Tool::Paste) => self.clipboard.is_some(),
            Action::Use(Tool::Path) => selection
                .only()
                .is_some_and(|it| things::route_spec(document.things[it].kind).is_some()),
            _ => true,
        }
    }

    /// `at` is the pixel of the screen that it is about, if it has come from a key or a pad.
    pub(super) fn perform(
        &mut self,
        action: Action,
        at: Option<IVec2>,
        context: &mut Context,
    ) -> Go {
        self.release();
        self.edits.finish();
        self.said.1 = Ticks::ZERO;
        if !self.can(action) {
            match action {
                Action::Use(Tool::Path) => self
                    .say("First select a thing that follows a path, such as a platform or a bat."),
                Action::Use(Tool::Paste) => self.say("First select something, and copy it."),
                _ => {}
            }
            return Go::Stay;
        }
        match action {
            Action::Use(Tool::Reach) => self.toggle_reach(at),
            Action::Use(tool) => self.take_tool(tool),
            Action::Done => self.put_away(),
            Action::Undo | Action::Redo => self.step(action == Action::Undo),
            Action::Menu => self.open_panel(Panel::Menu),
            Action::Palette => self.open_panel(Panel::Palette(Search::at(self.time))),
            Action::Problems => self.open_panel(Panel::Problems),
            Action::Help => self.open_panel(Panel::Help),
            Action::Settings => self.open_panel(Panel::Form(Form::of_level())),
            Action::Form => self.open_panel(Panel::Form(Form::of_selection())),
            Action::Solver => self.review.toggle_solver(),
            Action::ZoomIn | Action::ZoomOut => {
                let steps = if action == Action::ZoomIn { 1 } else { -1 };
                self.camera.step_zoom(at.unwrap_or(WINDOW.centre()), steps);
            }
            Action::ToHero => {
                let hero = self.document().things[self.document().hero()].area;
                self.camera.put(hero.centre(), WINDOW.centre());
            }
            Action::ToEnd => {
                let end = ivec2(self.document().tiles.bounds().w, self.camera.seen().centre().y);
                self.camera.put(end, WINDOW.centre());
            }
            Action::Flip => self.transform(Transform::Flip(TILE), Clip::flip),
            Action::Turn => self.transform(Transform::Turn(TILE), Clip::turn),
            Action::Copy | Action::Cut => self.copy(action == Action::Cut),
            Action::Delete => std::mem::take(&mut self.selection).remove(self.edits.edit()),
            Action::SelectAll => {
                self.tool = Tool::Select;
                self.selection =
                    Selection::of_area(self.document(), self.document().tiles.bounds());
            }
            Action::Save => return files::save(self, context),
            Action::Open => return files::open(self, context),
            Action::Share => return files::share(self, context),
            Action::Play => return self.playtest_from_start(context),
            Action::PlayHere => return self.playtest(self.start_near(at), context),
        }
        self.edits.finish();
        Go::Stay
    }

    pub(super) fn take_tool(&mut self, tool: Tool) {
        if !matches!(tool, Tool::Select | Tool::Link | Tool::Path | Tool::Pan) {
            self.selection = Selection::default();
        }
        self.tool = tool;
        self.painter = if tool.paints() { tool } else { self.painter };
    }

    /// Whether there is anything for [`Action::Done`] to put away.
    pub(super) fn is_busy(&self) -> bool {
        !self.selection.is_empty() || matches!(self.tool, Tool::Paste | Tool::Reach | Tool::Path)
    }

    fn put_away(&mut self) {
        self.selection = Selection::default();
        if matches!(self.tool, Tool::Paste | Tool::Reach | Tool::Path) {
            self.tool = self.painter;
        }
    }

    fn step(&mut self, is_back: bool) {
        let (shift, count) = (self.document().shift, self.document().things.len());
        let kind_of = |editor: &Self, place: usize| editor.document().things[place].kind.name;
        let only = self.selection.only().map(|place| (place, kind_of(self, place)));
        let Some(place) = self.edits.step(is_back) else { return };
        self.follow_shift(shift);
        place.into_iter().for_each(|place| self.camera.reveal(place));
        let is_there =
            |(place, kind)| self.document().things.len() == count && kind_of(self, place) == kind;
        if !only.is_some_and(is_there) {
            self.selection = Selection::default();
            self.tool = if self.tool == Tool::Path { self.painter } else { self.tool };
        }
    }

    /// Flips or turns the copy that is in hand, or else the selection, or else what the brush holds.
    fn transform(&mut self, of_stamp: Transform, of_clip: fn(&mut Clip)) {
        if let Some(clip) = self.clipboard.as_mut().filter(|_| self.tool == Tool::Paste) {
            of_clip(clip);
        } else if self.selection.is_empty() {
            self.palette.in_hand_mut().transform(of_stamp);
        } else {
            self.selection =
                std::mem::take(&mut self.selection).moved(self.edits.edit(), IVec2::ZERO, of_clip);
        }
    }

    /// Moves the selection by a cell.
    pub(super) fn nudge(&mut self, way: Dir) {
        self.selection =
            std::mem::take(&mut self.selection).moved(self.edits.edit(), way.vec() * TILE, |_| {});
        self.edits.finish();
    }

    fn copy(&mut self, cuts: bool) {
        self.clipboard = Clip::of(self.document(), &self.selection);
        for things in self.clipboard.iter_mut().map(|clip| &mut clip.things) {
            things.retain(|thing| !is_hero(thing));
            things.iter_mut().for_each(|thing| thing.line = 0);
        }
        if cuts {
            std::mem::take(&mut self.selection).remove(self.edits.edit());
        }
        self.take_tool(Tool::Paste);
    }

    /// By its key it is pinned at the pointer, and the tool in hand is kept. Its button makes it the tool.
    fn toggle_reach(&mut self, at: Option<IVec2>) {
        let cell = self.start_near(at);
        let is_off = self.reach.as_ref().is_some_and(|it| at.is_none() || Some(it.cell) == cell);
        self.reach = cell.filter(|_| !is_off).map(Reach::from_cell);
        if at.is_none() && !is_off {
            self.take_tool(Tool::Reach);
        } else if self.tool == Tool::Reach {
            self.tool = self.painter;
        }
    }

    /// Where the hero would be put for a pixel of the screen or, with none, for the middle of the view.
    fn start_near(&self, at: Option<IVec2>) -> Option<Cell> {
        let (tiles, middle) = (&self.document().tiles, cell_at(self.camera.seen().centre()));
        match at {
            Some(at) => open_near(cell_at(self.camera.to_world(at)), tiles),
            None => {
                footing_near(middle, self.camera.seen(), tiles).or_else(|| open_near(middle, tiles))
            }
        }
    }

    /// Plays the level as a player would find it. A win is kept as the author's run.
    pub(crate) fn playtest_from_start(&mut self, context: &mut Context) -> Go {
        self.playtest(None, context)
    }

    fn playtest(&mut self, from: Option<Cell>, context: &mut Context) -> Go {
        files::suspended(self, context);
        Playtest::new(self.document(), from).map_err(|why| self.say(why)).map_or(Go::Stay, Go::open)
    }
}
