//! The editor's files: opening, saving, drafts, packs and codes.

mod drafts;
mod enter_code;
mod open_list;
mod opening;
mod packs;
mod save_as;
mod saving;
mod share_card;

use std::path::PathBuf;
use std::rc::Rc;

use bb_engine::app::{Context, Go, Menu};
use bb_engine::files::Dropped;
use bb_engine::hash;

use self::drafts::Drafting;
pub(super) use self::drafts::{started, suspended, tick};
pub use self::enter_code::EnterCode;
pub use self::open_list::OpenList;
use self::opening::Opened;
pub use self::opening::open_path;
pub(crate) use self::opening::{open_copy, open_listed};
pub use self::packs::PackOrder;
pub use self::save_as::SaveAs;
pub use self::share_card::ShareCard;
use super::{Document, Editor};
use crate::authoring;
use crate::store::MyLevels;
use crate::view::lettering::sentence;

const IN_BROWSER: bool = cfg!(target_family = "wasm");
/// The width of a card.
const WIDTH: i32 = 280;

pub(super) type Action = fn(&mut Editor, &mut Context) -> Go;
/// What the author was about to do when he was asked a question.
type Then = Rc<dyn Fn(&mut Editor, &mut Context) -> Go>;

/// The rows of the editor's menu that are about files.
pub(super) const MENU: &[(&str, Action)] = &[
    ("New", |editor, context| switch(editor, context, Opened::of(Document::new()))),
    ("Open", open),
    ("Save", save),
    ("Save as", |editor, context| save_as::open(editor, context, None, stay())),
    ("Share", share),
    ("Packs", |_, context| packs::choose(context)),
];

/// Where the level in an editor is saved, and how much of it is.
#[derive(Default)]
pub struct Files {
    binding: Binding,
    /// Whether the editor was given its level, and so is not to open on the latest draft.
    is_given: bool,
    /// The revision that has nothing to save, and the [`fingerprint`] of its level.
    clean: Option<(u64, i64)>,
    drafting: Drafting,
}

/// The file that a level came from.
#[derive(Clone, Default)]
struct Binding {
    file: Option<PathBuf>,
    /// The hash of what it held when it was last read or written.
    seen: Option<i64>,
    /// Why it is not to be written over, as a sentence.
    obstacle: Option<String>,
}

/// It is signed, as the numbers are in the TOML of a draft.
fn fingerprint(bytes: impl AsRef<[u8]>) -> i64 {
    hash::of(&bytes.as_ref()).0.cast_signed()
}

/// Notes that the level as it is now has nothing to save.
fn mark_clean(editor: &mut Editor) {
    let sketch = authoring::bare_sketch(&editor.document().level());
    editor.files.clean = Some((editor.revision(), fingerprint(sketch)));
}

pub(super) fn is_saved(editor: &Editor) -> bool {
    editor.files.clean.is_some_and(|(revision, _)| revision == editor.revision())
}

pub(super) fn save(editor: &mut Editor, context: &mut Context) -> Go {
    saving::save(editor, context, stay())
}

pub(super) fn open(editor: &mut Editor, context: &mut Context) -> Go {
    drafts::keep(editor, context);
    drafts::sweep(context);
    Go::open(OpenList::new(editor.files.drafting.draft.as_ref(), context))
}

pub(super) fn share(editor: &mut Editor, context: &mut Context) -> Go {
    drafts::keep(editor, context);
    ShareCard::new(editor, context)
        .map_or_else(|why| refusal("Cannot share yet", &why.cause), Go::open)
}

/// Adds what has been dropped to the player's levels, and goes on with the first of it.
pub(super) fn dropped(dropped: &[Dropped], context: &Context) -> Go {
    let added = MyLevels::of(&context.store).map(|my| my.add_all(dropped)).unwrap_or_default();
    match added.into_iter().next().map(|path| Opened::of_path(&path?, None)) {
        Some(Ok(opened)) => back(|editor, context| switch(editor, context, opened)),
        Some(Err(fault)) => refusal("Cannot open it", &fault.cause),
        None => Go::Stay,
    }
}

pub(super) fn leave(editor: &mut Editor, context: &mut Context) -> Go {
    settle(editor, context, Rc::new(|_, _| Go::Back.with_transition()))
}

fn stay() -> Then {
    Rc::new(|_, _| Go::Stay)
}

/// From a card to the editor under it, where `then` goes on.
fn back(then: impl FnOnce(&mut Editor, &mut Context) -> Go + 'static) -> Go {
    Go::back_to(then)
}

fn refusal(heading: &str, cause: &str) -> Go {
    Go::open(Menu::new(heading).text(sentence(cause)).row("Back", |_| Go::Back))
}

/// Puts another level in the editor, once the one that is there has been seen to.
fn switch(editor: &mut Editor, context: &mut Context, opened: Opened) -> Go {
    let load = move |editor: &mut Editor, _: &mut Context| {
        opened.clone().load_into(editor);
        Go::Stay
    };
    settle(editor, context, Rc::new(load))
}

/// Asks what is to become of unsaved changes, if there are any, and goes on.
fn settle(editor: &mut Editor, context: &mut Context, then: Then) -> Go {
    drafts::keep(editor, context);
    if is_saved(editor) {
        return then(editor, context);
    }
    let row = |first: fn(&mut Editor, &mut Context, Then) -> Go| {
        let then = then.clone();
        move |_: &mut Context| {
            let then = then.clone();
            back(move |editor, context| first(editor, context, then))
        }
    };
    let menu = Menu::new("Not saved")
        .text("This level has changes that are not saved.")
        .row("Save", row(saving::save))
        .row("Keep as a draft", row(|editor, context, then| then(editor, context)))
        .row(
            "Discard changes",
            row(|editor, context, then| {
                drafts::remove(editor, context);
                then(editor, context)
            }),
        );
    Go::open(menu)
}
