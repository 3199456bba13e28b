//! Reads custom properties, each with its line.

use hashbrown::HashMap;

use crate::files::FileError;
use crate::names;
use crate::tiled::classes::{Classes, Use};
use crate::tiled::read::syntax::{Element, Scalar};
use crate::tiled::{Origin, Properties, Property, Value};

const TYPES: [&str; 9] =
    ["string", "int", "float", "bool", "color", "file", "object", "class", "list"];

/// A property that refers to an object.
pub(crate) struct Reference {
    pub id: u32,
    pub name: String,
    pub origin: Origin,
}

/// Reads the properties of one thing.
pub(crate) struct PropertyReader<'a> {
    pub classes: &'a Classes,
    /// Gains the objects that are referred to.
    pub references: &'a mut Vec<Reference>,
    /// Whether they are the members of a class in its project.
    pub are_defaults: bool,
}

/// A value, with whatever says its type.
struct Typed<'a> {
    name: &'a str,
    kind: Option<&'a str>,
    /// The members of its class, as they are by default.
    defaults: Option<Properties>,
    /// The `<property>`, or the JSON value.
    holder: Element<'a>,
}

impl PropertyReader<'_> {
    pub(crate) fn of(&mut self, owner: Element<'_>) -> Result<Properties, FileError> {
        match owner.child("properties") {
            Some(table) if table.json().and_then(|it| it.scalar()) == Some(Scalar::Table) => {
                self.table(table, owner.child("propertytypes"), None, 0)
            }
            _ => self.list(listed(owner), 0),
        }
    }

    /// Properties that each have a `name`, a `type` and a `value`.
    pub(crate) fn list<'e>(
        &mut self,
        properties: impl Iterator<Item = Element<'e>>,
        depth: usize,
    ) -> Result<Properties, FileError> {
        let mut list = Vec::new();
        for property in properties {
            let Some(Scalar::Text(name)) = property.raw("name") else {
                let cause = "this property has no `name`; give it one, or remove it";
                return Err(property.error(cause));
            };
            let value = self.value(self.typed(property, name), depth)?;
            list.extend(value.map(|value| self.property(name, value, property)));
        }
        Ok(Properties::new(list))
    }

    /// Bare names and values, as JSON has for the members of a class, and had for all properties
    /// before Tiled 1.2. Their types are in a table of their own, or are those of their defaults.
    pub(crate) fn table(
        &mut self,
        table: Element<'_>,
        types: Option<Element<'_>>,
        defaults: Option<&Properties>,
        depth: usize,
    ) -> Result<Properties, FileError> {
        let types: HashMap<_, _> = types.into_iter().flat_map(Element::entries).collect();
        let mut list = Vec::new();
        for (name, holder) in table.entries() {
            let default = defaults.and_then(|defaults| defaults.value(name));
            let kind = types.get(name).and_then(|kind| Some(kind.texts().next()?.0));
            let defaults = match default {
                Some(Value::Class(members)) => Some(members.clone()),
                _ => None,
            };
            let typed = Typed { name, kind: kind.or(default.map(type_of)), defaults, holder };
            list.extend(self.value(typed, depth)?.map(|value| self.property(name, value, holder)));
        }
        Ok(Properties::new(list))
    }

    fn property(&self, name: &str, value: Value, at: Element<'_>) -> Property {
        Property { name: name.into(), value, origin: at.origin(), is_default: self.are_defaults }
    }

    fn typed<'e>(&self, property: Element<'e>, name: &'e str) -> Typed<'e> {
        let defaults = class_of(property).and_then(|it| self.classes.get(it, Use::Property));
        let value = property.json().and_then(|it| it.entries().rfind(|(key, _)| *key == "value"));
        let holder = value.map_or(property, |(_, value)| Element::Json(value));
        Typed { name, kind: property.text("type"), defaults: defaults.cloned(), holder }
    }

    /// Nothing, for `null` and for a default that is left blank.
    fn value(&mut self, typed: Typed<'_>, depth: usize) -> Result<Option<Value>, FileError> {
        let Typed { name, kind, defaults, holder } = typed;
        let inner;
        let written = match holder {
            Element::Json(value) => value.scalar(),
            Element::Xml(_) => holder.raw("value").or(holder.raw("default")).or({
                // Text of several lines is written inside the element.
                inner = holder.inner_text();
                Some(Scalar::Text(&inner))
            }),
        };
        let Some(written) = written else { return Ok(None) };
        let wrong = |wanted: &str| {
            holder.error(format!("property {} is {written}; make it {wanted}", names::quoted(name)))
        };
        Ok(Some(match (kind.unwrap_or_else(|| implied_type(written)), written) {
            ("string", Scalar::Text(text)) => Value::Text(text.into()),
            ("string", Scalar::Number(number)) => Value::Text(number.to_string()),
            ("string", Scalar::Flag(flag)) => Value::Text(flag.to_string()),
            ("int" | "float" | "bool", _) if self.are_defaults && written.is_blank() => {
                return Ok(None);
            }
            ("int", _) => Value::Int(written.whole().ok_or_else(|| wrong("a whole number"))?),
            ("float", _) => Value::Float(written.number().ok_or_else(|| wrong("a number"))?),
            ("bool", _) => Value::Bool(written.flag().ok_or_else(|| wrong("true or false"))?),
            ("color", _) if written.is_blank() => Value::Colour(None),
            ("color", _) => Value::Colour(Some(
                written.colour().ok_or_else(|| wrong("a colour such as #ff8800"))?,
            )),
            ("file", Scalar::Text(path)) => {
                Value::File((!written.is_blank()).then(|| holder.path(path.trim())))
            }
            ("string" | "file", _) => return Err(wrong("some text")),
            ("object", _) if written.is_blank() || written.whole() == Some(0) => {
                Value::Object(None)
            }
            ("object", _) => {
                let id = written.whole().and_then(|id| id.try_into().ok());
                let id = id.ok_or_else(|| wrong("the id of an object"))?;
                self.references.push(Reference { id, name: name.into(), origin: holder.origin() });
                Value::Object(Some(id))
            }
            ("class", _) => {
                let depth = holder.deeper(depth)?;
                let members = match holder {
                    Element::Xml(_) => self.list(listed(holder), depth)?,
                    Element::Json(_) => self.table(holder, None, defaults.as_ref(), depth)?,
                };
                Value::Class(members.over(&defaults.unwrap_or_default()))
            }
            ("list", _) => {
                let (depth, mut items) = (holder.deeper(depth)?, Vec::new());
                let in_json = holder.json().into_iter().flat_map(|list| list.items());
                for item in holder.all("item", "").chain(in_json.map(Element::Json)) {
                    items.extend(self.value(self.typed(item, name), depth)?);
                }
                Value::List(items)
            }
            (other, _) => return Err(holder.error(names::unknown("property type", other, TYPES))),
        }))
    }
}

/// The entries of a list of properties, in either syntax.
pub(crate) fn listed(owner: Element<'_>) -> impl Iterator<Item = Element<'_>> {
    let in_xml = owner.all("properties", "").flat_map(|list| list.all("property", ""));
    in_xml.chain(owner.list("properties"))
}

/// The class or enum of a property. A project spells the key with a capital.
pub(crate) fn class_of(property: Element<'_>) -> Option<&str> {
    property.text("propertytype").or(property.text("propertyType"))
}

fn implied_type(written: Scalar<'_>) -> &'static str {
    match written {
        Scalar::Text(_) => "string",
        Scalar::Flag(_) => "bool",
        Scalar::Number(_) if written.whole().is_some() => "int",
        Scalar::Number(_) => "float",
        Scalar::List => "list",
        Scalar::Table => "class",
    }
}

fn type_of(value: &Value) -> &'static str {
    match value {
        Value::Text(_) | Value::Point(_) => "string",
        Value::Int(_) => "int",
        Value::Float(_) => "float",
        Value::Bool(_) => "bool",
        Value::Colour(_) => "color",
        Value::File(_) => "file",
        Value::Object(_) => "object",
        Value::Class(_) => "class",
        Value::List(_) => "list",
    }
}
