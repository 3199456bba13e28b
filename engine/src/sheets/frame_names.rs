//! What the names of an export's frames tell: `run_01.png` and `run_02.png` are the tag `run`.

use std::collections::BTreeMap;

use super::decode::PICTURE_ENDINGS;
use super::layout::{Layout, USUAL_MILLISECONDS};
use super::timeline::Direction;

/// A name with no ending, and the ending.
fn without_ending(name: &str) -> (&str, &str) {
    let is_known = |ending: &str| PICTURE_ENDINGS.iter().any(|it| ending.eq_ignore_ascii_case(it));
    name.rsplit_once('.').filter(|(_, ending)| is_known(ending)).unwrap_or((name, ""))
}

/// What comes before the number that a name ends in, and that number.
fn numbered(name: &str) -> Option<(&str, u32)> {
    let (name, _) = without_ending(name);
    let name = name.strip_suffix(')').unwrap_or(name);
    let start = name.trim_end_matches(|c: char| c.is_ascii_digit());
    let number = name[start.len()..].parse().ok()?;
    Some((start.trim_end_matches([' ', '_', '-', '/', '.', '(']), number))
}

/// Such as `fox 3.aseprite`. A sprite of one frame has no number, but its title may end in one.
fn is_aseprites_own(name: &str) -> bool {
    let (stem, ending) = without_ending(name);
    let number = stem.rsplit_once(' ').map(|(_, last)| last.parse::<u32>());
    ending.starts_with("ase") && matches!(number, Some(Ok(_)))
}

/// Sorts by number, if the names differ in nothing else.
pub(super) fn sort_series<T>(frames: &mut [T], name: impl Fn(&T) -> &str) {
    let mut starts = frames.iter().map(|frame| Some(numbered(name(frame))?.0));
    if starts.next().flatten().is_some_and(|first| starts.all(|start| start == Some(first))) {
        frames.sort_by_cached_key(|frame| Some(numbered(name(frame))?.1));
    }
}

/// The index of the first frame whose number shows that Aseprite left one out before it.
pub(super) fn first_gap(names: &[&str]) -> Option<usize> {
    let mut last: Option<(&str, u32)> = None;
    names.iter().position(|name| {
        let now = numbered(name);
        let before = std::mem::replace(&mut last, now);
        let Some((start, number)) = now else { return false };
        let skips = number > before.map_or(0, |before| before.1.saturating_add(1));
        // Aseprite's own names count from 0. Those of the artist's choosing may start anywhere.
        let is_usual = names.len() > 1 && is_aseprites_own(name);
        skips && (is_usual || before.is_some_and(|before| before.0 == start))
    })
}

/// Makes a tag of each series of names, in the order of their numbers, and one of each frame.
pub(super) fn add_tags(layout: &mut Layout, names: &[&str]) {
    let mut series = BTreeMap::<&str, Vec<(u32, usize)>>::new();
    for (index, name) in names.iter().enumerate() {
        if let Some((start, number)) = numbered(name) {
            series.entry(start).or_default().push((number, index));
        }
    }
    let frames = names.iter().map(|name| without_ending(name).0).zip(0..);
    let mut tags = Vec::from_iter(frames.map(|(name, index)| (name, [index, index])));
    for (name, mut frames) in series {
        frames.sort_unstable();
        let mut first = frames[0].1;
        // A tag is a run of frames, so a series that the packer has scattered is added again.
        if !frames.is_sorted_by(|a, b| a.1 + 1 == b.1) {
            first = layout.frames.len();
            for &(_, index) in &frames {
                layout.add_frame(layout.frames[index].picture, USUAL_MILLISECONDS);
            }
        }
        tags.push((name, [first, first + frames.len() - 1]));
    }
    for (name, frames) in tags.into_iter().filter(|(name, _)| !name.is_empty()) {
        layout.add_tag(name, frames, Direction::Forward, 0).expect("its frames were just counted");
    }
}
