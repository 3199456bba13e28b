//! Bringing a folder's Tiled project up to date, with all that its author added.
//!
//! Tiled itself writes to the project and to the file of object types, whenever an author adds a
//! type, a command or a folder. So in those, only what describes the game's own kinds is renewed.

use std::fs;
use std::path::{Path, PathBuf};

use bb_engine::files::{Files, Folder};
use roxmltree::{Document, Node};
use serde_json::Value as Json;

use super::Made;
use super::project::{OBJECT_TYPES_FILE, PROJECT_FILE};
use super::xml::Element;

/// What to write in a folder of maps, with the paths in full.
pub(crate) struct Renewal {
    /// The files that are missing or out of date.
    pub files: Vec<Made>,
    /// Copies of those that could not be read, so that what an author added to them is not lost.
    pub copies: Vec<Made>,
}

/// What comes of joining the author's file and the game's.
enum Merged {
    Unchanged,
    To(Vec<u8>),
}

impl Renewal {
    pub(crate) fn of(folder: &Path) -> Self {
        let mut renewal = Self { files: Vec::new(), copies: Vec::new() };
        for (file, ours) in super::stale(folder, super::project_files()) {
            let merge = match () {
                () if file.ends_with(PROJECT_FILE) => Some(project as fn(&str, &[u8]) -> _),
                () if file.ends_with(OBJECT_TYPES_FILE) => Some(object_types as _),
                () => None,
            };
            let merged = merge.zip(fs::read(&file).ok()).and_then(|(merge, theirs)| {
                let merged = Folder::default().text(&file).ok().and_then(|it| merge(&it, &ours));
                renewal.copies.extend(merged.is_none().then(|| (aside(&file), theirs)));
                merged
            });
            match merged.unwrap_or(Merged::To(ours)) {
                Merged::To(bytes) => renewal.files.push((file, bytes)),
                Merged::Unchanged => {}
            }
        }
        renewal
    }
}

fn aside(file: &Path) -> PathBuf {
    let mut names = (1_u64..).map(|number| file.with_added_extension(format!("damaged-{number}")));
    names.find(|name| name.symlink_metadata().is_err()).expect("the numbers do not run out")
}

fn project(theirs: &str, ours: &[u8]) -> Option<Merged> {
    let theirs: Json = serde_json::from_str(theirs).ok()?;
    let ours: Json = serde_json::from_slice(ours).ok()?;
    let mut merged = theirs.as_object()?.clone();
    for (key, ours) in ours.as_object()? {
        let entry = merged.entry(key).or_insert_with(|| ours.clone());
        match &**key {
            "propertyTypes" => renew_types(entry.as_array_mut()?, ours.as_array()?),
            // An author may have given one of ours a path or a shortcut of their own.
            "commands" => join(entry.as_array_mut()?, ours.as_array()?, |_, _| {}),
            "objectTypesFile" if *entry == "" => *entry = ours.clone(),
            _ => {}
        }
    }
    let merged = Json::Object(merged);
    Some(if merged == theirs {
        Merged::Unchanged
    } else {
        Merged::To(format!("{merged:#}\n").into())
    })
}

/// A type keeps its id and its colour, and a new one takes an id that is free.
fn renew_types(theirs: &mut Vec<Json>, ours: &[Json]) {
    let last_id = theirs.iter().filter_map(|entry| entry["id"].as_u64()).max().unwrap_or(0);
    let count = theirs.len();
    join(theirs, ours, |theirs, ours| renew(theirs, ours, &["id", "color"]));
    for (entry, later) in theirs[count..].iter_mut().zip(1..) {
        entry["id"] = last_id.saturating_add(later).into();
    }
}

/// Takes our value for all but the `kept` keys, and keeps whatever else is in their lists and tables.
fn renew(theirs: &mut Json, ours: &Json, kept: &[&str]) {
    match (theirs, ours) {
        (Json::Array(theirs), Json::Array(ours)) => {
            join(theirs, ours, |theirs, ours| renew(theirs, ours, &[]));
        }
        (Json::Object(theirs), Json::Object(ours)) => {
            for (key, ours) in ours {
                let entry = theirs.entry(key).or_insert_with(|| ours.clone());
                if !kept.contains(&&**key) {
                    renew(entry, ours, &[]);
                }
            }
        }
        // Tiled writes 2.0 as 2.
        (Json::Number(theirs), Json::Number(ours)) if theirs.as_f64() == ours.as_f64() => {}
        (theirs, ours) => *theirs = ours.clone(),
    }
}

/// Adds each of ours that their list lacks, and hands the others to `both`. Tables go by their names.
fn join(theirs: &mut Vec<Json>, ours: &[Json], both: impl Fn(&mut Json, &Json)) {
    fn name(entry: &Json) -> &Json {
        entry.get("name").unwrap_or(entry)
    }
    for ours in ours {
        match theirs.iter_mut().find(|theirs| name(theirs) == name(ours)) {
            Some(theirs) => both(theirs, ours),
            None => theirs.push(ours.clone()),
        }
    }
}

/// Tiled 1.8 keeps types here. They are renewed in the form that the project has them in.
fn object_types(theirs: &str, ours: &[u8]) -> Option<Merged> {
    let types = |text| {
        let document = Document::parse(text).ok()?;
        let root = Some(document.root_element()).filter(|it| it.has_tag_name("objecttypes"))?;
        as_json(root, 0)
    };
    let (theirs, ours) = (types(theirs)?, types(str::from_utf8(ours).ok()?)?);
    let mut merged = theirs.clone();
    join(merged[INSIDE].as_array_mut()?, ours[INSIDE].as_array()?, |theirs, ours| {
        renew(theirs, ours, &["color"]);
    });
    Some(if merged == theirs { Merged::Unchanged } else { Merged::To(as_xml(&merged).document()) })
}

/// The keys for an element's tag, text and children, which no attribute can have.
const TAG: &str = "<";
const TEXT: &str = "\"";
const INSIDE: &str = ">";

fn as_json(element: Node<'_, '_>, depth: usize) -> Option<Json> {
    let children = element.children().filter(Node::is_element);
    let children = children.map(|child| {
        (depth < bb_engine::limits::NESTING).then(|| as_json(child, depth + 1)).flatten()
    });
    let text = element.text().filter(|text| !text.trim().is_empty());
    let own = [
        (TAG, element.tag_name().name().into()),
        (TEXT, text.into()),
        (INSIDE, children.collect::<Option<_>>()?),
    ];
    Some(element.attributes().map(|it| (it.name(), Json::from(it.value()))).chain(own).collect())
}

fn as_xml(entry: &Json) -> Element {
    let mut element = Element::new(entry[TAG].as_str().unwrap_or_default());
    for (key, value) in entry.as_object().into_iter().flatten() {
        element = match (&**key, value) {
            (INSIDE, Json::Array(children)) => element.holding(children.iter().map(as_xml)),
            (TEXT, Json::String(text)) => element.text(text.clone()),
            (name, Json::String(value)) if name != TAG => element.with(name, value),
            _ => element,
        };
    }
    element
}
