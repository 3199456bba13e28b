//! A browser's page, as the scripts in `engine/web` offer it.
#![expect(unsafe_code, reason = "calls to and from JavaScript")]

#[cfg(feature = "window")]
pub(super) mod dropped;
#[cfg(any(feature = "gamepad", feature = "window"))]
pub mod gamepad;
#[cfg(feature = "speakers")]
pub mod speakers;
mod storage;
pub(crate) mod user_files;

use std::fmt::Display;

#[cfg(feature = "window")]
pub use self::dropped::pick_files;
pub use self::storage::LocalStorage;

/// Text goes out as the address and length of its UTF-8, which the page only reads. Text that comes
/// in is announced by its length, and then fetched with `take_text`.
pub(super) mod page {
    #[link(wasm_import_module = "bb")]
    unsafe extern "C" {
        pub safe fn milliseconds() -> f64;
        pub safe fn report(text: *const u8, len: usize);
        pub safe fn query() -> usize;
        pub safe fn fragment() -> usize;
        pub safe fn address() -> usize;
        /// Writes as many bytes as were last announced.
        pub fn take_text(buffer: *mut u8);
        /// The length of the item, -1 if there is none, or -2 if storage is forbidden.
        pub safe fn read_item(key: *const u8, len: usize) -> isize;
        pub safe fn write_item(key: *const u8, len: usize, text: *const u8, size: usize) -> bool;
        pub safe fn remove_item(key: *const u8, len: usize) -> bool;
        pub safe fn file_names() -> usize;
        /// The length of the file, or -1 if there is none.
        pub safe fn read_file(path: *const u8, len: usize) -> isize;
        pub safe fn write_file(path: *const u8, len: usize, bytes: *const u8, size: usize);
        pub safe fn remove_file(path: *const u8, len: usize) -> bool;
        pub safe fn is_file_pending(path: *const u8, len: usize) -> bool;
        pub safe fn download(name: *const u8, len: usize, bytes: *const u8, size: usize);
        pub safe fn unstored_files() -> usize;
        #[cfg(feature = "speakers")]
        pub safe fn open_speakers(sample_rate: u32) -> bool;
        /// What the touch controls have done, and with `plugged` the real pads too.
        #[cfg(any(feature = "gamepad", feature = "window"))]
        pub safe fn pad_events(plugged: bool) -> usize;
    }

    #[cfg(feature = "window")]
    #[link(wasm_import_module = "bb")]
    unsafe extern "C" {
        pub safe fn hand_over(title: *const u8, len: usize, width: i32, height: i32) -> !;
        /// When the display began this frame, in milliseconds.
        pub safe fn frame_time() -> f64;
        pub safe fn input_events() -> usize;
        /// Whether WebGL has been lost and has come back since the last call.
        pub safe fn take_new_context() -> bool;
        /// A list of one drop, or of none.
        pub safe fn next_drop() -> usize;
        /// The bytes of each of its files that was read, in turn.
        pub safe fn next_dropped_file() -> usize;
        pub safe fn pick_files();
        pub safe fn is_touch_screen() -> bool;
        pub safe fn copy(text: *const u8, len: usize);
        pub safe fn paste();
        pub safe fn show_keyboard(shown: bool);
        pub safe fn show_touch_controls(json: *const u8, len: usize);
    }
}

/// The text that the page has just announced with this length.
fn announced(len: usize) -> Vec<u8> {
    let mut bytes = vec![0; len];
    // SAFETY: the page writes the `len` bytes that it announced, and no more.
    unsafe { page::take_text(bytes.as_mut_ptr()) };
    bytes
}

/// The list that the page has just announced as JSON. It announces an empty one as no text.
pub(super) fn announced_list<T: serde::de::DeserializeOwned>(len: usize) -> Vec<T> {
    if len == 0 {
        return Vec::new();
    }
    serde_json::from_slice(&announced(len)).inspect_err(|why| report(why)).unwrap_or_default()
}

/// What follows the `?` in the page's address.
pub fn query() -> String {
    String::from_utf8_lossy(&announced(page::query())).into()
}

/// What follows the `#` in the page's address. Once a game has asked, a link that differs only in
/// that loads the page again.
pub fn fragment() -> String {
    String::from_utf8_lossy(&announced(page::fragment())).into()
}

/// The page's address up to any `?` or `#`, to make links from.
pub fn address() -> String {
    String::from_utf8_lossy(&announced(page::address())).into()
}

/// Has the browser save a file for the player, under this name.
pub fn download(name: &str, bytes: &[u8]) {
    page::download(name.as_ptr(), name.len(), bytes.as_ptr(), bytes.len());
}

/// Prints a line on the console.
pub fn report(line: impl Display) {
    let line = line.to_string();
    page::report(line.as_ptr(), line.len());
}

/// Leaves `main` for the browser's own loop, and drops nothing that its callers hold.
#[cfg(feature = "window")]
pub(super) fn hand_over(title: &str, view: crate::geom::IVec2) -> ! {
    // miniquad's hook leaves out the message.
    std::panic::set_hook(Box::new(|panic| report(panic)));
    page::hand_over(title.as_ptr(), title.len(), view.x, view.y)
}

/// Measures real time. Play must not depend on it.
#[derive(Clone, Copy, Debug)]
pub struct Stopwatch(f64);

impl Stopwatch {
    /// Starts counting.
    pub fn start() -> Self {
        Self(page::milliseconds())
    }

    /// The time since it started.
    pub fn seconds(self) -> f64 {
        (page::milliseconds() - self.0) / 1000.0
    }
}
