//! Writing the level, and asking first where that would lose something.

use std::path::Path;
use std::sync::Arc;

use bb_engine::app::{Context, Go, Menu};
use bb_engine::files::{FileError, Files as _};
use bb_engine::store::UserFiles;

use super::{Binding, Then, back, drafts, fingerprint, mark_clean, refusal, save_as};
use crate::assets::Home;
use crate::authoring::{self, ends_in};
use crate::editor::Editor;
use crate::level::Level;
use crate::view::lettering::sentence;

/// Saves the level to its own file, or asks where to.
pub(super) fn save(editor: &mut Editor, context: &mut Context, then: Then) -> Go {
    drafts::keep(editor, context);
    let Binding { file, seen, obstacle } = editor.files.binding.clone();
    let (Some(file), None) = (file, &obstacle) else {
        return save_as::open(editor, context, obstacle, then);
    };
    let there = UserFiles.open(&file).ok();
    if UserFiles.exists(&file)
        && there.as_ref().map(fingerprint).is_none_or(|now| Some(now) != seen)
    {
        return changed_meanwhile(&file, then);
    }
    let level = editor.document().level();
    let bytes = match there.filter(|_| ends_in(&file, "txt")) {
        Some(old) => revised(&level, &file, &old),
        None => afresh(&level, &file),
    };
    match bytes {
        Ok(bytes) => {
            finish(editor, context, &file, UserFiles.write(&file, &bytes).map(|()| bytes), then)
        }
        Err(fault) => save_as::open(editor, context, Some(sentence(&fault.cause)), then),
    }
}

fn changed_meanwhile(file: &Path, then: Then) -> Go {
    let name = file.file_name().unwrap_or_default().display();
    let words = format!("{name} has been changed by something else since it was opened.");
    let (file, copied) = (file.to_owned(), then.clone());
    let copy = move |_: &mut Context| {
        let then = copied.clone();
        back(|editor, context| save_as::open(editor, context, None, then))
    };
    let replace = move |_: &mut Context| {
        let (file, then) = (file.clone(), then.clone());
        back(move |editor, context| {
            let bytes = afresh(&editor.document().level(), &file);
            let written = bytes.and_then(|it| UserFiles.write(&file, &it).map(|()| it));
            finish(editor, context, &file, written, then)
        })
    };
    Go::open(
        Menu::new("File changed")
            .text(words)
            .row("Save as a copy", copy)
            .row("Replace it", replace),
    )
}

/// The sketch that `file` holds as `old`, with the level in it now.
fn revised(level: &Level, file: &Path, old: &[u8]) -> Result<Vec<u8>, FileError> {
    let cause = "the editor cannot keep all that is typed in this sketch, so it is left as it is";
    let text = authoring::revise_sketch(level, &UserFiles.text(file)?);
    let text = text.ok_or_else(|| FileError::whole(file, cause))?;
    let has_returns = old.windows(2).any(|pair| pair == b"\r\n");
    Ok(if has_returns { text.replace('\n', "\r\n") } else { text }.into())
}

/// What `file` is to hold, by its ending. The tilesets that a map lacks are written beside it.
pub(super) fn afresh(level: &Level, file: &Path) -> Result<Vec<u8>, FileError> {
    if !ends_in(file, "tmx") {
        return authoring::to_sketch(level).map(Into::into);
    }
    let (map, missing) = authoring::to_map(level, file)?;
    missing.iter().try_for_each(|(path, bytes)| UserFiles.write(path, bytes))?;
    Ok(map)
}

/// Makes `file` the level's own if it has been written, and otherwise tells why not.
pub(super) fn finish(
    editor: &mut Editor,
    context: &mut Context,
    file: &Path,
    written: Result<Vec<u8>, FileError>,
    then: Then,
) -> Go {
    let bytes = match written {
        Ok(bytes) => bytes,
        Err(fault) => return refusal("Not saved", &fault.cause),
    };
    let seen = Some(fingerprint(bytes));
    editor.files.binding = Binding { file: Some(file.into()), seen, obstacle: None };
    editor.set_file(Home::new(Arc::new(UserFiles), file));
    mark_clean(editor);
    let sketch = authoring::bare_sketch(&editor.document().level());
    drafts::renew(editor, context, sketch);
    editor.say(format!("Saved as {}", file.file_name().unwrap_or_default().display()));
    then(editor, context)
}
