//! The `[level.NAME]` tables of a `pack.toml`: a level's medal times, the gems that open it, the
//! world that begins at it, and whether it is a boss.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use bb_engine::files::FileError;
use bb_engine::names;
use bb_engine::prelude::*;
use bb_engine::store::entries;
use bb_engine::time::TICKS_PER_SECOND;
use toml::de::DeTable;

use super::{Listed, Medal, Pack};
use crate::assets::stem;
use crate::level::Faults;
use crate::level::toml_text::TomlText;

pub(super) const KEYS: [&str; 6] = ["gold", "silver", "bronze", "gems", "world", "boss"];
/// A medal's time is under a day, in hundredths of a second.
const LONGEST: u64 = 24 * 3600 * 100;

/// One `key = value` of a level's table, as it was typed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Term {
    level: String,
    /// The line that names the level, and its own.
    heading: u32,
    line: u32,
    key: &'static str,
    value: String,
}

/// All that is under `level`.
pub(super) fn read(all: &DeTable<'_>, toml: &TomlText<'_>, faults: &mut Faults) -> Vec<Term> {
    let (mut terms, mut tables) = (Vec::new(), vec![(String::new(), 0, all)]);
    while let Some((level, heading, table)) = tables.pop() {
        for (key, value) in toml.entries(table, !level.is_empty(), faults) {
            let typed = &**key.get_ref();
            // A dot in a file's name with no quotes round it makes a table in a table.
            if let Some(inner) = value.get_ref().as_table() {
                let name = if level.is_empty() { typed.into() } else { format!("{level}.{typed}") };
                tables.push((name, toml.line(key), inner));
                continue;
            }
            let term = match entries::key("key", typed, KEYS) {
                _ if super::manifest::is_key(typed) => {
                    Err(format!("`{typed}` is about the whole pack; move it above every heading"))
                }
                _ if level.is_empty() => Err(lacks_heading(typed)),
                known => known.and_then(|known| {
                    let value = toml.words(value).ok_or(format!("`{known}` cannot be a list"))?;
                    Ok(Term {
                        level: level.clone(),
                        heading,
                        line: toml.line(key),
                        key: known,
                        value,
                    })
                }),
            };
            terms.extend(faults.note(term.map_err(|cause| toml.fault(key, cause))));
        }
    }
    terms.sort_by_key(|term| term.line);
    terms
}

pub(super) fn lacks_heading(key: &str) -> String {
    format!("{} belongs under a level's heading, as in `[level.first]`", names::quoted(key))
}

/// Advice for a line that is not TOML, if it is one of the slips that these tables invite.
pub(super) fn advice(line: &str) -> Option<&'static str> {
    let line = line.trim().to_lowercase();
    let is_medal = Medal::ALL.iter().any(|medal| line.starts_with(medal.name()));
    let name = line.strip_prefix("[level.").and_then(|rest| rest.split(']').next());
    let is_bare = |letter: char| letter.is_ascii_alphanumeric() || "-_.".contains(letter);
    if line.starts_with("[levels.") {
        Some("a level's heading has no s, as in `[level.first]`")
    } else if line.contains(['"', '\'']) {
        None
    } else if name.is_some_and(|name| !name.chars().all(is_bare)) {
        Some(r#"put such a name in quotes, as in `[level."my hill"]`"#)
    } else if is_medal && line.contains([':', ',']) {
        Some(r#"write a time as `31.5`, or in quotes as `"1:10"`"#)
    } else {
        None
    }
}

/// The levels of a pack, with all that its tables in `file` say of them.
pub(super) fn applied(pack: &Pack, file: &Path, faults: &mut Faults) -> Vec<Listed> {
    let mut levels = pack.levels.to_vec();
    let spellings = Vec::from_iter((0..levels.len()).map(|place| pack.spelling(place)));
    let mut places = BTreeMap::new();
    for (place, spelling) in spellings.iter().enumerate().rev() {
        places.extend(levels[place].names(spelling).map(|name| (names::normal(name), place)));
    }
    let (mut given, mut unknown) = (BTreeSet::new(), BTreeSet::new());
    for Term { level, heading, line, key, value } in &pack.manifest.terms {
        let level = level.replace('\\', "/");
        let exact = spellings.iter().position(|spelling| *spelling == level);
        let Some(place) = exact.or_else(|| places.get(&names::normal(&level)).copied()) else {
            if !faults.is_full() && unknown.insert(level.clone()) {
                let known = levels.iter().map(|it| it.name.as_deref().unwrap_or(stem(&it.file)));
                let cause = names::unknown("level", &level, known);
                faults.add(FileError::at(file, *heading, cause));
            }
            continue;
        };
        let taken = match *key {
            _ if !given.insert((place, key)) => {
                Err(format!("`{key}` is set twice for {}; remove one", names::quoted(&level)))
            }
            "gems" if place == 0 && value != "0" => {
                Err("the first level cannot need gems; list another before it".into())
            }
            _ => take(&mut levels[place], key, value),
        };
        levels[place].heading = *heading;
        faults.note(taken.map_err(|cause| FileError::at(file, *line, cause)));
    }
    levels
}

fn take(level: &mut Listed, key: &str, value: &str) -> Result<(), String> {
    let must_be = |what: &str| format!("`{key}` must be {what}, not {}", names::quoted(value));
    match (key, Medal::ALL.into_iter().find(|medal| medal.name() == key)) {
        (_, Some(medal)) => {
            let what = r#"a time under a day, as in `31.5` for seconds or `"1:10"`"#;
            let time = time(value).ok_or_else(|| must_be(what))?;
            let is_out_of_order =
                |&(other, its): &(Medal, Ticks)| its != time && (other > medal) != (its < time);
            if let Some((other, its)) = level.medals.all().find(is_out_of_order) {
                return Err(format!(
                    "`{key}` is {time} and `{}` is {its}; the better medal takes the quicker time",
                    other.name()
                ));
            }
            level.medals.0[medal as usize] = Some(time);
        }
        ("gems", _) => {
            level.needs_gems = value.parse().map_err(|_| must_be("a whole number from 0 up"))?
        }
        ("boss", _) => {
            level.is_boss = value.to_lowercase().parse().map_err(|_| must_be("true or false"))?
        }
        _ if ["", "true", "false"].contains(&value) => return Err(must_be("a name in quotes")),
        _ => level.world = Some(value.into()),
    }
    Ok(())
}

/// The most ticks that the game's clock shows as this time or less.
fn time(typed: &str) -> Option<Ticks> {
    let typed = typed.trim_end_matches(['s', 'S', ' ']).replace(',', ".");
    let (whole, fraction) = typed.split_once('.').unwrap_or((&typed, ""));
    let number = |digits: &str| {
        digits.parse::<u32>().ok().filter(|_| digits.bytes().all(|it| it.is_ascii_digit()))
    };
    let mut parts = whole.split(':');
    let first = u64::from(number(parts.next()?)?);
    let seconds = parts.try_fold(first, |sum, part| {
        let part = number(part).filter(|&sixtieths| sixtieths < 60 && part.len() == 2)?;
        sum.checked_mul(60)?.checked_add(part.into()).filter(|&sum| sum < LONGEST)
    })?;
    fraction.bytes().all(|it| it.is_ascii_digit()).then_some(())?;
    let hundredths = seconds * 100 + u64::from(number(&format!("{fraction}00")[..2])?);
    let ticks = ((hundredths + 1) * u64::from(TICKS_PER_SECOND)).div_ceil(100) - 1;
    (1..LONGEST).contains(&hundredths).then_some(Ticks(ticks as u32))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_time_copied_from_the_clock_is_that_very_tick() {
        for ticks in (1..4000).map(Ticks) {
            assert_eq!(time(&ticks.to_string()), Some(ticks));
        }
    }

    #[test]
    fn a_time_is_seconds_or_a_clocks_however_it_is_typed() {
        for typed in ["70.5", "70.50", "70.509", "70,5", "70.5s", "70.5 s", "1:10.5", "0:01:10.50"]
        {
            assert_eq!(time(typed), Some(Ticks(4230)), "{typed}");
        }
        for typed in
            ["", "0", "-3", "+3", "1:75", "1:5", "1e3", "nan", "1.é", "86400", "1:", "1.2.3"]
        {
            assert_eq!(time(typed), None, "{typed}");
        }
    }
}
