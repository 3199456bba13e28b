//! What is on the stack of an app, and how it sends the player elsewhere.

use std::any::{Any, TypeId};
use std::sync::Arc;

use super::{Context, Failure, Menu};
use crate::draw::DrawList;
use crate::files::{Dropped, Files};
use crate::input::{DeviceEvent, TickInput};
use crate::time::Ticks;
use crate::ui::Ui;

/// A screen, a menu over one, or a game being played. Every method is optional.
///
/// Any `FnMut(&mut Ui, &mut Context) -> Go` is a scene with only widgets: see [`Go::ui`].
#[expect(unused_variables, reason = "the names document the methods")]
pub trait Scene: Any {
    /// Its [widgets](crate::ui), while it is on top. This runs several times in a frame, so it must
    /// change nothing but in answer to a widget.
    fn ui(&mut self, ui: &mut Ui<'_>, context: &mut Context) -> Go {
        Go::Stay
    }

    /// Whether it covers all that is under it. Otherwise it is drawn over the scene below.
    fn fills_view(&self) -> bool {
        false
    }

    /// Draws all but its widgets. One that fills the view [begins](DrawList::begin) the list.
    fn draw(&mut self, list: &mut DrawList, context: &Context) {}

    /// A list with sheets of its own, which one that fills the view has drawn in place of the app's.
    /// All that is over the scene is then drawn on that.
    fn own_list(&mut self) -> Option<&mut DrawList> {
        None
    }

    /// Whether the scenes under it wait.
    fn pauses(&self) -> bool {
        true
    }

    /// Sixty times a second, unless it waits.
    fn tick(&mut self, context: &mut Context) -> Go {
        Go::Stay
    }

    /// In place of [`Self::tick`], while it waits in sight.
    fn idle(&mut self, context: &mut Context) {}

    /// Once a frame while it is on top, for a share of a long job.
    fn work(&mut self, context: &mut Context) -> Go {
        Go::Stay
    }

    /// Sees each event first while it is on top, and keeps it from all else by answering.
    fn event(&mut self, event: DeviceEvent, context: &mut Context) -> Option<Go> {
        None
    }

    /// Files have been dropped on the window. Each scene is asked, from the top down, until one answers.
    fn dropped(&mut self, dropped: &[Dropped], context: &mut Context) -> Option<Go> {
        None
    }

    /// What is heard with it.
    fn music(&self) -> Music<'_> {
        Music::Unchanged
    }

    /// Files whose `sounds/` and `music/` take the place of the app's, for it and all that is over it.
    fn own_sounds(&self) -> Option<Arc<dyn Files>> {
        None
    }

    /// Itself, if it is a game that the players' input is for.
    fn gameplay(&mut self) -> Option<&mut dyn Gameplay> {
        None
    }

    /// It is the first scene, and the app has just started. It may open another over itself at once.
    fn started(&mut self, context: &mut Context) -> Go {
        Go::Stay
    }

    /// It has come to the top, for the first time or again.
    fn shown(&mut self, context: &mut Context) {}

    /// The game may end with no warning after this, so it is the time to store a
    /// [`Bookmark`](super::Bookmark): at a pause, when the window is left, every half minute, and
    /// before [`Self::closed`].
    fn suspended(&mut self, context: &mut Context) {}

    /// It is being taken off the stack, or the app is closing.
    fn closed(&mut self, context: &mut Context) {}

    /// A file that is [watched](super::HotReload) has been saved. A fault is shown until the next save.
    fn reload(&mut self, context: &mut Context) -> Result<(), Failure> {
        Ok(())
    }
}

impl<F: FnMut(&mut Ui<'_>, &mut Context) -> Go + 'static> Scene for F {
    fn ui(&mut self, ui: &mut Ui<'_>, context: &mut Context) -> Go {
        self(ui, context)
    }
}

/// A scene that is played. The app gives it each tick's input, pauses it, rewinds it, smooths its
/// motion, shows touch controls over it, and inspects it.
#[expect(unused_variables, reason = "the names document the methods")]
pub trait Gameplay {
    /// Runs one tick, usually by [`Timeline::step`](crate::Timeline::step).
    fn step(&mut self, input: TickInput, context: &mut Context) -> Go;

    /// Goes a tick back while the [rewind button](super::App::rewind) is held, and returns how much of
    /// the past is left. With `None`, it cannot be rewound now and is stepped as usual.
    fn step_back(&mut self) -> Option<Ticks> {
        None
    }

    /// Asked before each tick. True spends the tick holding the picture still, and presses wait.
    fn hit_stop(&mut self) -> bool {
        false
    }

    /// The share of the usual ticks that are run in a second.
    fn speed(&self, context: &Context) -> f64 {
        1.0
    }

    /// What to open for a pause.
    fn pause(&mut self, cause: PauseCause, context: &mut Context) -> Go {
        Go::open(Menu::pause().options().quit())
    }

    /// Draws over a frame while F1 is on, as by [`inspect`](super::inspect), and returns lines for the
    /// inspector to show.
    fn inspect(&mut self, list: &mut DrawList) -> String {
        String::new()
    }

    /// F2 or F3 has been pressed, which hold it and run it a tick at a time.
    fn held(&mut self) {}

    /// The [status](crate::netplay::Session::status) of its session, if it is played over a network.
    ///
    /// It is then stepped under any menu, with the player's hands off, and is never held or rewound.
    /// The app shows when it waits for the other player, and why it has ended.
    #[cfg(feature = "netplay")]
    fn connection(&self) -> Option<crate::netplay::Status> {
        None
    }

    /// Its session has ended. It is closed after this, unless it no longer has a [`Self::connection`].
    #[cfg(feature = "netplay")]
    fn disconnected(&mut self, context: &mut Context) -> Go {
        Go::Stay
    }
}

/// Why a game is to pause.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PauseCause {
    /// Escape, Start, or P if the game has no use for it.
    Pressed,
    /// The window or the page has been left.
    FocusLost,
    /// A pad has been unplugged.
    PadUnplugged,
}

/// What a scene wants heard.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Music<'a> {
    /// What the scene below wants.
    Unchanged,
    /// That, but softly while this scene is on top.
    Muffled,
    /// The tune of this name, from `music/`.
    Tune(&'a str),
    /// Nothing.
    Silence,
}

type Deferred = Box<dyn FnOnce(&mut Context) -> Go>;
type Visit = Box<dyn FnOnce(&mut dyn Any, &mut Context) -> Go>;

/// Where a scene sends the player. Each is from the scene that gives it, and closes any above that.
#[must_use]
pub enum Go {
    /// Nowhere.
    Stay,
    /// To the scene below. With none, the app ends.
    Back,
    /// To this scene, from under others.
    Uncover,
    /// Out of the app.
    Quit,
    /// See [`Go::open`].
    Open(Box<dyn Scene>),
    /// See [`Go::replace`].
    Replace(Box<dyn Scene>),
    /// See [`Go::back_to`].
    BackTo(TypeId, Visit),
    /// See [`Go::later`].
    Later(Deferred),
    /// See [`Go::with_transition`].
    Transition(Box<Go>),
}

impl Go {
    /// To a scene over this one.
    pub fn open(scene: impl Scene) -> Self {
        Self::Open(Box::new(scene))
    }

    /// To a scene over this one that is only these widgets.
    pub fn ui(widgets: impl FnMut(&mut Ui<'_>, &mut Context) -> Go + 'static) -> Self {
        Self::open(widgets)
    }

    /// To a scene in place of this one.
    pub fn replace(scene: impl Scene) -> Self {
        Self::Replace(Box::new(scene))
    }

    /// To the nearest scene of a type, this one included, which `then` may change and send the player
    /// on from. With no such scene it is [`Go::Back`].
    pub fn back_to<S: Scene>(then: impl FnOnce(&mut S, &mut Context) -> Go + 'static) -> Self {
        let visit = |scene: &mut dyn Any, context: &mut Context| {
            then(scene.downcast_mut().expect("it was found by its type"), context)
        };
        Self::BackTo(TypeId::of::<S>(), Box::new(visit))
    }

    /// Wherever `decide` says when the time comes: behind a transition, that is once the view is covered.
    pub fn later(decide: impl FnOnce(&mut Context) -> Go + 'static) -> Self {
        Self::Later(Box::new(decide))
    }

    /// The same, behind the app's [transition](super::Transition).
    pub fn with_transition(self) -> Self {
        Self::Transition(Box::new(self))
    }
}
