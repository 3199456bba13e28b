//! The scenes, from the first to the one on top.

use std::any::Any;

use super::{Context, Go, Scene};
use crate::ui::UiState;

pub(super) struct Entry {
    pub scene: Box<dyn Scene>,
    pub ui: UiState,
}

impl Entry {
    pub(crate) fn close(&mut self, context: &mut Context) {
        self.scene.suspended(context);
        self.scene.closed(context);
    }
}

pub(super) struct Stack {
    pub entries: Vec<Entry>,
    pub has_ended: bool,
    /// Whether a scene has come to the top since this was last reset.
    pub has_changed: bool,
}

impl Stack {
    pub(crate) fn new(first: Box<dyn Scene>) -> Self {
        let entries = vec![Entry { scene: first, ui: UiState::default() }];
        Self { entries, has_ended: false, has_changed: false }
    }

    pub(crate) fn scenes(&self) -> impl DoubleEndedIterator<Item = &dyn Scene> {
        self.entries.iter().map(|entry| &*entry.scene)
    }

    pub(crate) fn find_mut<S: Scene>(&mut self) -> Option<&mut S> {
        self.entries.iter_mut().rev().find_map(|it| (&mut *it.scene as &mut dyn Any).downcast_mut())
    }

    /// The place of the scene on top, unless the app has ended.
    pub(crate) fn top(&self) -> Option<usize> {
        self.entries.len().checked_sub(1).filter(|_| !self.has_ended)
    }

    /// The place of the lowest scene that is in sight.
    pub(crate) fn first_in_sight(&self) -> usize {
        self.entries.iter().rposition(|entry| entry.scene.fills_view()).unwrap_or(0)
    }

    /// The place of the lowest scene that does not wait.
    pub(crate) fn first_running(&self) -> usize {
        self.entries.iter().rposition(|entry| entry.scene.pauses()).unwrap_or(0)
    }

    /// The place of the highest game among the scenes from `first` up.
    pub(crate) fn game_from(&mut self, first: usize) -> Option<usize> {
        (first..=self.top()?).rfind(|&at| self.entries[at].scene.gameplay().is_some())
    }

    /// Goes where the scene at `from` says.
    pub(crate) fn follow(&mut self, from: usize, go: Go, context: &mut Context) {
        let (kept, new) = match go {
            Go::Stay => return,
            Go::Uncover if from + 1 == self.entries.len() => return,
            Go::Uncover => (from + 1, None),
            Go::Open(scene) => (from + 1, Some(scene)),
            Go::Replace(scene) => (from, Some(scene)),
            Go::Back if from > 0 => (from, None),
            Go::Back | Go::Quit => return self.has_ended = true,
            Go::Later(decide) => {
                let go = decide(context);
                return self.follow(from, go, context);
            }
            Go::Transition(go) => {
                context.play_if_present(context.theme.sounds.transition);
                return context.curtain.close(from, *go);
            }
            Go::BackTo(wanted, visit) => {
                let is_wanted = |entry: &Entry| (&*entry.scene as &dyn Any).type_id() == wanted;
                let Some(at) = self.entries[..=from].iter().rposition(is_wanted) else {
                    return self.follow(from, Go::Back, context);
                };
                self.follow(at, Go::Uncover, context);
                let go = visit(&mut *self.entries[at].scene, context);
                return self.follow(at, go, context);
            }
        };
        self.close_from(kept, context);
        self.entries.extend(new.map(|scene| Entry { scene, ui: UiState::default() }));
        self.show_top(context);
    }

    pub(crate) fn show_top(&mut self, context: &mut Context) {
        let Some(entry) = self.entries.last_mut() else { return };
        self.has_changed = true;
        context.players.forget_presses();
        context.handed_on.take().into_iter().for_each(|press| context.players.handle(press));
        entry.ui.age = Default::default();
        entry.scene.shown(context);
    }

    fn close_from(&mut self, first: usize, context: &mut Context) {
        self.entries.split_off(first).iter_mut().rev().for_each(|entry| entry.close(context));
    }
}
