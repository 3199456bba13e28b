//! Writing XML in the layout that Tiled gives it, so that a first save there changes little.

use std::fmt::Display;

use quick_xml::Writer;
use quick_xml::escape::escape;
use quick_xml::events::{BytesDecl, BytesStart, BytesText, Event};

use crate::rules::{Allowed, Spec, Value};

/// An element, with its attributes and what it holds.
pub(crate) struct Element {
    start: BytesStart<'static>,
    children: Vec<Element>,
    text: Option<String>,
}

impl Element {
    pub(crate) fn new(name: &str) -> Self {
        Self { start: BytesStart::new(name.to_owned()), children: Vec::new(), text: None }
    }

    pub(crate) fn with(mut self, name: &str, value: impl Display) -> Self {
        self.start.push_attribute((name.as_bytes(), attribute(&value.to_string()).as_bytes()));
        self
    }

    pub(crate) fn holding(mut self, children: impl IntoIterator<Item = Self>) -> Self {
        self.children.extend(children);
        self
    }

    /// Adds a list of properties, unless it is empty.
    pub(crate) fn properties(self, properties: impl IntoIterator<Item = Self>) -> Self {
        let list = Self::new("properties").holding(properties);
        self.holding(Some(list).filter(|list| !list.children.is_empty()))
    }

    pub(crate) fn text(self, text: String) -> Self {
        Self { text: Some(text), ..self }
    }

    /// The whole file that has this element at its root.
    pub(crate) fn document(self) -> Vec<u8> {
        let mut writer = Writer::new_with_indent(Vec::new(), b' ', 1);
        writer
            .write_event(Event::Decl(BytesDecl::new("1.0", Some("UTF-8"), None)))
            .and_then(|()| self.write(&mut writer))
            .expect("writing to memory does not fail");
        let mut bytes = writer.into_inner();
        bytes.push(b'\n');
        bytes
    }

    fn write(&self, writer: &mut Writer<Vec<u8>>) -> quick_xml::Result<()> {
        if self.children.is_empty() && self.text.is_none() {
            return writer.write_event(Event::Empty(self.start.borrow()));
        }
        writer.write_event(Event::Start(self.start.borrow()))?;
        if let Some(text) = &self.text {
            writer.write_event(Event::Text(BytesText::new(text)))?;
        }
        self.children.iter().try_for_each(|child| child.write(writer))?;
        writer.write_event(Event::End(self.start.to_end()))
    }
}

/// Readers turn a bare tab or line end in an attribute into a space, and XML has no way at all to
/// spell the other control characters.
fn attribute(text: &str) -> String {
    let mut kept = String::new();
    for character in escape(text).chars() {
        match character {
            '\t' | '\n' | '\r' => kept += &format!("&#{};", u32::from(character)),
            '\0'..' ' | '\u{fffe}' | '\u{ffff}' => kept.push(char::REPLACEMENT_CHARACTER),
            other => kept.push(other),
        }
    }
    kept
}

/// Tiled's name for the type of a property.
pub(crate) fn type_name(spec: &Spec) -> &'static str {
    match spec.allowed {
        Allowed::Flag => "bool",
        Allowed::Number(..) => "float",
        Allowed::Whole(..) => "int",
        Allowed::Route => "object",
        Allowed::Choice(_) | Allowed::Text | Allowed::Signal | Allowed::Needs | Allowed::Sheet => {
            "string"
        }
    }
}

/// The name of the project's enum for a property that is a choice. `owner` is what has it.
pub(crate) fn enum_name(owner: &str, spec: &Spec) -> Option<String> {
    let shared = crate::rules::Thing::SHARED.contains(spec);
    let name =
        if shared { format!("thing.{}", spec.name) } else { format!("{owner}.{}", spec.name) };
    matches!(spec.allowed, Allowed::Choice(_)).then_some(name)
}

/// A property of `owner` that has its name and type, and no value yet.
pub(crate) fn property(owner: &str, spec: &Spec) -> Element {
    let property = Element::new("property").with("name", spec.name);
    match (enum_name(owner, spec), type_name(spec)) {
        (Some(choices), _) => property.with("propertytype", choices),
        (None, "string") => property,
        (None, other) => property.with("type", other),
    }
}

/// A value as Tiled spells it. A route is an object of its own, so here it is "no object".
pub(crate) fn spelt(value: &Value) -> String {
    match value {
        Value::Flag(flag) => flag.to_string(),
        Value::Number(number) => number.to_string(),
        Value::Choice(name) => (*name).into(),
        Value::Text(text) => text.to_string(),
        Value::Route(_) => "0".into(),
    }
}
