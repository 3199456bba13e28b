//! Reads custom properties, each with its line.

use super::attributes::flag;
use super::colour;
use super::xml::Element;
use crate::files::FileError;
use crate::names;
use crate::tiled::{Origin, Properties, Property, Value};

const TYPES: [&str; 9] =
    ["string", "int", "float", "bool", "color", "file", "object", "class", "list"];

/// A property that refers to an object.
pub struct Reference {
    pub id: u32,
    pub name: String,
    pub origin: Origin,
}

/// The properties of `owner`. The objects that they refer to are added to `references`.
pub fn read(owner: Element<'_>, references: &mut Vec<Reference>) -> Result<Properties, FileError> {
    let mut list = Vec::new();
    for property in owner.all("properties").flat_map(|list| list.all("property")) {
        let Some(name) = property.raw("name") else {
            return Err(property.error("this property has no `name`; give it one, or remove it"));
        };
        let value = value(property, name, references)?;
        list.push(Property { name: name.into(), value, origin: property.origin() });
    }
    Ok(Properties::new(list))
}

fn value(of: Element<'_>, name: &str, references: &mut Vec<Reference>) -> Result<Value, FileError> {
    // Text of several lines is written inside the element.
    let text = of.raw("value").map_or_else(|| of.text(), String::from);
    let word = text.trim();
    let wrong = |wanted: &str| {
        let (name, word) = (names::quoted(name), names::quoted(word));
        of.error(format!("property {name} is {word}; make it {wanted}"))
    };
    Ok(match of.get("type").unwrap_or("string") {
        "string" => Value::Text(text),
        "int" => Value::Int(word.parse().map_err(|_| wrong("a whole number"))?),
        "float" => {
            let number = word.parse().ok().filter(|number: &f64| number.is_finite());
            Value::Float(number.ok_or_else(|| wrong("a number"))?)
        }
        "bool" => Value::Bool(flag(word).ok_or_else(|| wrong("true or false"))?),
        "color" if word.is_empty() => Value::Colour(None),
        "color" => {
            let parsed = word.parse().map_err(|()| wrong("a colour such as #ff8800"))?;
            Value::Colour(Some(colour(parsed)))
        }
        "file" => Value::File((!word.is_empty()).then(|| of.path(word))),
        "object" if matches!(word, "" | "0") => Value::Object(None),
        "object" => {
            let id = word.parse().map_err(|_| wrong("the id of an object"))?;
            references.push(Reference { id, name: name.into(), origin: of.origin() });
            Value::Object(Some(id))
        }
        "class" => {
            of.check_depth()?;
            Value::Class(read(of, references)?)
        }
        "list" => {
            of.check_depth()?;
            let items = of.all("item").map(|item| value(item, name, references));
            Value::List(items.collect::<Result<_, _>>()?)
        }
        other => return Err(of.error(names::unknown("property type", other, TYPES))),
    })
}
