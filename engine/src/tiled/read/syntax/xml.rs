//! An XML file as a tree of elements that know their lines.

use std::path::Path;
use std::sync::Arc;

use roxmltree::{Document, Error, Node, ParsingOptions};

use super::damage;
use crate::files::{FileError, Lines, line_of};

/// A parsed file.
pub(crate) struct Xml<'a> {
    file: Arc<Path>,
    document: Document<'a>,
    /// roxmltree's own look-up counts from the top every time.
    lines: Lines,
}

impl<'a> Xml<'a> {
    pub(crate) fn parse(file: &Path, text: &'a str) -> Result<Self, FileError> {
        // Old versions of Tiled write a DOCTYPE, but none writes entities, which multiply text.
        if let Some(at) = text.find("<!ENTITY") {
            let cause = "XML entities are not supported; save the file again from Tiled";
            return Err(FileError::at(file, line_of(text, at), cause));
        }
        check_attribute_counts(file, text)?;
        let options = ParsingOptions { allow_dtd: true, ..ParsingOptions::default() };
        let document = Document::parse_with_options(text, options)
            .map_err(|error| malformed(file, text, &error))?;
        Ok(Self { file: file.into(), document, lines: Lines::of(text) })
    }

    pub(crate) fn root(&self) -> Tag<'_> {
        Tag { xml: self, node: self.document.root_element() }
    }
}

/// roxmltree compares each attribute of an element with all the others, so they are counted first.
fn check_attribute_counts(file: &Path, text: &str) -> Result<(), FileError> {
    /// Tiled writes about 20 at most.
    const MOST: usize = 256;

    // No tag holds a `<`, not even between quotes.
    for (start, _) in text.match_indices('<') {
        let (mut quote, mut count) = (None, 0);
        for byte in text[start + 1..].bytes().take_while(|&byte| byte != b'<') {
            match (quote, byte) {
                (None, b'>' | b'!') => break,
                (None, b'"' | b'\'') => (quote, count) = (Some(byte), count + 1),
                (Some(open), _) if open == byte => quote = None,
                _ => {}
            }
        }
        if count > MOST {
            let cause = format!("this element is over the limit of {MOST} attributes; remove some");
            return Err(FileError::at(file, line_of(text, start), cause));
        }
    }
    Ok(())
}

fn malformed(file: &Path, text: &str, error: &Error) -> FileError {
    if matches!(error, Error::UnclosedRootNode | Error::UnexpectedEndOfStream) {
        return damage::cut_short(file, text);
    }
    damage::at(file, text, (error.pos().row, error.pos().col as usize), "XML", &error.to_string())
}

/// An element of a parsed file.
#[derive(Clone, Copy)]
pub(crate) struct Tag<'a> {
    xml: &'a Xml<'a>,
    node: Node<'a, 'a>,
}

impl<'a> Tag<'a> {
    pub(crate) fn name(self) -> &'a str {
        self.node.tag_name().name()
    }

    pub(crate) fn attribute(self, name: &str) -> Option<&'a str> {
        self.node.attribute(name)
    }

    pub(crate) fn children(self) -> impl Iterator<Item = Self> {
        self.node.children().filter(Node::is_element).map(move |node| Self { node, ..self })
    }

    /// The pieces of text directly inside, each with the line that it starts on.
    pub(crate) fn texts(self) -> impl Iterator<Item = (&'a str, u32)> {
        let pieces = self.node.children().filter(Node::is_text);
        pieces.filter_map(|node| Some((node.text()?, self.xml.lines.at(node.range().start))))
    }

    pub(crate) fn file(self) -> &'a Arc<Path> {
        &self.xml.file
    }

    pub(crate) fn line(self) -> u32 {
        self.xml.lines.at(self.node.range().start)
    }

    /// An attribute need not be on its element's first line.
    pub(crate) fn line_of(self, attribute: &str) -> Option<u32> {
        Some(self.xml.lines.at(self.node.attribute_node(attribute)?.range().start))
    }
}
