//! A list of levels with their records, over a view of the one under the cursor: the player's own,
//! or a pack's.

mod entry;
mod own;
mod tally;

use bb_engine::app::{Context, Go, Music, Scene};
use bb_engine::draw::{DrawList, TextStyle};
use bb_engine::files::Dropped;
use bb_engine::input::DeviceEvent;
use bb_engine::prelude::*;
use bb_engine::ui::{BASELINE, Command, FOOTER, Panel, Ui, baseline};

use self::entry::{Entry, Opened, aside};
use self::own::Action;
use self::tally::Counting;
pub use self::tally::Tally;
use super::background::MenuBackground;
use super::level::{LevelScene, Origin};
use super::{IN_BROWSER, ghosts};
use crate::level::Pack;
use crate::store::{MyLevels, Standing};
use crate::view::SIZE;
use crate::view::lettering::THEME;

const QUIET: TextStyle = THEME.style(THEME.quiet);
const WIDTH: i32 = 236;
const MARGIN: i32 = 8;

/// What is listed.
enum List {
    MyLevels,
    /// The same, to choose one to remove.
    Removing,
    /// With the origin that its levels have.
    Pack(Pack, Origin),
}

/// The scene in which a level is chosen.
pub struct LevelSelect {
    list: List,
    entries: Vec<Entry>,
    cursor: usize,
    /// Whether the list's own cursor is still to be put there.
    has_jumped: bool,
    /// The level under the cursor, which is the only one that is held whole, with its place.
    background: Option<MenuBackground>,
    shown: Option<usize>,
    /// Whether that level has a ghost.
    has_ghosts: bool,
    /// The pack whose records are being found, with its row if it has one.
    counting: Option<(Counting, Option<usize>)>,
    /// The level to go straight into.
    first: Option<Box<LevelScene>>,
}

impl LevelSelect {
    fn new(list: List, cursor: usize) -> Self {
        let (entries, background, shown, has_ghosts, counting, first) = Default::default();
        Self {
            list,
            entries,
            cursor,
            has_jumped: true,
            background,
            shown,
            has_ghosts,
            counting,
            first,
        }
    }

    pub(super) fn own() -> Self {
        Self::new(List::MyLevels, 0)
    }

    /// The first scene for a pack from the command line, which opens one of its levels over itself.
    pub(super) fn under(level: LevelScene, pack: Pack) -> Self {
        Self { first: Some(level.into()), ..Self::new(List::Pack(pack, Origin::Pack), 0) }
    }

    /// The progress that it shows for the pack under the cursor, once that has been counted.
    pub fn tally(&self) -> Option<Tally> {
        self.entries.get(self.cursor)?.tally
    }

    /// Puts the cursor on the level in this place of a pack.
    pub(super) fn point_at(&mut self, pack: &Pack, place: usize) -> Go {
        let place = match self.list {
            List::MyLevels => self.entries.iter().position(|entry| entry.path() == pack.path),
            _ => Some(place).filter(|&place| place < self.entries.len()),
        };
        (self.cursor, self.has_jumped) = (place.unwrap_or(self.cursor), true);
        Go::Stay
    }

    /// Lists what is there now. The cursor stays on its file.
    fn fill(&mut self, context: &mut Context) {
        match &mut self.list {
            List::MyLevels | List::Removing => {
                let mine = MyLevels::of(&context.store);
                // It is made so that the player finds it. If it cannot be, the list is only empty.
                mine.iter().for_each(|mine| _ = std::fs::create_dir_all(mine.folder()));
                let paths = mine.map(|mine| mine.list()).unwrap_or_default();
                let chosen = self.entries.get(self.cursor).map(Entry::path);
                self.cursor =
                    paths.iter().position(|it| Some(&**it) == chosen).unwrap_or(self.cursor);
                self.entries = paths.into_iter().map(Entry::own).collect();
                (self.list, self.counting) = (List::MyLevels, None);
            }
            List::Pack(pack, origin) => {
                // One that has been broken meanwhile stays as it was.
                *pack = pack.reopen().unwrap_or_else(|_| pack.clone());
                // The locks stay as they were until the levels have been counted again.
                let lock = |place: usize| self.entries.get(place).and_then(|entry| entry.lock);
                let entry = |place| Entry::of_level(pack, place, *origin).locked(lock(place));
                self.entries = (0..pack.levels.len()).map(entry).collect();
                self.counting = Some((Counting::new(pack.clone()), None));
            }
        }
        self.cursor = self.cursor.min(self.entries.len().saturating_sub(1));
        (self.has_jumped, self.shown) = (true, None);
    }

    fn lock(&mut self, standing: &Standing) {
        for (place, entry) in self.entries.iter_mut().enumerate() {
            if std::mem::replace(&mut entry.lock, standing.lock(place)) != entry.lock {
                self.shown = None;
            }
        }
    }

    /// Does a frame's share of the count that is under way.
    fn count(&mut self, context: &mut Context) {
        if let Some((counting, row)) = self.counting.take_if(|(counting, _)| counting.work()) {
            let (tally, standing) = counting.finish(&mut context.store);
            match row {
                Some(row) => self.entries[row].tally = Some(tally),
                None => self.lock(&standing),
            }
        }
    }

    fn actions(&self) -> &'static [Action] {
        if matches!(self.list, List::MyLevels) { Action::ALL } else { &[] }
    }

    /// The action under the cursor, if it is past the levels.
    fn action(&self) -> Option<Action> {
        self.actions().get(self.cursor.checked_sub(self.entries.len())?).copied()
    }

    fn choose(&mut self, ui: &mut Ui<'_>, context: &mut Context) -> Go {
        let go = match (self.action(), &self.list) {
            (Some(Action::Add), _) => {
                own::pick_files();
                Some(Go::Stay)
            }
            (Some(Action::Remove), _) => {
                (self.list, self.cursor, self.has_jumped) = (List::Removing, 0, true);
                Some(Go::Stay)
            }
            (None, List::Removing) => self.entries.get(self.cursor).map(own::remove),
            (None, _) => self.enter(context),
        };
        ui.play(if go.is_some() { THEME.sounds.confirm } else { THEME.sounds.refuse });
        go.unwrap_or(Go::Stay)
    }

    /// Into the level or the pack under the cursor, if it can be played.
    fn enter(&mut self, context: &mut Context) -> Option<Go> {
        // The file may have been saved again since the list was made.
        if let List::Pack(pack, _) = &self.list {
            let has_locks = pack.levels.iter().any(|level| level.is_boss || level.is_side());
            self.fill(context);
            while has_locks && self.counting.is_some() {
                self.count(context);
            }
        }
        let entry = self.entries.get_mut(self.cursor).filter(|entry| entry.is_open())?;
        entry.forget();
        self.shown = None;
        let (Opened { pack, place }, origin) = (entry.open().ok()?, entry.origin);
        let Some(place) = place else {
            return Some(Go::open(Self::new(List::Pack(pack, origin), 0)));
        };
        let level = pack.load(place).ok()?;
        Some(LevelScene::open(move || LevelScene::listed(level, origin, (pack, place))))
    }

    /// To the ghosts of the level under the cursor.
    fn ghosts(&self, context: &mut Context) -> Go {
        let entry = self.entries.get(self.cursor).filter(|entry| entry.is_open());
        match entry.and_then(|entry| Some((entry.open().ok()?, entry.origin))) {
            Some((Opened { pack, place: Some(place) }, origin)) => {
                ghosts::menu(pack, place, origin, context)
            }
            _ => Go::Stay,
        }
    }

    fn heading(&self, ui: &Ui<'_>) -> String {
        match &self.list {
            List::MyLevels => "My levels".into(),
            List::Removing => "Remove which?".into(),
            List::Pack(pack, _) => ui.fitted(&pack.manifest.name, WIDTH - 3 * MARGIN),
        }
    }

    /// The prompts, and at their left where the levels are from. Returns where a click on one leads.
    fn footer(&self, ui: &mut Ui<'_>, context: &mut Context) -> Option<Go> {
        let confirm = match self.entries.get(self.cursor) {
            _ if matches!(self.list, List::Removing) => "Remove",
            Some(entry) if entry.is_pack() => "Open",
            Some(_) => "Play",
            None => "Choose",
        };
        let edit = if self.editable().is_some() { "Edit" } else { "" };
        let clicked = ui.prompts(&[
            (ghosts::SHORTCUT.prompt(ui.controls()), if self.has_ghosts { "Ghosts" } else { "" }),
            (own::EDIT.prompt(ui.controls()), edit),
            (Command::Confirm.into(), confirm),
            (Command::Back.into(), if self.is_first_scene() { "Quit" } else { "Back" }),
        ]);
        let source = match &self.list {
            List::MyLevels if !IN_BROWSER => {
                MyLevels::of(&context.store).map(|mine| mine.folder().display().to_string())
            }
            List::Pack(pack, _) => Some(&pack.manifest.author)
                .filter(|author| !author.is_empty())
                .map(|author| format!("{} by {author}", pack.manifest.name)),
            _ => None,
        };
        let at = ivec2(MARGIN, SIZE.y - FOOTER + 2 + BASELINE);
        ui.text(
            ui.fitted(&source.unwrap_or_default(), if self.has_ghosts { 220 } else { 280 }),
            at,
            QUIET,
        );
        match clicked? {
            0 => Some(self.ghosts(context)),
            1 => Some(self.edit(context)),
            _ => None,
        }
    }

    fn is_first_scene(&self) -> bool {
        matches!(self.list, List::Pack(_, Origin::Pack))
    }
}

impl Scene for LevelSelect {
    fn fills_view(&self) -> bool {
        self.background.is_some()
    }

    fn own_list(&mut self) -> Option<&mut DrawList> {
        self.background.as_mut().map(|background| &mut background.list)
    }

    fn draw(&mut self, _: &mut DrawList, _: &Context) {
        self.background.iter_mut().for_each(MenuBackground::draw);
    }

    fn music(&self) -> Music<'_> {
        Music::Tune("title")
    }

    fn started(&mut self, _: &mut Context) -> Go {
        self.first.take().map_or(Go::Stay, |level| Go::Open(level))
    }

    fn shown(&mut self, context: &mut Context) {
        self.fill(context);
    }

    fn event(&mut self, event: DeviceEvent, context: &mut Context) -> Option<Go> {
        if self.has_ghosts && ghosts::SHORTCUT.is_pressed(event, context.controls()) {
            return Some(self.ghosts(context));
        }
        let is_edit = own::EDIT.is_pressed(event, context.controls());
        (is_edit && self.editable().is_some()).then(|| self.edit(context))
    }

    fn dropped(&mut self, dropped: &[Dropped], context: &mut Context) -> Option<Go> {
        self.is_first_scene().then(|| Self::add_dropped(dropped, context))
    }

    fn tick(&mut self, context: &mut Context) -> Go {
        let entry = self.entries.get(self.cursor);
        if self.shown.replace(self.cursor) != Some(self.cursor) && self.action().is_none() {
            self.background = None;
            // An author's art may be broken, which is told when the level is played.
            let entry = entry.filter(|entry| entry.is_open());
            let level = entry.and_then(|entry| entry.load().ok());
            let is_level = |entry: &&Entry| entry.open().is_ok_and(|it| it.place.is_some());
            self.has_ghosts = (level.as_ref().zip(entry.filter(is_level)))
                .is_some_and(|(level, entry)| ghosts::are_in(level, entry.origin, context));
            self.background = level.and_then(|level| MenuBackground::new(&level, Ticks::ZERO).ok());
        }
        self.background.iter_mut().for_each(MenuBackground::tick);
        Go::Stay
    }

    /// Counts the packs that have come into view, one at a time.
    fn work(&mut self, context: &mut Context) -> Go {
        let is_due = |entry: &Entry| entry.is_pack() && entry.tally.is_none();
        if let Some(row) = self.entries.iter().position(is_due).filter(|_| self.counting.is_none())
        {
            match self.entries[row].open() {
                Ok(opened) => self.counting = Some((Counting::new(opened.pack), Some(row))),
                Err(_) => self.entries[row].forget(),
            }
        }
        self.count(context);
        Go::Stay
    }

    fn ui(&mut self, ui: &mut Ui<'_>, context: &mut Context) -> Go {
        if self.entries.is_empty() {
            self.say_how_to_add(ui, context);
            return if ui.back() { Go::Back } else { Go::Stay };
        }
        let heading = self.heading(ui);
        let panel = Panel::new(WIDTH).heading(&heading).centred_on(SIZE.x - MARGIN - WIDTH / 2);
        let (entries, actions) = (&self.entries, self.actions());
        let start = std::mem::take(&mut self.has_jumped).then_some(self.cursor);
        let draw = |ui: &mut Ui<'_>, at: usize, row, style| match entries.get(at) {
            Some(entry) => entry.draw(ui, row, style, context),
            None => {
                let style = if style == THEME.style(THEME.text) { QUIET } else { style };
                ui.text(actions[at - entries.len()].label(), baseline(row) + ivec2(12, 0), style)
            }
        };
        let panel = panel.top(MARGIN).sliding(ivec2(40, 0));
        let listed = ui.panel(panel, |ui| ui.list(entries.len() + actions.len(), start, draw));
        self.cursor = listed.cursor.unwrap_or(self.cursor);
        match self.action() {
            Some(action) => aside(ui, |ui| ui.label(action.help())),
            None => {
                self.entries.get(self.cursor).into_iter().for_each(|it| it.describe(ui, context))
            }
        }
        if let Some(go) = self.footer(ui, context) {
            return go;
        }
        if listed.chosen {
            return self.choose(ui, context);
        }
        match (ui.back(), &self.list) {
            (true, List::Removing) => self.list = List::MyLevels,
            (true, _) => return Go::Back,
            (false, _) => {}
        }
        Go::Stay
    }
}
