//! What is said of a file that cannot be parsed.

use std::path::Path;

use crate::files::{FileError, LookAlike, line_of};

pub(crate) fn cut_short(file: &Path, text: &str) -> FileError {
    let cause = "the file ends too soon; save it again from its editor, or restore an earlier copy";
    FileError::at(file, line_of(text, text.trim_end().len()), cause)
}

/// The fault that a parser of `syntax` found at a line and a character, both counted from 1.
pub(crate) fn at(
    file: &Path,
    text: &str,
    (line, column): (u32, usize),
    syntax: &str,
    why: &str,
) -> FileError {
    let typed = text.lines().nth(line as usize - 1).unwrap_or_default();
    if let Some(wrong) = typed.chars().nth(column.saturating_sub(1)).and_then(LookAlike::of) {
        return FileError::at(file, line, wrong.cause(column));
    }
    if typed.starts_with("<<<<<<<") {
        let cause = "a merge conflict starts here; keep one side and delete the marker lines";
        return FileError::at(file, line, cause);
    }
    let why: String = why.chars().take(120).collect();
    let mend = "mend the line, or restore an earlier copy";
    FileError::at(file, line, format!("this is not valid {syntax} ({why}); {mend}"))
}
