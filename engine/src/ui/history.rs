//! Undo and redo.

/// The changes that lead back to earlier states of a document, and on again to later ones.
///
/// A change is whatever takes the document from one state to another: a whole copy, or only what differs.
///
/// ```
/// use bb_engine::ui::History;
///
/// let (mut text, mut history) = ("cat", History::default());
/// history.push(std::mem::replace(&mut text, "cart"));
/// assert!(history.undo(|earlier| std::mem::replace(&mut text, earlier)));
/// assert_eq!(text, "cat");
/// assert!(history.redo(|later| std::mem::replace(&mut text, later)));
/// assert_eq!((text, history.can_redo()), ("cart", false));
/// ```
#[derive(Clone, Debug)]
pub struct History<C> {
    back: Vec<C>,
    on: Vec<C>,
}

impl<C> Default for History<C> {
    fn default() -> Self {
        Self { back: Vec::new(), on: Vec::new() }
    }
}

impl<C> History<C> {
    /// Takes in an edit, as the change that would undo it. What had been undone is forgotten.
    pub fn push(&mut self, undoing: C) {
        self.back.push(undoing);
        self.on.clear();
    }

    /// Goes a step back, and returns whether there was one. `apply` makes a change, and returns its inverse.
    pub fn undo(&mut self, apply: impl FnOnce(C) -> C) -> bool {
        self.back.pop().map(|change| self.on.push(apply(change))).is_some()
    }

    /// As [`Self::undo`], the other way.
    pub fn redo(&mut self, apply: impl FnOnce(C) -> C) -> bool {
        self.on.pop().map(|change| self.back.push(apply(change))).is_some()
    }

    /// Whether there is a step to go back by.
    pub fn can_undo(&self) -> bool {
        !self.back.is_empty()
    }

    /// Whether one has been undone since the last edit.
    pub fn can_redo(&self) -> bool {
        !self.on.is_empty()
    }
}
