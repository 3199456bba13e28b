//! The card that asks for a level's name, its format and its place.

use std::path::{Path, PathBuf};

use bb_engine::app::{Context, Go, Scene};
use bb_engine::ui::{TextField, Ui};

use super::{Then, WIDTH, back, packs, refusal, saving};
use crate::assets::Home;
use crate::authoring::{self, ends_in};
use crate::editor::{Document, Editor};
use crate::store::MyLevels;
use crate::view::lettering::THEME;

/// The most characters in a name that is typed.
pub(super) const LONGEST_NAME: usize = 60;

#[derive(Clone)]
enum Place {
    Folder(PathBuf),
    Pack(PathBuf),
    NewPack,
}

/// It never writes over a file: a name that is taken gets a number.
pub struct SaveAs {
    reason: Option<String>,
    name: TextField,
    /// Until it is changed, the level keeps a name that is too long for the field.
    first_name: String,
    is_map: bool,
    places: Vec<(String, Place)>,
    then: Then,
}

/// `reason` is why the level cannot go back to its own file.
pub(super) fn open(editor: &Editor, context: &Context, reason: Option<String>, then: Then) -> Go {
    let Some(my) = MyLevels::of(&context.store) else {
        return refusal("Not saved", "there is no folder for your levels; set HBF_HOME to one");
    };
    let file = editor.files.binding.file.as_deref();
    let mut places = vec![("My levels".into(), Place::Folder(my.folder().into()))];
    places.extend(packs::all(&my).into_iter().map(|(name, folder)| (name, Place::Pack(folder))));
    let mut places =
        Vec::from_iter(places.into_iter().map(|it| (format!("Save in {}", it.0), it.1)));
    if let Some(folder) = file.and_then(Path::parent).filter(|it| !it.starts_with(my.folder())) {
        places.insert(0, ("Save beside the original".into(), Place::Folder(folder.into())));
    }
    places.push(("Save in a new pack".into(), Place::NewPack));

    let mut name = TextField::new(LONGEST_NAME).hint("Type a name for it");
    // What is typed is not to be tacked on to the name that every new level has.
    if file.is_some() || editor.document().about.name != Document::new().about.name {
        name.set(&editor.document().about.name);
    }
    let is_map = reason.is_none() && file.is_some_and(|file| ends_in(file, "tmx"));
    Go::open(SaveAs { reason, first_name: name.text().into(), name, is_map, places, then })
}

impl SaveAs {
    /// Why the level is not saved to its own file.
    pub fn reason(&self) -> Option<&str> {
        self.reason.as_deref()
    }

    fn choose(&self, place: Place) -> Go {
        let name = Some(self.name.text().trim().to_owned());
        let name = name.filter(|name| !name.is_empty() && *name != self.first_name.trim());
        let (ending, then) = (if self.is_map { "tmx" } else { "txt" }, self.then.clone());
        let save_in = move |folder: PathBuf, is_pack: bool| {
            let (name, then) = (name.clone(), then.clone());
            back(move |editor, context| {
                let Some(my) = MyLevels::of(&context.store) else { return Go::Stay };
                name.inspect(|name| editor.rename(name));
                let mut level = editor.document().level();
                let file = my.free_path(&folder, &level.about.name, ending);
                let there = Home::new(my.files(), &file).own_files();
                if authoring::has_own_files(&level) && level.home.own_files() != there {
                    level = authoring::portable(&level);
                    context.notify(
                        "Your own art and sound are not copied, so the copy has the game's.",
                    );
                    editor.load(Document::of(&level));
                }
                let written = saving::afresh(&level, &file).and_then(|bytes| {
                    let written = match is_pack {
                        true => my.write_in_pack(&folder, &file, &bytes),
                        false => my.write(&file, &bytes),
                    };
                    written.map(|()| bytes)
                });
                saving::finish(editor, context, &file, written, then)
            })
        };
        match place {
            Place::Folder(folder) => save_in(folder, false),
            Place::Pack(folder) => save_in(folder, true),
            Place::NewPack => packs::make(move |folder| save_in(folder, true)),
        }
    }
}

impl Scene for SaveAs {
    fn ui(&mut self, ui: &mut Ui<'_>, _: &mut Context) -> Go {
        let heading = if self.reason.is_some() { "Save a copy" } else { "Save as" };
        let chosen = ui.card(heading, WIDTH, |ui| {
            self.reason.iter().for_each(|reason| ui.styled(reason, THEME.style(THEME.accent)));
            let mut chosen = ui.text_field(&mut self.name).then_some(0);
            ui.scroll(0, |ui| {
                for (at, (label, _)) in self.places.iter().enumerate() {
                    chosen = chosen.or(ui.button(ui.fitted(label, WIDTH - 50)).then_some(at));
                }
                ui.toggle("As a map for Tiled", &mut self.is_map);
            });
            chosen
        });
        ui.footer("Choose", "Back");
        match chosen {
            Some(at) => self.choose(self.places[at].1.clone()),
            None if ui.back() => Go::Back,
            None => Go::Stay,
        }
    }
}
