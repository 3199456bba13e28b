//! Reading from a sheet what play may know of it.

use std::path::Path;

use super::layout::Layout;
use super::source;
use super::timeline::{Direction, Timeline};
use crate::files::{FileError, Files};
use crate::intern::Name;
use crate::world::{Clip, Clips, Role, Step};
use crate::{limits, names};

impl Clips {
    /// Reads the tags and slices of some of the sheets in a folder, for a world's `clips`.
    ///
    /// ```
    /// use bb_engine::{Clips, files::Memory, time::Ticks};
    ///
    /// let json = r#"{"frames": [{"frame": {"w": 16, "h": 16}, "duration": 250}],
    ///                "meta": {"frameTags": [{"name": "bow", "from": 0, "to": 0}]}}"#;
    /// let clips = Clips::load(&Memory::default().with("sheets/fox.json", json), "sheets", &["fox"])?;
    /// assert_eq!(clips.get("fox", "bow").unwrap().length(), Ticks(15));
    /// # Ok::<(), bb_engine::files::FileError>(())
    /// ```
    pub fn load(
        files: &dyn Files,
        folder: impl AsRef<Path>,
        sheets: &[&str],
    ) -> Result<Self, FileError> {
        let read =
            |sheet: &&str| Ok((Name::new(sheet), read(files, &folder.as_ref().join(sheet))?));
        Ok(Self::new(sheets.iter().map(read).collect::<Result<_, FileError>>()?))
    }
}

fn read(files: &dyn Files, path: &Path) -> Result<Vec<Clip>, FileError> {
    let (layout, source) = source::read(files, path, None)?;
    let Layout { frames, tags, slices, lost_tags, .. } = layout;
    let mut tags = Vec::from_iter(tags.into_iter().map(|(tag, run)| (Some(Name::new(tag)), run)));
    if tags.is_empty() && !lost_tags {
        tags.push((None, Timeline::new(&frames, 0..=frames.len() - 1, Direction::Forward, 0)));
    }
    let slices = slices.iter().filter(|slice| !names::same(&slice.name, "pivot"));
    let slices = Vec::from_iter(
        slices.map(|it| (Name::new(names::normal(&it.name)), Role::of(&it.name), it)),
    );
    let shown = tags.iter().map(|(_, run)| run.frames.clone().count() as u64).sum::<u64>();
    if shown.saturating_mul(slices.len() as u64 + 1) > limits::FRAMES as u64 * 16 {
        let cause = format!(
            "the frames of its tags, times its slices, are over the limit of {} for play",
            limits::FRAMES * 16
        );
        return Err(FileError::whole(source.description.unwrap_or(source.picture), cause));
    }
    let has_hurtboxes = slices.iter().any(|slice| slice.1 == Role::Hurtbox);
    let clip = |(tag, run): (Option<Name>, Timeline)| {
        let steps = run.showings(&frames).map(|(index, ages)| {
            let anchor = frames[index].picture.anchor;
            let slices = slices.iter().filter_map(|&(name, role, slice)| {
                Some((name, role, slice.at(index)?.bounds.moved(-anchor)))
            });
            let frame = index - run.frames.start();
            Step { frame, start: ages.start, end: ages.end, slices: slices.collect() }
        });
        Clip {
            tag,
            steps: steps.collect(),
            length: run.length(),
            loops: run.loops(),
            has_hurtboxes,
        }
    };
    Ok(tags.into_iter().map(clip).collect())
}
