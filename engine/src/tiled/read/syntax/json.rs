//! A JSON file as a tree of values that know their lines.
//!
//! serde_json tells no positions, but it lends each key straight out of the text, and a key's address
//! says where it is.

use std::fmt;
use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use serde::de::{DeserializeSeed, Deserializer, Error, MapAccess, SeqAccess, Visitor};
use serde_json::error::Category;
use serde_json::value::RawValue;

use super::damage;
use crate::files::{FileError, Lines};
use crate::limits;

/// A parsed file.
pub(crate) struct Json {
    file: Arc<Path>,
    text: String,
    lines: Lines,
    root: Node,
}

struct Node {
    /// The byte at which it starts or, where that is not known, at which its list does.
    at: u32,
    kind: Kind,
}

enum Kind {
    Null,
    Flag(bool),
    Number(f64),
    Text(Text),
    /// A list that starts with a number is kept as its text, since a layer has millions.
    Numbers(Range<u32>),
    List(Box<[Node]>),
    Table(Box<[(Text, Node)]>),
}

enum Text {
    InFile(Range<u32>),
    Unescaped(Box<str>),
}

impl Json {
    pub(crate) fn parse(file: &Path, text: String) -> Result<Self, FileError> {
        let mut parser = serde_json::Deserializer::from_str(&text);
        let at = (text.len() - text.trim_start().len()) as u32;
        let root = Builder { text: &text, at, depth: 0 }
            .deserialize(&mut parser)
            .and_then(|root| parser.end().map(|()| root))
            .map_err(|error| malformed(file, &text, &error))?;
        Ok(Self { file: file.into(), lines: Lines::of(&text), text, root })
    }

    pub(crate) fn root(&self) -> Value<'_> {
        Value { json: self, node: &self.root }
    }

    fn span(&self, span: &Range<u32>) -> &str {
        &self.text[span.start as usize..span.end as usize]
    }

    fn spell<'a>(&'a self, text: &'a Text) -> &'a str {
        match text {
            Text::InFile(span) => self.span(span),
            Text::Unescaped(text) => text,
        }
    }
}

fn malformed(file: &Path, text: &str, error: &serde_json::Error) -> FileError {
    let (line, message) = (error.line().max(1), error.to_string());
    let why = message.rsplit_once(" at line ").map_or(&*message, |(why, _)| why);
    match error.classify() {
        Category::Eof => damage::cut_short(file, text),
        Category::Data => FileError::at(file, line as u32, why),
        Category::Syntax | Category::Io => {
            // The parser's column is in bytes.
            let typed = text.lines().nth(line - 1).unwrap_or_default();
            let column = typed.char_indices().take_while(|&(at, _)| at < error.column()).count();
            damage::at(file, text, (line as u32, column), "JSON", why)
        }
    }
}

/// Builds one node.
#[derive(Clone, Copy)]
struct Builder<'a> {
    text: &'a str,
    at: u32,
    depth: usize,
}

impl Builder<'_> {
    fn node<E>(self, kind: Kind) -> Result<Node, E> {
        Ok(Node { at: self.at, kind })
    }

    fn span_of(self, lent: &str) -> Range<u32> {
        let start = lent.as_ptr().addr() - self.text.as_ptr().addr();
        start as u32..(start + lent.len()) as u32
    }

    fn inner<E: Error>(self) -> Result<Self, E> {
        if self.depth == limits::NESTING {
            return Err(E::custom(super::too_deep()));
        }
        Ok(Self { depth: self.depth + 1, ..self })
    }
}

impl<'de> DeserializeSeed<'de> for Builder<'de> {
    type Value = Node;

    fn deserialize<D: Deserializer<'de>>(self, parser: D) -> Result<Node, D::Error> {
        parser.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for Builder<'de> {
    type Value = Node;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("any value")
    }

    fn visit_unit<E>(self) -> Result<Node, E> {
        self.node(Kind::Null)
    }

    fn visit_bool<E>(self, flag: bool) -> Result<Node, E> {
        self.node(Kind::Flag(flag))
    }

    fn visit_i64<E>(self, number: i64) -> Result<Node, E> {
        self.node(Kind::Number(number as f64))
    }

    fn visit_u64<E>(self, number: u64) -> Result<Node, E> {
        self.node(Kind::Number(number as f64))
    }

    fn visit_f64<E>(self, number: f64) -> Result<Node, E> {
        self.node(Kind::Number(number))
    }

    fn visit_borrowed_str<E>(self, text: &'de str) -> Result<Node, E> {
        let span = self.span_of(text);
        Ok(Node { at: span.start, kind: Kind::Text(Text::InFile(span)) })
    }

    fn visit_str<E>(self, text: &str) -> Result<Node, E> {
        self.node(Kind::Text(Text::Unescaped(text.into())))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Node, A::Error> {
        let (inner, mut items) = (self.inner()?, Vec::new());
        while let Some(item) = list.next_element_seed(inner)? {
            items.push(item);
        }
        self.node(Kind::List(items.into()))
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut table: A) -> Result<Node, A::Error> {
        let (mut inner, mut entries) = (self.inner()?, Vec::new());
        while let Some(Node { kind: Kind::Text(key), .. }) = table.next_key_seed(inner)? {
            let mut has_numbers = false;
            if let Text::InFile(Range { start, end }) = key {
                if entries.is_empty() {
                    self.at = self.text[..start as usize].rfind('{').unwrap_or(0) as u32;
                }
                let gap = |c: char| c == ':' || c.is_ascii_whitespace();
                let value = self.text[end as usize + 1..].trim_start_matches(gap);
                inner.at = self.span_of(value).start;
                has_numbers = value.strip_prefix('[').is_some_and(|list| {
                    list.trim_ascii_start().starts_with(|c: char| c == '-' || c.is_ascii_digit())
                });
            }
            let value = if has_numbers {
                let Range { start, end } = self.span_of(table.next_value::<&RawValue>()?.get());
                Node { at: start, kind: Kind::Numbers(start + 1..end - 1) }
            } else {
                table.next_value_seed(inner)?
            };
            entries.push((key, value));
        }
        self.node(Kind::Table(entries.into()))
    }
}

/// What an attribute or a value holds.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Scalar<'a> {
    Flag(bool),
    Number(f64),
    Text(&'a str),
    List,
    Table,
}

/// A value of a parsed file.
#[derive(Clone, Copy)]
pub(crate) struct Value<'a> {
    json: &'a Json,
    node: &'a Node,
}

impl<'a> Value<'a> {
    /// Nothing, for `null`.
    pub(crate) fn scalar(self) -> Option<Scalar<'a>> {
        Some(match &self.node.kind {
            Kind::Null => return None,
            &Kind::Flag(flag) => Scalar::Flag(flag),
            &Kind::Number(number) => Scalar::Number(number),
            Kind::Text(text) => Scalar::Text(self.json.spell(text)),
            Kind::Numbers(_) | Kind::List(_) => Scalar::List,
            Kind::Table(_) => Scalar::Table,
        })
    }

    /// The value under a key, unless it is `null`.
    pub(crate) fn get(self, key: &str) -> Option<Self> {
        let found = self.entries().rfind(|&(own, _)| own == key);
        found.map(|(_, value)| value).filter(|value| value.scalar().is_some())
    }

    pub(crate) fn entries(self) -> impl DoubleEndedIterator<Item = (&'a str, Self)> {
        let entries = if let Kind::Table(entries) = &self.node.kind { &**entries } else { &[] };
        entries.iter().map(move |(key, node)| (self.json.spell(key), Self { node, ..self }))
    }

    /// The items of a list that is not one of [`Self::numbers`].
    pub(crate) fn items(self) -> impl DoubleEndedIterator<Item = Self> {
        let items = if let Kind::List(items) = &self.node.kind { &**items } else { &[] };
        items.iter().map(move |node| Self { node, ..self })
    }

    /// The text between the brackets of a list of numbers that is under a key.
    pub(crate) fn numbers(self) -> Option<&'a str> {
        if let Kind::Numbers(span) = &self.node.kind { Some(self.json.span(span)) } else { None }
    }

    pub(crate) fn file(self) -> &'a Arc<Path> {
        &self.json.file
    }

    pub(crate) fn line(self) -> u32 {
        self.json.lines.at(self.node.at as usize)
    }
}
