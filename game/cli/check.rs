//! `hbf check`.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use bb_engine::backend::report;
use bb_engine::files::{FileError, Files, Folder};

use super::Problem;
use crate::level::pack::{self, Manifest};
use crate::level::{Level, Pack, has_level_ending};
use crate::{assets, authoring};

/// Text files that are often kept among levels and are not sketches. `rules` is Tiled's own.
const NOT_SKETCHES: [&str; 8] =
    ["readme", "license", "licence", "credits", "notes", "todo", "changelog", "rules"];

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Maps, sketches, packs, the numbers of campaign levels' files, or folders to search. The default is `maps`
    path: Vec<PathBuf>,
    /// Check only this level of a pack, an LDtk project or a Tiled world
    #[arg(long, value_name = "NAME", requires = "path")]
    level: Option<String>,
}

pub(crate) fn run(args: &Args) -> Result<(), Problem> {
    let (mut found, mut faults) = (Vec::new(), Vec::new());
    let usual = [PathBuf::from("maps")];
    if args.path.is_empty() && !usual[0].is_dir() {
        let advice = "name a level or a folder, as in `hbf check my.txt` or `hbf check .`";
        return Err(Problem(format!("hbf: there is no folder `maps` here to check; {advice}")));
    }
    for path in if args.path.is_empty() { &usual[..] } else { &args.path } {
        let before = found.len();
        if !path.is_dir() || args.level.is_some() && pack::is_pack(&Folder::default(), path) {
            found.push(path.clone());
        } else if let Err(fault) = search(path, None, &mut found) {
            faults.push(fault);
        } else if found.len() == before {
            faults.push(FileError::whole(
                path,
                "this folder holds no Tiled map, LDtk project or sketch; `hbf new` makes one",
            ));
        }
    }
    faults.iter().for_each(report);

    // Levels share tilesets and sheets, and a fault of one of those is told once.
    let (mut told, mut checked) = (HashSet::new(), 0);
    for path in &found {
        let (count, faults) = check(path, args.level.as_deref()).unwrap_or_else(|it| (1, vec![it]));
        checked += count;
        faults.iter().filter(|fault| told.insert(fault.to_string())).for_each(report);
    }
    let (levels, problems) = (counted(checked, "level"), faults.len() + told.len());
    if problems > 0 {
        return Err(Problem(format!("Checked {levels}: {}.", counted(problems, "problem"))));
    }
    report(format_args!("Checked {levels}: no problems."));
    Ok(())
}

pub(super) fn counted(count: usize, word: &str) -> String {
    format!("{count} {word}{}", if count == 1 { "" } else { "s" })
}

/// How many levels a file or a pack has, and their problems.
fn check(path: &Path, name: Option<&str>) -> Result<(usize, Vec<FileError>), FileError> {
    let (files, file) = Level::locate(path)?;
    if !pack::is_pack(&*files, &file) {
        return Ok(authoring::check_named(files, &file, name));
    }
    if name.is_some() {
        let pack = Pack::open(files, &file)?;
        return Ok((1, authoring::check_listed(&pack, pack.find(name)?)));
    }
    let (pack, faults) = authoring::check_pack(files, &file);
    Ok((pack.map_or(0, |pack| pack.levels.len()), faults))
}

/// Whether a pack does not list a file that is a level. Its other text is not taken for a broken sketch.
fn is_unlisted_level(pack: &Pack, file: &Path) -> bool {
    let is_text = file.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("txt"));
    has_level_ending(file)
        && !pack.levels.iter().any(|level| level.file == file)
        && (!is_text || Level::load(pack.files.clone(), file).is_ok())
}

pub(super) fn unlisted_levels(pack: &Pack) -> impl Iterator<Item = PathBuf> {
    let all = pack::contents(&*pack.files, &pack.root).into_iter().flatten();
    all.map(|file| pack.root.join(file)).filter(|file| is_unlisted_level(pack, file))
}

/// Adds the packs in a folder and under it, and the levels that no pack lists, in order of name. Links
/// to folders are not followed. `within` is the pack that the folder is in.
fn search(folder: &Path, within: Option<&Pack>, found: &mut Vec<PathBuf>) -> Result<(), FileError> {
    let disk: Arc<dyn Files> = Arc::new(Folder::default());
    let mut own = None;
    if let Some(manifest) = Manifest::file_in(&*disk, folder) {
        own = Pack::open(disk.clone(), &manifest).ok();
        found.push(manifest);
        if own.is_none() {
            return Ok(());
        }
    }
    let within = own.as_ref().or(within);
    let name = folder.file_name().unwrap_or_default();
    let holds_art = assets::OWN_FOLDERS.iter().any(|known| name.eq_ignore_ascii_case(known));
    let entries = fs::read_dir(folder).and_then(Iterator::collect::<Result<Vec<_>, _>>);
    let mut entries =
        entries.map_err(|why| FileError::whole(folder, format!("cannot read it: {why}")))?;
    entries.sort_by_key(fs::DirEntry::file_name);
    for entry in entries.iter().filter(|entry| !pack::is_hidden(&entry.path())) {
        let (name, path) = (entry.file_name().to_string_lossy().to_lowercase(), entry.path());
        let is_note =
            name.strip_suffix(".txt").is_some_and(|it| holds_art || NOT_SKETCHES.contains(&it));
        if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
            // LDtk keeps old copies of a project in `NAME/backups`.
            if name != "backups" || !folder.with_added_extension("ldtk").exists() {
                search(&path, within, found)?;
            }
        } else if match within {
            Some(pack) => is_unlisted_level(pack, &path),
            // Any other zip may be anything.
            None if pack::is_zip(&path) => Pack::open(disk.clone(), &path).is_ok(),
            None => has_level_ending(&path) && !is_note,
        } {
            found.push(path);
        }
    }
    Ok(())
}
