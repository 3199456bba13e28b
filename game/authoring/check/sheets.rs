//! An author's own art: all that would be drawn as a placeholder, and sheets that would go unused.

use std::path::Path;

use bb_engine::files::FileError;
use bb_engine::names;

use super::layers::is_slip_of;
use crate::assets::{self, Reskinned};
use crate::level::{About, Faults, Level};
use crate::view;

/// The endings of pictures that are not read as sheets.
const OTHER_PICTURES: [&str; 8] = ["ase", "aseprite", "bmp", "gif", "jpeg", "jpg", "psd", "webp"];

pub fn check(level: &Level, faults: &mut Faults) {
    let own = Reskinned::beside(&level.file);
    if own.is_none() && level.source.is_none() {
        return;
    }
    let mut sheets = view::draw_list_for(level).sheets;
    let staged = view::ask_for_scenery(level, &mut sheets);
    let mut usual = view::draw_list().sheets;
    for name in own.iter().flat_map(Reskinned::changed_sheets) {
        let (sheet, model) = (sheets.get(name), usual.get(name));
        // Scenery has asked for the tags that it cannot do without. Play may come to any other.
        let is_scenery =
            name.split_once('_').is_some_and(|(theme, _)| About::THEMES.contains(&theme));
        for tag in usual.tags(model).filter(|_| !is_scenery) {
            sheets.animation(sheet, tag);
        }
    }
    sheets.check_pixels();
    let unused = own.iter().flat_map(|own| {
        let is_in_the_map = |file: &Path| {
            let mut parts = level.source.iter().flat_map(|source| &source.map.sources);
            parts.any(|part| part.file_name() == file.file_name())
        };
        own.others().filter(move |file| !is_in_the_map(file)).filter_map(|file| unused(own, file))
    });
    let all = staged.err().into_iter().chain(sheets.take_errors()).chain(unused);
    all.for_each(|fault| faults.add_harmless(fault));
}

/// The fault of a file that looks meant for one of the game's sheets. Authors keep others there too.
fn unused(own: &Reskinned, file: &Path) -> Option<FileError> {
    let name = file.file_name()?.to_string_lossy().to_lowercase();
    let (stem, ending) = (name.split('.').next()?, name.rsplit('.').next()?);
    let cause = if let Some(used) = own.file_for(&name) {
        format!("it is not used, since {} has the same name; remove one", used.display())
    } else {
        let is_read = ["png", "json"].contains(&ending);
        let file_of = |sheet| format!("{sheet}.{}", if is_read { ending } else { "png" });
        let exact = assets::sheet_names().find(|sheet| names::same(sheet, stem));
        // `wall` and `fox` are words of their own, not slips for `ball` and `fx`.
        let starts_alike = |sheet: &&str| sheet.len() > 3 && stem.starts_with(&sheet[..1]);
        let slip = || assets::sheet_names().filter(starts_alike).find(|it| is_slip_of(stem, it));
        let meant = file_of(exact.or_else(slip)?);
        match own.file_for(&meant) {
            None if is_read => {
                format!("it is not used, since no sheet has this name; did you mean `{meant}`?")
            }
            None if OTHER_PICTURES.contains(&ending) => {
                format!("it is not used, since a sheet is a PNG; export it as `{meant}`")
            }
            _ => return None,
        }
    };
    Some(FileError::whole(file, cause))
}
