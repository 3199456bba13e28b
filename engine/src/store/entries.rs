//! A TOML text as a list of its values, so that one which is at fault takes no other with it.
//! It is for a [`Document`](super::Document) that players edit by hand.

use std::ops::RangeInclusive;

use crate::files::Lines;
use crate::names;
use serde::Deserialize;
use toml::Value;
use toml::de::{DeTable, DeValue, ValueDeserializer};

use super::{Faults, Newer};

/// One value, under the keys of its tables and its own.
pub struct Entry {
    /// Those keys.
    pub path: Vec<String>,
    /// The value.
    pub value: Value,
    /// The line of its own key.
    pub line: u32,
}

impl Entry {
    /// Its keys, for a message.
    pub fn name(&self) -> String {
        names::quoted(&self.path.join("."))
    }

    /// Its value as a switch, with or without quotes.
    pub fn flag(&self) -> Result<bool, String> {
        typed(&self.value).parse().map_err(|_| self.must_be("true or false", &self.value))
    }

    /// Its value, or one of its items, as a whole number.
    pub fn number(&self, value: &Value, range: RangeInclusive<u32>) -> Result<u32, String> {
        let number = typed(value).parse().ok();
        number.filter(|number| range.contains(number)).ok_or_else(|| match range.into_inner() {
            (least, u32::MAX) => self.must_be(&format!("a whole number from {least} up"), value),
            (least, most) => self.must_be(&format!("from {least} to {most}"), value),
        })
    }

    /// The items of a list. Any other value is a list of one.
    pub fn items(&self) -> &[Value] {
        self.value.as_array().map_or(std::slice::from_ref(&self.value), Vec::as_slice)
    }

    /// Puts what it holds in its place, unless an earlier entry has filled that.
    pub fn fill<T>(&self, place: &mut Option<T>, value: T) -> Result<(), String> {
        if place.is_some() {
            return Err(format!("{} is given a second time", self.name()));
        }
        *place = Some(value);
        Ok(())
    }

    pub(super) fn must_be(&self, what: &str, value: &Value) -> String {
        format!("{} must be {what}, not {}", self.name(), names::quoted(&value.to_string()))
    }
}

/// A value as it reads, without the quotes that a number or a switch does not need.
fn typed(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), |text| text.trim().to_lowercase())
}

/// The one of `known` that `typed` means, whatever its letter case.
pub fn key<'a>(
    what: &str,
    typed: &str,
    known: impl IntoIterator<Item = &'a str> + Clone,
) -> Result<&'a str, String> {
    let found = known.clone().into_iter().find(|known| names::same(known, typed));
    found.ok_or_else(|| names::unknown(what, typed, known))
}

/// All the values that can be read, in the order of their lines, unless the text has a `version`
/// that is later than `ours`.
pub fn read(text: &str, ours: u32, faults: &mut Faults) -> Result<Vec<Entry>, Newer> {
    let mut reader = Reader { entries: Vec::new(), faults };
    if reader.part(text, 1, &[]).is_err() {
        reader.line_by_line(text);
    }
    let mut entries = reader.entries;
    entries.sort_by_key(|entry| entry.line);
    let is_version = |it: &mut Entry| matches!(&*it.path, [key] if names::same(key, "version"));
    for entry in entries.extract_if(.., is_version) {
        match entry.number(&entry.value, 0..=u32::MAX) {
            Ok(version) if version > ours => return Err(Newer(version)),
            Ok(_) => {}
            Err(cause) => faults.push((entry.line, cause)),
        }
    }
    Ok(entries)
}

struct Reader<'a> {
    entries: Vec<Entry>,
    faults: &'a mut Faults,
}

impl Reader<'_> {
    /// Reads a text that starts on line `first` and belongs to the table at `path`, if it is TOML.
    fn part(&mut self, text: &str, first: u32, path: &[String]) -> Result<(), toml::de::Error> {
        let (table, lines) = (DeTable::parse(text)?.into_inner(), Lines::of(text));
        let mut tables = vec![(path.to_vec(), table)];
        while let Some((path, table)) = tables.pop() {
            for (key, value) in table {
                let line = first - 1 + lines.at(key.span().start);
                let (path, span) = ([&path[..], &[key.into_inner().into()]].concat(), value.span());
                match value.into_inner() {
                    DeValue::Table(inner) => tables.push((path, inner)),
                    value => {
                        let value = ValueDeserializer::from(toml::Spanned::new(span, value));
                        match Value::deserialize(value) {
                            Ok(value) => self.entries.push(Entry { path, value, line }),
                            Err(why) => self.faults.push((line, why.message().into())),
                        }
                    }
                }
            }
        }
        Ok(())
    }

    /// The parser's own recovery gives up at some errors and guesses at others, so each statement
    /// is parsed alone.
    fn line_by_line(&mut self, text: &str) {
        let lines: Vec<_> = text.lines().map(str::trim).collect();
        // Under a heading that cannot be read there is no knowing what a key is about.
        let (mut table, mut next) = (Some(Vec::new()), 0);
        while let Some(&line) = lines.get(next) {
            next += 1;
            let number = next as u32;
            let read = if is_heading(line) {
                table = None;
                heading(line).map(|path| table = Some(path))
            } else if let Some(path) = &table {
                self.part(&with_small_switch(line), number, path).or_else(|why| {
                    let more = rest_of_list(line, &lines[next..]).ok_or(why)?;
                    self.part(&lines[next - 1..next + more].join("\n"), number, path)?;
                    next += more;
                    Ok(())
                })
            } else {
                Ok(())
            };
            if let Err(why) = read {
                let under = if table.is_none() { ", so nor can what is under it" } else { "" };
                let (line, why) = (names::quoted(line), why.message());
                self.faults.push((number, format!("{line} cannot be read ({why}){under}")));
            }
        }
    }
}

/// TOML has `true` and `false` only in small letters.
fn with_small_switch(line: &str) -> String {
    match line.split_once('=').map(|(key, value)| (key, value.trim().to_lowercase())) {
        Some((key, value)) if value.parse::<bool>().is_ok() => format!("{key}= {value}"),
        _ => line.into(),
    }
}

/// Whether a line is meant to start a table, even if it has lost a bracket.
fn is_heading(line: &str) -> bool {
    line.starts_with('[')
        || line.starts_with(char::is_alphabetic) && line.ends_with(']') && !line.contains('=')
}

fn heading(line: &str) -> Result<Vec<String>, toml::de::Error> {
    let (mut table, mut path) = (line.parse::<toml::Table>()?, Vec::new());
    while let Some((key, inner)) = table.into_iter().next() {
        path.push(key);
        table = inner.try_into().unwrap_or_default();
    }
    Ok(path)
}

/// How many of the lines that follow a key's go on with a list that it opens.
fn rest_of_list(line: &str, following: &[&str]) -> Option<usize> {
    line.contains('=').then_some(())?;
    let items = following.iter().take_while(|line| !line.contains('=') && !is_heading(line));
    Some(1 + items.into_iter().position(|line| line.contains(']'))?)
}
