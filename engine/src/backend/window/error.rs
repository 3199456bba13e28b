//! Why there is no window.

/// Why there is no window.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum WindowError {
    /// There is no display to open it on.
    #[error("cannot open a window: {0}")]
    NoDisplay(String),
    /// There is a display, but no OpenGL that will do. The text is the library's.
    #[error("cannot open a window: OpenGL did not start; is a graphics driver installed? ({0})")]
    NoGraphics(String),
    /// The window library keeps its state in globals, and cannot start twice.
    #[error("cannot open a window: this process has had one already")]
    SecondWindow,
}
