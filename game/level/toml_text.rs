//! TOML as authors type it, with the line of each fault.

use std::collections::BTreeSet;
use std::path::Path;

use bb_engine::files::{FileError, Lines, LookAlike, line_of};
use bb_engine::names;
use toml::Spanned;
use toml::de::{DeString, DeTable, DeValue};

use super::Faults;

pub(crate) struct TomlText<'a> {
    text: &'a str,
    file: &'a Path,
    lines: Lines,
}

pub(crate) type Entry<'a> = (&'a Spanned<DeString<'a>>, &'a Spanned<DeValue<'a>>);

impl<'a> TomlText<'a> {
    pub(crate) fn new(text: &'a str, file: &'a Path) -> Self {
        Self { text, file, lines: Lines::of(text) }
    }

    /// All that it says. `what` is its name in a message.
    pub(crate) fn table(&self, what: &str) -> Result<Spanned<DeTable<'a>>, FileError> {
        DeTable::parse(self.text).map_err(|error| self.not_toml(what, &error))
    }

    fn not_toml(&self, what: &str, error: &toml::de::Error) -> FileError {
        let stop = |error: &toml::de::Error| error.span().map_or(0, |span| span.start);
        let line = self.lines.at(stop(error));
        // A look-alike is sound within quotes, so it is blamed only if it is what stops the reading.
        let is_to_blame = |LookAlike { typed, plain }| {
            let mend = |it| LookAlike::of(it).map(|it| it.plain).filter(|&it| it == plain);
            let mended: String = self.text.chars().map(|it| mend(it).unwrap_or(it)).collect();
            self.text.get(stop(error)..).is_some_and(|rest| rest.starts_with(typed))
                || DeTable::parse(&mended).err().is_none_or(|it| line_of(&mended, stop(&it)) > line)
        };
        let (typed, mut tried) = (self.text.lines().nth(line as usize - 1), BTreeSet::new());
        let blamed = typed.unwrap_or_default().chars().zip(1..).find_map(|(typed, column)| {
            let suspect = LookAlike::of(typed).filter(|_| tried.insert(typed))?;
            is_to_blame(suspect).then(|| suspect.cause(column))
        });
        let cause = blamed.unwrap_or(format!("{what} is not valid TOML: {}", error.message()));
        FileError::at(self.file, line, cause)
    }

    /// A table's entries in the order of the file. With `loose`, letter case does not tell names apart.
    pub(crate) fn entries<'t>(
        &self,
        table: &'t DeTable<'t>,
        loose: bool,
        faults: &mut Faults,
    ) -> Vec<Entry<'t>> {
        let mut entries: Vec<_> = table.iter().collect();
        entries.sort_by_key(|(key, _)| key.span().start);
        let mut seen = BTreeSet::new();
        for (key, _) in
            entries.extract_if(.., |(key, _)| loose && !seen.insert(names::normal(key.get_ref())))
        {
            faults.add(
                self.fault(
                    key,
                    format!("{} is set twice; remove one", names::quoted(key.get_ref())),
                ),
            );
        }
        entries
    }

    /// A value on one line, unless it is a list or a table. A number or a date is taken as it was typed.
    pub(crate) fn words(&self, value: &Spanned<DeValue<'_>>) -> Option<String> {
        const LONGEST: usize = 300;
        let typed = match value.get_ref() {
            DeValue::String(words) => words,
            DeValue::Array(_) | DeValue::Table(_) => return None,
            _ => self.text.get(value.span())?,
        };
        let words = typed.split(|it: char| it.is_whitespace() || it.is_control());
        let words = Vec::from_iter(words.filter(|word| !word.is_empty()).take(LONGEST));
        Some(words.join(" ").chars().take(LONGEST).collect())
    }

    pub(crate) fn fault<T>(&self, at: &Spanned<T>, cause: impl std::fmt::Display) -> FileError {
        FileError::at(self.file, self.line(at), cause)
    }

    pub(crate) fn line<T>(&self, of: &Spanned<T>) -> u32 {
        self.lines.at(of.span().start)
    }
}
