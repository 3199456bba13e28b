//! One file as a tree of elements that know their lines.

use std::fmt::Display;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use roxmltree::{Document, Error, Node, ParsingOptions};

use crate::files::{FileError, Lines, LookAlike, line_of};
use crate::limits;
use crate::tiled::Origin;

/// A parsed file.
pub struct Xml<'a> {
    file: Arc<Path>,
    document: Document<'a>,
    /// roxmltree's own look-up counts from the top every time.
    lines: Lines,
}

impl<'a> Xml<'a> {
    pub fn parse(file: &Path, text: &'a str) -> Result<Self, FileError> {
        if text.trim().is_empty() {
            return Err(FileError::whole(file, "the file is empty; save it again from Tiled"));
        }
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

    pub fn root(&self) -> Element<'_> {
        Element { xml: self, node: self.document.root_element() }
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
        let cause = "the file ends too soon; save it again from Tiled, or restore an earlier copy";
        return FileError::at(file, line_of(text, text.trim_end().len()), cause);
    }
    let (line, column) = (error.pos().row, error.pos().col as usize);
    let typed = text.lines().nth(line as usize - 1).unwrap_or_default();
    if let Some(wrong) = typed.chars().nth(column - 1).and_then(LookAlike::of) {
        return FileError::at(file, line, wrong.cause(column));
    }
    if typed.starts_with("<<<<<<<") {
        let cause = "a merge conflict starts here; keep one side and delete the marker lines";
        return FileError::at(file, line, cause);
    }
    let why: String = error.to_string().chars().take(120).collect();
    let cause = format!("this is not valid XML ({why}); mend the line, or restore an earlier copy");
    FileError::at(file, line, cause)
}

/// An element of a parsed file.
#[derive(Clone, Copy)]
pub struct Element<'a> {
    xml: &'a Xml<'a>,
    node: Node<'a, 'a>,
}

impl<'a> Element<'a> {
    pub fn tag(self) -> &'a str {
        self.node.tag_name().name()
    }

    /// An attribute just as it was written.
    pub fn raw(self, name: &str) -> Option<&'a str> {
        self.node.attribute(name)
    }

    /// An attribute without the spaces round it. Tiled takes an empty one for one that is not set.
    pub fn get(self, name: &str) -> Option<&'a str> {
        self.raw(name).map(str::trim).filter(|value| !value.is_empty())
    }

    /// The file that a path written here names.
    pub fn path(self, written: &str) -> PathBuf {
        self.xml.file.parent().unwrap_or(Path::new("")).join(written.replace('\\', "/"))
    }

    pub fn children(self) -> impl Iterator<Item = Self> {
        self.node.children().filter(Node::is_element).map(move |node| Self { node, ..self })
    }

    pub fn all(self, tag: &str) -> impl Iterator<Item = Self> {
        self.children().filter(move |child| child.tag() == tag)
    }

    pub fn child(self, tag: &str) -> Option<Self> {
        self.all(tag).next()
    }

    /// This element and all that are inside it.
    pub fn descendants(self) -> impl Iterator<Item = Self> {
        self.node.descendants().filter(Node::is_element).map(move |node| Self { node, ..self })
    }

    /// The pieces of text directly inside, each with the line that it starts on.
    pub fn texts(self) -> impl Iterator<Item = (&'a str, u32)> {
        let pieces = self.node.children().filter(Node::is_text);
        pieces.filter_map(|node| Some((node.text()?, self.xml.lines.at(node.range().start))))
    }

    pub fn text(self) -> String {
        self.texts().map(|(piece, _)| piece).collect()
    }

    pub fn line(self) -> u32 {
        self.xml.lines.at(self.node.range().start)
    }

    pub fn origin(self) -> Origin {
        Origin { file: self.xml.file.clone(), line: self.line() }
    }

    pub fn error(self, cause: impl Display) -> FileError {
        self.error_on(self.line(), cause)
    }

    pub fn error_on(self, line: u32, cause: impl Display) -> FileError {
        FileError::at(&*self.xml.file, line, cause)
    }

    /// A fault in one attribute, which need not be on the element's first line.
    pub fn error_in(self, attribute: &str, cause: impl Display) -> FileError {
        let range = self.node.attribute_node(attribute).map_or(self.node.range(), |a| a.range());
        self.error_on(self.xml.lines.at(range.start), cause)
    }

    /// To be called before going into an element that can hold its own kind.
    pub fn check_depth(self) -> Result<(), FileError> {
        // The ancestors include the element itself, the root element and the document.
        if self.node.ancestors().nth(limits::NESTING + 2).is_none() {
            return Ok(());
        }
        let limit = limits::NESTING;
        Err(self.error(format!("this is nested past the limit of {limit} levels; move it outward")))
    }
}
