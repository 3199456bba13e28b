//! Long work that must not hold up a frame.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

/// Tells work in the [`Background`] that no one waits for it any more.
#[derive(Clone, Debug, Default)]
pub struct Cancelled(Arc<AtomicBool>);

impl Cancelled {
    /// Whether that is so.
    pub fn get(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}

/// Work that runs on a thread of its own or, in a browser, for a slice of each frame. Dropping it ends it.
///
/// The work is an iterator. Each item is one short step, and holds a result if that step has one.
///
/// ```
/// use bb_engine::backend::Background;
///
/// let mut squares = Background::start(|_| (1..=100).map(|n| (n % 50 == 0).then_some(n * n)));
/// let mut found = Vec::new();
/// while !squares.is_done() {
///     found.extend(squares.poll(0.005));
/// }
/// assert_eq!(found, [2500, 10_000]);
/// ```
pub struct Background<T> {
    #[cfg(not(target_family = "wasm"))]
    results: std::sync::mpsc::Receiver<T>,
    #[cfg(target_family = "wasm")]
    steps: Box<dyn Iterator<Item = Option<T>>>,
    cancelled: Cancelled,
    is_done: bool,
}

impl<T: Send + 'static> Background<T> {
    /// Starts the steps that `work` gives. One that may be long should look at [`Cancelled`] as it goes.
    pub fn start<I: Iterator<Item = Option<T>> + 'static>(
        work: impl FnOnce(Cancelled) -> I + Send + 'static,
    ) -> Self {
        let cancelled = Cancelled::default();
        let own = cancelled.clone();
        cfg_select! {
            target_family = "wasm" => {
                Self { steps: Box::new(work(own)), cancelled, is_done: false }
            }
            _ => {
                let (sender, results) = std::sync::mpsc::channel();
                std::thread::spawn(move || {
                    let steps = work(own.clone()).take_while(|_| !own.get());
                    steps.flatten().try_for_each(|result| sender.send(result)).is_ok()
                });
                Self { results, cancelled, is_done: false }
            }
        }
    }

    /// The results since the last call. In a browser it first works for about so many `seconds`.
    pub fn poll(&mut self, seconds: f64) -> Vec<T> {
        let (start, mut results) = (super::Stopwatch::start(), Vec::new());
        while !self.is_done {
            cfg_select! {
                target_family = "wasm" => match self.steps.next() {
                    Some(result) => results.extend(result),
                    None => self.is_done = true,
                },
                _ => match self.results.try_recv() {
                    Ok(result) => results.push(result),
                    Err(std::sync::mpsc::TryRecvError::Empty) => break,
                    Err(std::sync::mpsc::TryRecvError::Disconnected) => self.is_done = true,
                },
            }
            if start.seconds() >= seconds {
                break;
            }
        }
        results
    }

    /// Whether [`Self::poll`] has given the last result.
    pub fn is_done(&self) -> bool {
        self.is_done
    }
}

impl<T> Drop for Background<T> {
    fn drop(&mut self) {
        self.cancelled.0.store(true, Ordering::Relaxed);
    }
}
