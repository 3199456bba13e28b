use std::fs::{self, Permissions};
use std::io::{self, Read};
use std::os::unix::fs::{PermissionsExt, symlink};

use tempfile::TempDir;

use super::*;

/// Content that fails when it is read.
struct Broken;

impl Read for Broken {
    fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
        Err(io::ErrorKind::StorageFull.into())
    }
}

fn folder_with_old_file() -> (TempDir, PathBuf) {
    let folder = TempDir::new().unwrap();
    let file = folder.path().join("file");
    fs::write(&file, "old").unwrap();
    (folder, file)
}

fn count(folder: &TempDir) -> usize {
    fs::read_dir(folder).unwrap().count()
}

#[test]
fn a_write_that_fails_half_way_leaves_the_old_file_and_nothing_else() {
    let (folder, file) = folder_with_old_file();
    assert!(Destination::of(&file).unwrap().write(b"new".chain(Broken)).is_err());
    assert_eq!((&*fs::read(file).unwrap(), count(&folder)), (&b"old"[..], 1));
}

#[test]
fn a_file_keeps_its_permissions_and_a_new_one_gets_the_usual_ones() {
    let (folder, file) = folder_with_old_file();
    let mode = |file: &Path| file.metadata().unwrap().permissions().mode() & 0o777;
    let (usual, new) = (mode(&file), folder.path().join("a".repeat(255)));
    fs::set_permissions(&file, Permissions::from_mode(0o640)).unwrap();
    for file in [&file, &new] {
        write(file, "new").unwrap();
    }
    assert_eq!([mode(&file), mode(&new)], [0o640, usual]);
}

#[test]
fn a_link_is_written_through_even_to_a_file_that_is_not_there_yet() {
    let (folder, _) = folder_with_old_file();
    for (link, target) in [("a", "file"), ("b", "absent")] {
        let [link_path, target_path] = [link, target].map(|name| folder.path().join(name));
        symlink(target, &link_path).unwrap();
        write(&link_path, "new").unwrap();
        assert!(link_path.is_symlink() && fs::read(target_path).unwrap() == b"new");
    }
}

#[test]
fn a_file_is_known_by_every_spelling_and_link() {
    let (folder, file) = folder_with_old_file();
    let at = |name| folder.path().join(name);
    symlink("file", at("soft")).unwrap();
    symlink(".", at("here")).unwrap();
    fs::hard_link(&file, at("hard")).unwrap();
    fs::copy(&file, at("copy")).unwrap();
    let is = |name, other| Destination::of(at(name)).unwrap().is(&at(other));
    for name in ["./file", "soft", "hard", "here/here/file", "absent/../soft"] {
        assert!(is(name, "file") && is("file", name), "{name}");
    }
    assert!(is("here/new", "absent/../new") && !is("new", "other") && !is("copy", "file"));
}

#[test]
fn what_cannot_be_written_is_found_beforehand_and_a_check_makes_nothing() {
    let (folder, _) = folder_with_old_file();
    symlink("loop", folder.path().join("loop")).unwrap();
    let check = |name| Destination::of(folder.path().join(name)).and_then(|to| to.check());
    for name in [".", "..", "absent/", "file/inside", "loop"] {
        assert!(check(name).is_err(), "{name}");
    }
    check("two/deep/new").unwrap();
    assert_eq!(count(&folder), 2);
}

#[test]
fn text_is_utf_8_or_by_its_mark_utf_16() {
    let units = || "\u{feff}é\r\n".encode_utf16();
    let little = Vec::from_iter(units().flat_map(u16::to_le_bytes));
    let big = Vec::from_iter(units().flat_map(u16::to_be_bytes));
    let text = |bytes: Vec<u8>| Memory::default().with("a", bytes).text("a".as_ref());
    for bytes in [little, big, "\u{feff}é\r".into()] {
        assert_eq!(text(bytes).unwrap(), "é\n");
    }
    assert_eq!(text(b"a\n\xe9".into()).unwrap_err().line, 2);
}
