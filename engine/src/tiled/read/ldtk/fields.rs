//! The fields of levels and entities, as properties.

use super::Reader;
use crate::files::FileError;
use crate::geom::{IVec2, Vec2};
use crate::names;
use crate::tiled::read::syntax::{Element, Scalar};
use crate::tiled::{Properties, Property, Value};

pub(crate) fn property(name: &str, value: Value, at: Element<'_>) -> Property {
    Property { name: name.into(), value, origin: at.origin(), is_default: false }
}

/// A property that comes of a definition.
pub(crate) fn tag(name: &str, value: Value, at: Element<'_>) -> Property {
    Property { is_default: true, ..property(name, value, at) }
}

/// A list of tags, as properties that are true.
pub(crate) fn tags(owner: Element<'_>, key: &str) -> Properties {
    Properties::new(
        owner.list(key).map(|it| tag(&it.inner_text(), Value::Bool(true), it)).collect(),
    )
}

/// One field, and the grid that its points lie on.
struct Field<'a> {
    name: &'a str,
    /// Its type, or that of its items.
    kind: &'a str,
    cell_size: IVec2,
    offset: Vec2,
}

impl Reader<'_> {
    /// A field that is null is left out, and so is such an item of an array.
    pub(super) fn fields(
        &self,
        owner: Element<'_>,
        cell_size: IVec2,
        offset: Vec2,
    ) -> Result<Properties, FileError> {
        let mut list = Vec::new();
        for entry in owner.list("fieldInstances") {
            let (name, kind) = (entry.needed_text("__identifier")?, entry.needed_text("__type")?);
            let Some(holder) = entry.child("__value") else { continue };
            let items = kind.strip_prefix("Array<").and_then(|it| it.strip_suffix('>'));
            let field = Field { name, kind: items.unwrap_or(kind), cell_size, offset };
            let value = match items {
                Some(_) => Some(Value::List(self.items(&field, entry, holder)?)),
                None => self.own_value(&field, holder)?,
            };
            list.extend(value.map(|value| property(name, value, entry)));
        }
        Ok(Properties::new(list))
    }

    fn items(
        &self,
        field: &Field<'_>,
        entry: Element<'_>,
        list: Element<'_>,
    ) -> Result<Vec<Value>, FileError> {
        let numbers =
            list.json().and_then(|it| it.numbers()).into_iter().flat_map(|it| it.split(','));
        let numbers = numbers.filter(|word| word.trim() != "null");
        let numbers = numbers.map(|word| self.value(field, Scalar::Text(word), list));
        let others =
            entry.list("__value").filter_map(|item| self.own_value(field, item).transpose());
        numbers.chain(others).collect()
    }

    fn own_value(
        &self,
        field: &Field<'_>,
        holder: Element<'_>,
    ) -> Result<Option<Value>, FileError> {
        let written = holder.json().and_then(|value| value.scalar());
        written.map(|written| self.value(field, written, holder)).transpose()
    }

    fn value(
        &self,
        field: &Field<'_>,
        written: Scalar<'_>,
        holder: Element<'_>,
    ) -> Result<Value, FileError> {
        let value = match (field.kind, written) {
            ("Int", _) => written.whole().map(Value::Int),
            ("Float", _) => written.number().map(Value::Float),
            ("Bool", _) => written.flag().map(Value::Bool),
            ("Color", _) => written.colour().map(|colour| Value::Colour(Some(colour))),
            ("FilePath", Scalar::Text(path)) => Some(Value::File(Some(self.project.path(path)))),
            ("Point", Scalar::Table) => {
                let middle = holder.pair(["cx", "cy"], 0.0)? + 0.5;
                Some(Value::Point(middle * field.cell_size.as_vec2() + field.offset))
            }
            ("EntityRef", _)
                if let Some(&id) = holder.text("entityIid").and_then(|it| self.ids.get(it)) =>
            {
                Some(Value::Object(Some(id)))
            }
            // A tile, or an entity of another level.
            ("EntityRef" | "Tile", Scalar::Table) => Some(Value::Class(members(holder))),
            ("FilePath" | "Point" | "EntityRef" | "Tile", _) => None,
            // Text of one line or many, and enums.
            (_, Scalar::Text(text)) => Some(Value::Text(text.into())),
            _ => None,
        };
        value.ok_or_else(|| {
            let (name, kind) = (names::quoted(field.name), names::quoted(field.kind));
            holder.error(format!("field {name} is {written}; make it a value of the type {kind}"))
        })
    }
}

fn members(table: Element<'_>) -> Properties {
    let all = table.entries().filter_map(|(name, member)| {
        let value = match member.json()?.scalar()? {
            Scalar::Text(text) => Value::Text(text.into()),
            other => Value::Int(other.whole()?),
        };
        Some(property(name, value, member))
    });
    Properties::new(all.collect())
}
