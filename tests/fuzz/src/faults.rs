//! What holds of every fault that a reader reports.

use bb_engine::files::{FileError, Files};

/// Asserts that a fault gives a cause, and a line that its file has.
pub fn assert_placed(fault: &FileError, files: &dyn Files) {
    assert!(!fault.cause.is_empty(), "no cause: {fault}");
    let lines = match (files.text(&fault.file), files.bytes(&fault.file)) {
        (Ok(text), _) => text.split('\n').count(),
        (_, Ok(bytes)) => bytes.split(|byte| b"\r\n".contains(byte)).count(),
        _ => 1,
    };
    assert!((1..=lines).contains(&(fault.line as usize)), "not among {lines} lines: {fault}");
}
