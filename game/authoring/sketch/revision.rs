//! Changing the header of a sketch that an author wrote, and leaving all else in it as he typed it.

use std::ops::Range;

use bb_engine::names;
use toml::de::{DeTable, DeValue};

use super::{Parts, spelt};
use crate::level::{About, PLACES};

/// `header`, which said `was`, with what has changed. Nothing if that would take a comment away.
pub(super) fn revised(header: &str, was: &About, now: &About, parts: &Parts) -> Option<String> {
    let table = DeTable::parse(header).ok()?.into_inner();
    let entry = |name| table.iter().find(|(key, _)| names::same(key.get_ref(), name));
    let line_after = |at: usize| header[at..].find('\n').map_or(header.len(), |end| at + end + 1);
    let removal = |span: Range<usize>| {
        let end = line_after(span.end);
        (
            span.start..if header[span.end..end].trim().is_empty() { end } else { span.end },
            "".into(),
        )
    };
    let is_remark = |line: &&str| line.trim().is_empty() || line.trim().starts_with('#');
    let top = header.split_inclusive('\n').take_while(is_remark).map(str::len).sum();

    let mut changes: Vec<(Range<usize>, String)> = Vec::new();
    for spec in About::PROPERTIES {
        let value = |about: &About| {
            let mut values = about.values().into_iter();
            values.find(|(it, _)| it.name == spec.name).map(|(_, value)| spelt(&value))
        };
        changes.extend(match (entry(spec.name), value(now)) {
            (_, new) if new == value(was) => None,
            (Some((_, old)), Some(new)) => Some((old.span(), new)),
            (Some((key, old)), None) => Some(removal(key.span().start..old.span().end)),
            (None, new) => new.map(|new| (top..top, format!("{} = {new}\n", spec.name))),
        });
    }
    let mut added = String::new();
    for (name, lines) in [("legend", &parts.legend), (PLACES, &parts.places)] {
        let Some((key, section)) = entry(name) else {
            added.extend((!lines.is_empty()).then(|| format!("[{name}]\n{lines}")));
            continue;
        };
        let DeValue::Table(entries) = section.get_ref() else { return None };
        let spans = || entries.iter().map(|(key, value)| (key.span().start, value.span()));
        for (start, value) in spans().filter(|_| name == PLACES) {
            if header[value.clone()].contains('#') {
                return None;
            }
            changes.push(removal(start..value.end));
        }
        let end = line_after(spans().map(|(_, value)| value.end).fold(key.span().end, usize::max));
        changes.push((end..end, lines.clone()));
    }

    changes.sort_by_key(|(span, _)| (span.start, span.end));
    let (mut text, mut from) = (String::new(), 0);
    for (span, new) in changes {
        text.extend([header.get(from..span.start)?, &new]);
        from = span.end;
    }
    Some(text + &header[from..] + &added)
}
