//! `pack.toml`.

use std::ops::Range;
use std::path::{Path, PathBuf};

use bb_engine::files::{FileError, Files};
use bb_engine::names;
use bb_engine::store::entries;
use toml::Spanned;
use toml::de::DeValue;

use super::MOST_LEVELS;
use super::tables::{self, Term};
use crate::level::Faults;
use crate::level::toml_text::TomlText;

const KEYS: [&str; 5] = ["name", "author", "version", "description", "levels"];
const EXAMPLE: &str = r#"levels = ["first.txt", "second.tmx"]"#;

/// What a pack says about itself. Text that it does not give is empty.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Manifest {
    /// What it is listed as. By default that is the name of its folder or zip.
    pub name: String,
    /// Who made it.
    pub author: String,
    /// Shown beside the name. It changes nothing.
    pub version: String,
    /// A sentence or two for the player.
    pub description: String,
    /// Its levels' files in the order of play, as they are written there.
    pub levels: Vec<String>,
    /// The line of each of those.
    pub(super) lines: Vec<u32>,
    /// Where their list is in the text.
    list: Range<usize>,
    /// What its tables say of single levels.
    pub(super) terms: Vec<Term>,
}

impl Manifest {
    /// The name of its file.
    pub const FILE: &str = "pack.toml";

    /// Its file in a folder, in any letter case.
    pub fn file_in(files: &dyn Files, folder: &Path) -> Option<PathBuf> {
        files.list(folder).into_iter().rfind(|file| Self::is_file(file))
    }

    pub(super) fn is_file(file: &Path) -> bool {
        file.file_name().is_some_and(|name| name.eq_ignore_ascii_case(Self::FILE))
    }

    /// Reads that of a folder, which may list no level yet.
    pub fn load(files: &dyn Files, folder: &Path) -> Result<Self, FileError> {
        let file = Self::file_in(files, folder).unwrap_or_else(|| folder.join(Self::FILE));
        Ok(Self::parse(&files.text(&file)?, &file, &mut Faults::default())?.named_after(folder))
    }

    /// The same, with the name of this folder or zip if it gives none.
    pub(super) fn named_after(mut self, pack: &Path) -> Self {
        if self.name.is_empty() {
            let name = if super::is_zip(pack) { pack.file_stem() } else { pack.file_name() };
            self.name = name.map_or("Pack".into(), |name| name.to_string_lossy().into());
        }
        self
    }

    /// A fault that leaves its levels known is added to `faults`.
    pub(super) fn parse(text: &str, file: &Path, faults: &mut Faults) -> Result<Self, FileError> {
        let (toml, mut manifest) = (TomlText::new(text, file), Self::default());
        let table = toml.table("this file").map_err(|mut fault| {
            let advice = text.lines().nth(fault.line as usize - 1).and_then(tables::advice);
            fault.cause.extend(advice.map(|advice| format!("; {advice}")));
            fault
        })?;
        for (key, value) in toml.entries(table.get_ref(), true, faults) {
            let typed = key.get_ref();
            if let Some(all) = value.get_ref().as_table().filter(|_| names::same(typed, "level")) {
                manifest.terms = tables::read(all, &toml, faults);
                continue;
            }
            let is_of_level = tables::KEYS.iter().any(|known| names::same(known, typed));
            let known = match value.get_ref() {
                _ if is_of_level => Err(tables::lacks_heading(typed)),
                DeValue::Table(_) if !is_key(typed) => {
                    let heading = names::quoted(&format!("[level.{typed}]"));
                    Err(format!("unknown heading; that of a level is written as {heading}"))
                }
                _ => entries::key("key", typed, KEYS),
            };
            let field = match faults.note(known.map_err(|cause| toml.fault(key, cause))) {
                Some("name") => &mut manifest.name,
                Some("author") => &mut manifest.author,
                Some("version") => &mut manifest.version,
                Some("description") => &mut manifest.description,
                Some(_) => {
                    manifest.take_levels(value, &toml)?;
                    continue;
                }
                None => continue,
            };
            let cause = || toml.fault(key, format!("`{}` must be text in quotes", key.get_ref()));
            *field = faults.note(toml.words(value).ok_or_else(cause)).unwrap_or_default();
        }
        if manifest.list.is_empty() {
            // A key that is at fault is most likely the one that was meant.
            let slip = faults.clone().into_iter().next();
            let (line, slip) = slip.map_or((1, String::new()), |it| (it.line, it.cause + "; and "));
            let cause = format!("{slip}a pack must list its levels, as in `{EXAMPLE}`");
            return Err(FileError::at(file, line, cause));
        }
        Ok(manifest)
    }

    /// One name needs no brackets.
    fn take_levels(
        &mut self,
        list: &Spanned<DeValue<'_>>,
        toml: &TomlText<'_>,
    ) -> Result<(), FileError> {
        let items = list.get_ref().as_array().map_or(std::slice::from_ref(list), |items| items);
        if let Some(surplus) = items.get(MOST_LEVELS) {
            return Err(toml.fault(surplus, super::too_many_levels()));
        }
        for item in items {
            let cause = || format!("a level is a file's name in quotes, as in `{EXAMPLE}`");
            let name = item.get_ref().as_str().ok_or_else(|| toml.fault(item, cause()))?.trim();
            if !name.is_empty() {
                self.levels.push(name.into());
                self.lines.push(toml.line(item));
            }
        }
        self.list = list.span();
        Ok(())
    }

    /// The text of a new one.
    pub fn text(name: &str, levels: &[String]) -> String {
        format!("name = {}\nlevels = {}\n", toml::Value::from(name), list(levels))
    }

    /// The `text` of a `file` with these levels in place of its own. All else stays as it was typed.
    pub fn with_levels(text: &str, file: &Path, levels: &[String]) -> Result<String, FileError> {
        let Range { start, end } = Self::parse(text, file, &mut Faults::default())?.list;
        Ok([&text[..start], &list(levels), &text[end..]].concat())
    }
}

/// Whether it is one of the keys of the whole pack.
pub(super) fn is_key(typed: &str) -> bool {
    KEYS.iter().any(|known| names::same(known, typed))
}

fn list(levels: &[String]) -> String {
    let lines = levels.iter().map(|level| format!("    {},\n", toml::Value::from(&**level)));
    format!("[\n{}]", String::from_iter(lines))
}
