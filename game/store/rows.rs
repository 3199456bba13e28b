//! A TOML file with one record on each line, as `name = { ... }`, so that a fault costs only its own.

use std::collections::BTreeMap;

use bb_engine::names;
use bb_engine::store::{Faults, Newer, entries};
use serde::Serialize;
use toml::ser::ValueSerializer;
use toml::{Table, Value};

/// Hands each record to `take` with its name, in the order of the file. One that it refuses is a fault.
///
/// A record's type should default no field and deny unknown ones, or a damaged key goes unnoticed.
pub(super) fn read(
    text: &str,
    version: u32,
    faults: &mut Faults,
    mut take: impl FnMut(&str, Table) -> Result<(), toml::de::Error>,
) -> Result<(), Newer> {
    let (entries, mut rows) = (entries::read(text, version, faults)?, BTreeMap::new());
    for entry in &entries {
        let [name, field] = &*entry.path else {
            faults.push((entry.line, format!("{} is no part of a record", entry.name())));
            continue;
        };
        let (_, fields) = rows.entry(name).or_insert((entry.line, Table::new()));
        match fields.contains_key(field) {
            true => faults.push((entry.line, format!("{} is given a second time", entry.name()))),
            false => _ = fields.insert(field.clone(), entry.value.clone()),
        }
    }
    let mut rows = Vec::from_iter(rows);
    rows.sort_by_key(|(_, (line, _))| *line);
    for (name, (line, fields)) in rows {
        if let Err(why) = take(name, fields) {
            let (name, why) = (names::quoted(name), why.message().trim());
            faults.push((line, format!("the record of {name} cannot be read ({why})")));
        }
    }
    Ok(())
}

/// The line of one record.
pub(super) fn row(name: &str, record: &impl Serialize) -> Result<String, String> {
    let mut line = format!("{} = ", Value::from(name));
    record.serialize(ValueSerializer::new(&mut line)).map_err(|why| why.to_string())?;
    Ok(line + "\n")
}

/// The text of a file of such [lines](row).
pub(super) fn write(
    version: u32,
    rows: impl Iterator<Item = Result<String, String>>,
) -> Result<String, String> {
    Ok(format!("version = {version}\n\n{}", rows.collect::<Result<String, _>>()?))
}
