//! The list of all that the editor can open.

use bb_engine::app::{Context, Go, Scene};
use bb_engine::draw::Align;
use bb_engine::files::FileError;
use bb_engine::prelude::*;
use bb_engine::ui::{Ui, baseline};

use super::opening::Opened;
use super::{EnterCode, WIDTH, back, refusal, switch};
use crate::level::pack::Pack;
use crate::level::{About, campaign};
use crate::store::{Draft, Drafts, MyLevels};
use crate::view::lettering::THEME;

/// The width of what is said of each level, at the right.
const NOTE: i32 = 90;

enum Entry {
    Draft(Draft),
    /// A level among the player's files.
    Own(Pack, usize),
    Campaign(usize),
    Code,
}

/// Drafts, the player's levels and packs, and the campaign.
pub struct OpenList {
    /// Each with its name, and where it is.
    entries: Vec<(String, String, Entry)>,
}

impl OpenList {
    /// `open` is the draft that is in the editor already.
    pub(super) fn new(open: Option<&Draft>, context: &Context) -> Self {
        let drafts = context.store.get::<Drafts>().all().filter(|&it| Some(it) != open).cloned();
        let mut entries =
            Vec::from_iter(drafts.map(|it| (it.name.clone(), "Draft".into(), Entry::Draft(it))));
        if let Some(my) = MyLevels::of(&context.store) {
            for pack in my.list().iter().filter_map(|path| my.open(path).ok()) {
                for (at, listed) in pack.levels.iter().enumerate() {
                    let file = listed.file.file_name().unwrap_or_default().display().to_string();
                    let is_loose = !pack.has_manifest();
                    let note =
                        if is_loose { "My levels".into() } else { pack.manifest.name.clone() };
                    let name = listed.name.clone().unwrap_or(file);
                    entries.push((name, note, Entry::Own(pack.clone(), at)));
                }
            }
        }
        entries.push(("Paste a code…".into(), String::new(), Entry::Code));
        for (at, file) in campaign::files().into_iter().enumerate() {
            entries.push((About::new(file).name, "Campaign".into(), Entry::Campaign(at)));
        }
        Self { entries }
    }

    /// The names in it, from the top.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.entries.iter().map(|entry| &*entry.0)
    }
}

impl Entry {
    fn open(&self) -> Result<Go, FileError> {
        let to = |opened| back(|editor, context| switch(editor, context, opened));
        Ok(to(match self {
            Self::Draft(draft) => Opened::of_draft(draft)?,
            Self::Own(pack, at) => Opened::of_listed(pack, *at)?,
            Self::Campaign(at) => Opened::copy_of(&campaign::pack().load(*at)?),
            Self::Code => {
                return Ok(Go::open(EnterCode::new(move |level, _| {
                    Ok(to(Opened::copy_of(&level)))
                })));
            }
        }))
    }
}

impl Scene for OpenList {
    fn ui(&mut self, ui: &mut Ui<'_>, _: &mut Context) -> Go {
        let listed = ui.card("Open", WIDTH, |ui| {
            ui.list(self.entries.len(), None, |ui, at, row, style| {
                let (name, note, _) = &self.entries[at];
                ui.text(ui.fitted(name, row.w - NOTE - 20), baseline(row) + ivec2(12, 0), style);
                let (end, quiet) =
                    (ivec2(row.right() - 4, baseline(row).y), THEME.style(THEME.quiet));
                ui.text(ui.fitted(note, NOTE), end, quiet.aligned(Align::Right));
            })
        });
        ui.footer("Open", "Back");
        match listed.cursor.filter(|_| listed.chosen).map(|at| self.entries[at].2.open()) {
            Some(Ok(go)) => go,
            Some(Err(fault)) => {
                refusal("Cannot open it", &format!("line {}: {}", fault.line, fault.cause))
            }
            None if ui.back() => Go::Back,
            None => Go::Stay,
        }
    }
}
