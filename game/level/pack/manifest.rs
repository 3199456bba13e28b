//! `pack.toml`.

use std::ops::Range;
use std::path::{Path, PathBuf};

use bb_engine::files::{FileError, Files};
use bb_engine::store::entries;
use toml::Spanned;
use toml::de::DeValue;

use super::MOST_LEVELS;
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
        Self::parse(&files.text(&file)?, &file, &mut Faults::default())
    }

    /// A fault that leaves its levels known is added to `faults`.
    pub(super) fn parse(text: &str, file: &Path, faults: &mut Faults) -> Result<Self, FileError> {
        let (toml, mut manifest) = (TomlText::new(text, file), Self::default());
        let table = toml.table("this file")?;
        for (key, value) in toml.entries(table.get_ref(), true, faults) {
            let known = entries::key("key", key.get_ref(), KEYS);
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
            *field = faults.note(words(value, text).ok_or_else(cause)).unwrap_or_default();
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

fn list(levels: &[String]) -> String {
    let lines = levels.iter().map(|level| format!("    {},\n", toml::Value::from(&**level)));
    format!("[\n{}]", String::from_iter(lines))
}

/// A value on one line. A number or a date is taken as it was typed.
fn words(value: &Spanned<DeValue<'_>>, text: &str) -> Option<String> {
    const LONGEST: usize = 300;
    let typed = match value.get_ref() {
        DeValue::String(words) => words,
        DeValue::Array(_) | DeValue::Table(_) => return None,
        _ => text.get(value.span())?,
    };
    let words = typed.split(|it: char| it.is_whitespace() || it.is_control());
    let words = Vec::from_iter(words.filter(|word| !word.is_empty()).take(LONGEST));
    Some(words.join(" ").chars().take(LONGEST).collect())
}
