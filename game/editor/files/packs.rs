//! The author's packs: making one, and putting its levels in order.

use std::path::{Path, PathBuf};

use bb_engine::app::{Context, Go, Menu, Scene};
use bb_engine::draw::Align;
use bb_engine::files::FileError;
use bb_engine::prelude::*;
use bb_engine::store::UserFiles;
use bb_engine::ui::{TextField, Ui, baseline};

use super::save_as::LONGEST_NAME;
use super::{IN_BROWSER, WIDTH, refusal, share_card};
use crate::level::pack::Manifest;
use crate::store::MyLevels;
use crate::view::lettering::THEME;

/// The width of the arrows that move a level.
const ARROW: i32 = 36;

/// The name and folder of each pack that can be written to.
pub(super) fn all(my: &MyLevels) -> Vec<(String, PathBuf)> {
    let named = |folder: PathBuf| Some((Manifest::load(&UserFiles, &folder).ok()?.name, folder));
    my.pack_folders().into_iter().filter_map(named).collect()
}

/// To the list of packs.
pub(super) fn choose(context: &Context) -> Go {
    let packs = MyLevels::of(&context.store).map(|my| all(&my)).unwrap_or_default();
    if packs.is_empty() {
        return refusal(
            "Packs",
            "a pack is levels that are played in order. To start one, choose Save as, and then a new pack",
        );
    }
    let row = |menu: Menu, (name, folder): (String, PathBuf)| {
        menu.row(name.chars().take(26).collect::<String>(), move |_| {
            PackOrder::of(&folder).map_or_else(|why| refusal("Packs", &why.cause), Go::open)
        })
    };
    Go::open(packs.into_iter().fold(Menu::new("Packs"), row))
}

/// To the card that asks for the name of a new pack. `then` is given its folder.
pub(super) fn make(then: impl Fn(PathBuf) -> Go + 'static) -> Go {
    let mut name = TextField::new(LONGEST_NAME).hint("My pack");
    Go::ui(move |ui, context| {
        let is_done =
            ui.card("New pack", WIDTH, |ui| ui.text_field(&mut name) | ui.button("Make it"));
        ui.footer("Choose", "Back");
        let name = Some(name.text().trim()).filter(|it| !it.is_empty()).unwrap_or("My pack");
        match is_done.then(|| MyLevels::of(&context.store)).flatten().map(|my| my.new_pack(name)) {
            Some(Ok(folder)) => then(folder),
            Some(Err(fault)) => refusal("Not saved", &fault.cause),
            None if ui.back() => Go::Back,
            None => Go::Stay,
        }
    })
}

/// The card on which a pack's levels are moved up and down. Each move is saved as it is made.
pub struct PackOrder {
    folder: PathBuf,
    manifest: Manifest,
    /// The arrow that the cursor is to follow to its level's new row.
    follows: Option<(usize, Dir)>,
}

impl PackOrder {
    fn of(folder: &Path) -> Result<Self, FileError> {
        Ok(Self {
            folder: folder.into(),
            manifest: Manifest::load(&UserFiles, folder)?,
            follows: None,
        })
    }

    /// A list that has changed on the disk meanwhile is shown, and not written over.
    fn shift(&mut self, my: &MyLevels, from: usize, way: Dir) -> Result<(), FileError> {
        let now = Manifest::load(&UserFiles, &self.folder)?;
        let is_same = now.levels == self.manifest.levels;
        self.manifest = now;
        let mut levels = self.manifest.levels.clone();
        let to = from.checked_add_signed(way.vec().y as isize).filter(|&to| to < levels.len());
        if let Some(to) = to.filter(|_| is_same) {
            levels.swap(from, to);
            my.set_order(&self.folder, &levels)?;
            (self.manifest.levels, self.follows) = (levels, Some((to, way)));
        }
        Ok(())
    }

    fn rows(&mut self, ui: &mut Ui<'_>) -> Option<(usize, Dir)> {
        let (mut moved, follows) = (None, self.follows.take());
        for (at, level) in self.manifest.levels.iter().enumerate() {
            let row = ui.row(ui.row_height() + 2);
            let label = ui.fitted(&format!("{}. {level}", at + 1), row.w - 2 * ARROW - 12);
            ui.text(label, baseline(row), THEME.style(THEME.text));
            for (way, sign, x) in [(Dir::Up, "Up", 2 * ARROW + 16), (Dir::Down, "Down", ARROW + 4)]
            {
                if follows == Some((at, way)) {
                    ui.focus_next();
                }
                let item = ui.item(Rect { x: row.right() - x, w: ARROW + 4, ..row });
                let style = ui.highlight(item).aligned(Align::Centre);
                ui.text(sign, ivec2(item.rect.centre().x + 2, baseline(row).y), style);
                moved = moved.or(item.chosen.then_some((at, way)));
            }
        }
        moved
    }

    fn download(&self, my: &MyLevels) -> Result<(), FileError> {
        let name = self.folder.file_name().unwrap_or_default().display();
        share_card::download(&format!("{name}.zip"), &my.open(&self.folder)?.zipped()?);
        Ok(())
    }
}

impl Scene for PackOrder {
    fn ui(&mut self, ui: &mut Ui<'_>, context: &mut Context) -> Go {
        let heading = ui.fitted(&self.manifest.name, WIDTH - 20);
        let (moved, downloads) = ui.card(&heading, WIDTH, |ui| {
            let moved = ui.scroll(if IN_BROWSER { ui.row_height() } else { 0 }, |ui| self.rows(ui));
            (moved, IN_BROWSER && ui.button("Download the pack"))
        });
        ui.footer("Choose", "Back");
        let my = (moved.is_some() || downloads).then(|| MyLevels::of(&context.store)).flatten();
        let done = my.map_or(Ok(()), |my| match moved {
            Some((from, way)) => self.shift(&my, from, way),
            None => self.download(&my),
        });
        match done {
            Err(fault) => refusal("Not saved", &fault.cause),
            Ok(()) if ui.back() => Go::Back,
            Ok(()) => Go::Stay,
        }
    }
}
