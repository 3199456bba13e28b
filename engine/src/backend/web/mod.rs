//! A browser's page, as `engine/web/page.js` offers it.
#![expect(unsafe_code, reason = "calls to and from JavaScript")]

#[cfg(feature = "gamepad")]
pub mod gamepad;
#[cfg(feature = "speakers")]
pub mod speakers;
mod storage;

use std::fmt::Display;

pub use self::storage::LocalStorage;

/// Text goes out as the address and length of its UTF-8, which the page only reads. Text that comes
/// in is announced by its length, and then fetched with `take_text`.
mod page {
    #[link(wasm_import_module = "bb")]
    unsafe extern "C" {
        pub safe fn milliseconds() -> f64;
        pub safe fn report(text: *const u8, len: usize);
        pub safe fn query() -> usize;
        /// Writes as many bytes as were last announced.
        pub fn take_text(buffer: *mut u8);
        /// The length of the item, -1 if there is none, or -2 if storage is forbidden.
        pub safe fn read_item(key: *const u8, len: usize) -> isize;
        pub safe fn write_item(key: *const u8, len: usize, text: *const u8, size: usize) -> bool;
        pub safe fn remove_item(key: *const u8, len: usize) -> bool;
        #[cfg(feature = "window")]
        pub safe fn hand_over(title: *const u8, len: usize) -> !;
        #[cfg(feature = "speakers")]
        pub safe fn open_speakers(sample_rate: u32) -> bool;
        #[cfg(feature = "gamepad")]
        pub safe fn pad_buttons() -> u32;
        #[cfg(feature = "gamepad")]
        pub safe fn pad_axis(axis: u32) -> f32;
    }
}

/// The text that the page has just announced with this length.
fn announced(len: usize) -> Vec<u8> {
    let mut bytes = vec![0; len];
    // SAFETY: the page writes the `len` bytes that it announced, and no more.
    unsafe { page::take_text(bytes.as_mut_ptr()) };
    bytes
}

/// What follows the `?` in the page's address.
pub fn query() -> String {
    String::from_utf8_lossy(&announced(page::query())).into()
}

/// Prints a line on the console.
pub fn report(line: impl Display) {
    let line = line.to_string();
    page::report(line.as_ptr(), line.len());
}

/// Leaves `main` for the browser's own loop, and drops nothing that its callers hold.
#[cfg(feature = "window")]
pub(super) fn hand_over(title: &str) -> ! {
    // miniquad's hook leaves out the message.
    std::panic::set_hook(Box::new(|panic| report(panic)));
    page::hand_over(title.as_ptr(), title.len())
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
