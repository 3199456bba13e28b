//! The level editor, as a scene. `docs/editor.md` is its manual.
//!
//! A [`Document`] is what is edited. Every change to it goes through `edits`, which keeps the way
//! back. `input` turns devices into an `action` or a `stroke`, `canvas` and `marks` draw the level,
//! and `review` checks and solves it in the background.

mod action;
mod bars;
mod camera;
mod canvas;
mod cells;
mod change;
mod document;
mod edits;
mod eraser;
pub mod files;
mod form;
mod input;
mod links;
mod marks;
mod palette;
mod panels;
mod path;
mod perform;
mod playtest;
mod reach;
mod resize;
mod review;
mod selection;
mod stamp;
mod stroke;
mod things;
mod trail;

use std::sync::Arc;

use bb_engine::app::{Context, Go, Music, Scene};
use bb_engine::audio::Sound;
use bb_engine::draw::DrawList;
use bb_engine::files::Dropped;
use bb_engine::input::DeviceEvent;
use bb_engine::prelude::*;
use bb_engine::ui::Ui;

use self::action::Tool;
use self::camera::Camera;
use self::canvas::Canvas;
pub use self::document::Document;
use self::edits::Edits;
use self::files::Files;
use self::input::Input;
use self::palette::Palette;
use self::panels::Panel;
pub use self::playtest::Playtest;
use self::reach::Reach;
use self::review::Review;
pub use self::review::{Problem, Verdict};
use self::selection::{Clip, Selection};
use self::stroke::Stroke;
use self::trail::Trail;
use crate::assets::Home;

/// For how long the status line holds a message.
const SAID_FOR: Ticks = Ticks::seconds(4.0);
/// What a stroke sounds like, and the fewest ticks from one such sound to the next.
const DAB: Sound<'static> = Sound::new("step").vary(0.2);
const DAB_EVERY: u32 = 4;

/// The scene in which a level is made.
pub struct Editor {
    pub(crate) files: Files,
    edits: Edits,
    tool: Tool,
    /// The last tool that painted, to which the others lead back.
    painter: Tool,
    palette: Palette,
    selection: Selection,
    clipboard: Option<Clip>,
    stroke: Option<Stroke>,
    input: Input,
    camera: Camera,
    canvas: Canvas,
    panel: Option<Panel>,
    review: Review,
    reach: Option<Reach>,
    trail: Trail,
    /// A message, and for how much longer it is shown.
    said: (String, Ticks),
    /// The version of the document when a stroke was last heard.
    heard: u64,
    time: Ticks,
}

impl Default for Editor {
    fn default() -> Self {
        Self::new()
    }
}

impl Editor {
    /// The editor with a new level.
    pub fn new() -> Self {
        Self::of(Document::new(), Files::default())
    }

    /// The editor with a document, and what is known of where that is kept.
    pub fn of(document: Document, files: Files) -> Self {
        let palette = Palette::new();
        Self {
            files,
            tool: Tool::Brush,
            painter: Tool::Brush,
            selection: Selection::default(),
            clipboard: None,
            stroke: None,
            input: Input::default(),
            camera: Camera::at_start_of(&document),
            canvas: Canvas::new(&document, &palette),
            palette,
            panel: None,
            review: Review::default(),
            reach: None,
            trail: Trail::default(),
            said: Default::default(),
            heard: 0,
            time: Ticks::ZERO,
            edits: Edits::of(document),
        }
    }

    /// What is being edited.
    pub fn document(&self) -> &Document {
        self.edits.document()
    }

    /// A number for the document's state. Each edit and each win has a new one, and undo brings the
    /// earlier one back.
    pub fn revision(&self) -> u64 {
        self.edits.revision()
    }

    /// Where the middle of a cell is in the view.
    pub fn pixel_of(&self, cell: Cell) -> IVec2 {
        self.camera.on_screen(cells::area_of(cell)).centre()
    }

    /// What the checks and the trap finder have found.
    pub fn problems(&self) -> impl Iterator<Item = &Problem> {
        self.review.problems()
    }

    /// What the solver makes of the level.
    pub fn verdict(&self) -> &Verdict {
        self.review.verdict()
    }

    /// Whether there is more to come of [`Self::problems`] or [`Self::verdict`].
    pub fn is_reviewing(&self) -> bool {
        self.review.is_busy(self.revision())
    }

    /// Goes on with another level.
    pub(crate) fn load(&mut self, document: Document) {
        (self.camera, self.canvas) =
            (Camera::at_start_of(&document), Canvas::new(&document, &self.palette));
        (self.selection, self.stroke, self.panel, self.reach, self.trail) = Default::default();
        self.review.forget();
        self.edits.load(document);
        self.tool = self.painter;
    }

    /// Takes in that the level is now kept elsewhere.
    pub(crate) fn set_file(&mut self, home: Home) {
        let document = self.edits.amend(false);
        (document.file, document.home) = (home.level.clone(), home);
        self.canvas = Canvas::new(self.edits.document(), &self.palette);
    }

    /// Gives the level another name.
    pub(crate) fn rename(&mut self, name: &str) {
        self.edits.edit().about.name = name.into();
        self.edits.finish();
    }

    /// Puts some words in the status line for a while.
    pub(crate) fn say(&mut self, words: impl Into<String>) {
        self.said = (words.into(), SAID_FOR);
    }
}

impl Scene for Editor {
    fn fills_view(&self) -> bool {
        true
    }

    fn own_list(&mut self) -> Option<&mut DrawList> {
        Some(&mut self.canvas.list)
    }

    fn music(&self) -> Music<'_> {
        let tune = self.canvas.soundtrack.as_ref().and_then(|soundtrack| soundtrack.tune.name());
        tune.map_or(Music::Silence, Music::Tune)
    }

    fn own_sounds(&self) -> Option<Arc<dyn bb_engine::files::Files>> {
        self.canvas.soundtrack.as_ref()?.own.clone()
    }

    fn event(&mut self, event: DeviceEvent, context: &mut Context) -> Option<Go> {
        self.hear(event, context)
    }

    fn tick(&mut self, context: &mut Context) -> Go {
        self.time.count_up();
        self.said.1.count_down();
        self.follow_held(context);
        self.review.tick(&self.edits, self.stroke.is_some());
        if let Some(fault) = self.canvas.fault.take() {
            context.notify(fault.to_string());
        }
        if self.time.0.is_multiple_of(DAB_EVERY)
            && std::mem::replace(&mut self.heard, self.edits.version()) != self.edits.version()
        {
            context.play_if_present(DAB);
        }
        match self.time {
            Ticks(1) => files::started(self, context),
            _ if self.stroke.is_some() => Go::Stay,
            _ => files::tick(self, context),
        }
    }

    fn work(&mut self, _: &mut Context) -> Go {
        self.review.work();
        Go::Stay
    }

    fn draw(&mut self, spare: &mut DrawList, context: &Context) {
        self.canvas.draw(&self.edits, &self.palette, self.camera.viewport(), self.time);
        self.review.draw_ghost(&mut self.canvas.list);
        if let Some(reach) = &mut self.reach {
            reach.keep_up_with(&self.edits);
        }
        // The marks read all of the editor, so its list is lent out while they are drawn.
        std::mem::swap(spare, &mut self.canvas.list);
        self.mark(spare, context.controls());
        std::mem::swap(spare, &mut self.canvas.list);
    }

    fn ui(&mut self, ui: &mut Ui<'_>, context: &mut Context) -> Go {
        match self.panel.take() {
            Some(panel) => self.show_panel(panel, ui, context),
            None => self.show_bars(ui, context),
        }
    }

    fn dropped(&mut self, dropped: &[Dropped], context: &mut Context) -> Option<Go> {
        Some(files::dropped(dropped, context))
    }

    fn suspended(&mut self, context: &mut Context) {
        if self.stroke.is_none() {
            self.edits.finish();
        }
        files::suspended(self, context);
    }
}
