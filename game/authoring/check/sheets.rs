//! An author's own art: all that would be drawn as a placeholder, and sheets that would go unused.

use std::path::{Path, PathBuf};

use bb_engine::files::FileError;
use bb_engine::names;
use bb_engine::sheets::PICTURE_ENDINGS;

use super::layers::is_slip_of;
use crate::assets::{self, Reskinned};
use crate::level::{Faults, Level, Theme};
use crate::view;

/// The endings of pictures that the engine cannot read.
const OTHER_PICTURES: [&str; 7] = ["avif", "kra", "psd", "svg", "tga", "tiff", "xcf"];

pub(crate) fn check(level: &Level, faults: &mut Faults) {
    let mut of_theme = Faults::default();
    let theme = Theme::draft(&level.about, &level.home, &mut of_theme);
    of_theme.into_iter().for_each(|fault| faults.add_harmless(fault));
    super::sounds::check(level, &theme.tune, faults);
    let own = Reskinned::of(&level.home);
    let has_skins = level.things.iter().any(|thing| thing.skin().is_some());
    if own.is_none() && level.source.is_none() && level.home.theme_files().is_empty() && !has_skins
    {
        return;
    }
    let mut sheets = view::draw_list_for(level).sheets;
    let staged = view::ask_for_scenery(level, &mut sheets);
    let mut usual = view::draw_list().sheets;
    super::skins::check(level, &mut sheets, faults);
    for name in own.iter().flat_map(Reskinned::changed_sheets) {
        let (sheet, model) = (sheets.get(name), usual.get(name));
        // Scenery has asked for the tags that it cannot do without. Play may come to any other.
        for tag in usual.tags(model).filter(|_| !assets::is_scenery(name)) {
            sheets.animation(sheet, tag);
        }
    }
    sheets.check_pixels();
    let mut used =
        Vec::from_iter(level.source.iter().flat_map(|source| source.map.sources.clone()));
    for name in Vec::from_iter(sheets.requested().map(String::from)) {
        let sheet = sheets.get(&name);
        used.extend(sheets.files(sheet).map(Into::into));
    }
    let (possible, known) = (theme.possible_sheets(), level.home.files_in("sheets"));
    let own_theme = Some(&*level.about.theme)
        .filter(|name| !assets::names_in("themes").any(|ours| ours == *name));
    let unused = own.iter().flat_map(|own| {
        let is_used = |file: &Path| used.iter().any(|it| it.file_name() == file.file_name());
        let others = own.others().filter(move |file| !is_used(file));
        let as_part = |file: &Path| unused_part(own_theme, &possible, &known, file);
        others.filter_map(move |file| unused(own, file).or_else(|| as_part(file)))
    });
    let all = staged.err().into_iter().chain(sheets.take_errors()).chain(unused);
    all.for_each(|fault| faults.add_harmless(fault));
}

/// The fault of a picture that looks meant for a part of the level's theme which has no sheet of its own.
/// If that theme is the author's, a picture with the bare name of a part does.
fn unused_part(
    own_theme: Option<&str>,
    possible: &[String],
    all: &[PathBuf],
    file: &Path,
) -> Option<FileError> {
    let (stem, ending) = (assets::stem(file), file.extension()?.to_str()?.to_lowercase());
    let is_there = |sheet: &str| all.iter().any(|it| names::same(assets::stem(it), sheet));
    // Another level's theme may have a name much like this one's.
    let theme_of =
        |name: &str| names::normal(name).rsplit_once('_').map(|parts| parts.0.to_owned());
    let in_full = own_theme.map(|theme| format!("{theme}_{stem}"));
    let is_meant = |sheet: &&String| {
        let is_slip = theme_of(sheet) == theme_of(stem) && is_slip_of(stem, sheet);
        !is_there(sheet) && (is_slip || in_full.iter().any(|it| names::same(it, sheet)))
    };
    let is_known = possible.iter().any(|sheet| names::same(sheet, stem));
    let meant = possible
        .iter()
        .find(is_meant)
        .filter(|_| !is_known && PICTURE_ENDINGS.contains(&&*ending))?;
    let cause = format!(
        "it is not used, since the theme has no sheet of this name; did you mean `{meant}.{ending}`?"
    );
    Some(FileError::whole(file, cause))
}

/// The fault of a file that looks meant for one of the game's sheets. Authors keep others there too.
fn unused(own: &Reskinned, file: &Path) -> Option<FileError> {
    let name = file.file_name()?.to_string_lossy().to_lowercase();
    let (stem, ending) = (name.split('.').next()?, name.rsplit('.').next()?);
    let cause = if let Some(used) = own.file_for(&name) {
        format!("it is not used, since {} has the same name; remove one", used.display())
    } else {
        let is_picture = PICTURE_ENDINGS.contains(&ending);
        let is_read = is_picture || ["json", "toml"].contains(&ending);
        let file_of = |sheet| format!("{sheet}.{}", if is_read { ending } else { "png" });
        let exact = assets::sheet_names().find(|sheet| names::same(sheet, stem));
        // `wall` and `fox` are words of their own, not slips for `ball` and `fx`.
        let starts_alike = |sheet: &&str| sheet.len() > 3 && stem.starts_with(&sheet[..1]);
        let slip = || assets::sheet_names().filter(starts_alike).find(|it| is_slip_of(stem, it));
        let sheet = exact.or_else(slip)?;
        let meant = file_of(sheet);
        // A picture beside the one that is used is what that was made from.
        match own.file_for(&if is_picture { format!("{sheet}.png") } else { meant.clone() }) {
            None if ending == "toml" && names::same(&name, &meant) => {
                format!("it is not used, since `{sheet}.json` gives the frames; remove one")
            }
            None if is_read => {
                format!("it is not used, since no sheet has this name; did you mean `{meant}`?")
            }
            None if OTHER_PICTURES.contains(&ending) => {
                format!("it is not used, since that format cannot be read; export it as `{meant}`")
            }
            _ => return None,
        }
    };
    Some(FileError::whole(file, cause))
}
