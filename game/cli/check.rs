//! `hbf check`.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use bb_engine::backend::report;
use bb_engine::files::FileError;

use super::Problem;
use crate::authoring;
use crate::level::{self, Level};

/// Text files that are often kept among levels and are not sketches. `rules` is Tiled's own.
const NOT_SKETCHES: [&str; 8] =
    ["readme", "license", "licence", "credits", "notes", "todo", "changelog", "rules"];

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Maps, sketches, campaign levels' numbers, or folders to search. The default is `maps`
    path: Vec<PathBuf>,
    /// Check only this level of an LDtk project or a Tiled world
    #[arg(long, value_name = "NAME", requires = "path")]
    level: Option<String>,
}

pub(crate) fn run(args: &Args) -> Result<(), Problem> {
    let (mut levels, mut faults) = (Vec::new(), Vec::new());
    let usual = [PathBuf::from("maps")];
    if args.path.is_empty() && !usual[0].is_dir() {
        let advice = "name a level or a folder, as in `hbf check my.txt` or `hbf check .`";
        return Err(Problem(format!("hbf: there is no folder `maps` here to check; {advice}")));
    }
    for path in if args.path.is_empty() { &usual[..] } else { &args.path } {
        let before = levels.len();
        if !path.is_dir() {
            levels.push(path.clone());
        } else if let Err(fault) = search(path, &mut levels) {
            faults.push(fault);
        } else if levels.len() == before {
            faults.push(FileError::whole(
                path,
                "this folder holds no Tiled map, LDtk project or sketch; `hbf new` makes one",
            ));
        }
    }
    faults.iter().for_each(report);

    // Levels share tilesets and sheets, and a fault of one of those is told once.
    let (mut told, mut checked) = (HashSet::new(), 0);
    for level in &levels {
        let located = Level::locate(level);
        let (count, faults) = located.map_or_else(
            |fault| (1, vec![fault]),
            |(files, file)| authoring::check_named(files, &file, args.level.as_deref()),
        );
        checked += count;
        faults.iter().filter(|fault| told.insert(fault.to_string())).for_each(report);
    }
    let problems = faults.len() + told.len();
    let counted = |count, word| format!("{count} {word}{}", if count == 1 { "" } else { "s" });
    let levels = counted(checked, "level");
    if problems > 0 {
        return Err(Problem(format!("Checked {levels}: {}.", counted(problems, "problem"))));
    }
    report(format_args!("Checked {levels}: no problems."));
    Ok(())
}

/// Adds the levels in a folder and under it, in order of name. Links to folders are not followed.
fn search(folder: &Path, levels: &mut Vec<PathBuf>) -> Result<(), FileError> {
    let entries = fs::read_dir(folder).and_then(Iterator::collect::<Result<Vec<_>, _>>);
    let mut entries =
        entries.map_err(|why| FileError::whole(folder, format!("cannot read it: {why}")))?;
    entries.sort_by_key(fs::DirEntry::file_name);
    for entry in entries {
        let name = entry.file_name().to_string_lossy().to_lowercase();
        let is_level = name.rsplit_once('.').is_some_and(|(stem, ending)| {
            level::ENDINGS.contains(&ending) && !(ending == "txt" && NOT_SKETCHES.contains(&stem))
        });
        if name.starts_with('.') {
            continue;
        } else if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
            // LDtk keeps old copies of a project in `NAME/backups`.
            if name != "backups" || !folder.with_added_extension("ldtk").exists() {
                search(&entry.path(), levels)?;
            }
        } else if is_level {
            levels.push(entry.path());
        }
    }
    Ok(())
}
