//! Keeping unsaved work where it outlasts the game, and bringing it back.

use std::path::{Path, PathBuf};

use bb_engine::app::{Context, Go};
use bb_engine::files::Files as _;
use bb_engine::input::Replay;
use bb_engine::prelude::*;
use bb_engine::store::{Store, UserFiles};

use super::opening::Opened;
use super::{IN_BROWSER, fingerprint, mark_clean};
use crate::authoring;
use crate::editor::Editor;
use crate::level::code::Contents;
use crate::store::{Draft, Drafts, Wins};

/// A draft is written this long after the first edit that it lacks.
const DELAY: Ticks = Ticks(20);
/// The bytes that are set aside on the disk, for drafts to have when it is full.
const RESERVE: usize = 256 << 10;

/// How far the store has kept up with an editor.
#[derive(Default)]
pub(super) struct Drafting {
    /// The level's draft in the store.
    pub draft: Option<Draft>,
    /// The revision that was last seen to. Nothing, before the editor has started.
    pub revision: Option<u64>,
    behind_for: Ticks,
    /// The last win that was stored.
    run: Option<Replay>,
}

pub(in crate::editor) fn started(editor: &mut Editor, context: &mut Context) -> Go {
    mark_clean(editor);
    editor.files.drafting.revision = Some(editor.revision());
    if let Some(file) = reserve(context).filter(|file| !UserFiles.exists(file)) {
        // With no room for it there is none to give up, and drafts tell of their own trouble.
        _ = UserFiles.write(&file, &vec![0; RESERVE]);
    }
    sweep(context);
    let file = editor.files.binding.file.as_deref();
    let is_its = |draft: &&Draft| {
        !editor.files.is_given || file.is_some() && draft.file.as_deref().map(Path::new) == file
    };
    let found = context.store.get::<Drafts>().all().find(is_its).map(Opened::of_draft);
    match found {
        Some(Ok(opened)) => {
            opened.load_into(editor);
            editor.say("Your unsaved work is back");
        }
        Some(Err(fault)) => context.notify(format!("A draft cannot be opened: {}", fault.cause)),
        None => {}
    }
    Go::Stay
}

pub(in crate::editor) fn tick(editor: &mut Editor, context: &mut Context) -> Go {
    let revision = editor.revision();
    let drafting = &mut editor.files.drafting;
    if drafting.revision != Some(revision) {
        drafting.behind_for.count_up();
        if drafting.behind_for >= DELAY {
            keep(editor, context);
        }
    } else if drafting.draft.as_ref().is_some_and(is_needless) {
        remove(editor, context);
    }
    Go::Stay
}

/// Whether a draft was only waiting for a browser to store its file, and that has been done.
fn is_needless(draft: &Draft) -> bool {
    draft.file.as_deref().map(Path::new).is_some_and(|file| {
        draft.is_saved
            && !UserFiles.is_pending(file)
            && UserFiles.open(file).ok().map(fingerprint) == draft.seen
    })
}

/// Removes the needless drafts of levels that were left as soon as they were saved.
pub(super) fn sweep(context: &mut Context) {
    let drafts = context.store.get::<Drafts>().all();
    for draft in Vec::from_iter(drafts.filter(|it| is_needless(it)).cloned()) {
        context.store.get_mut::<Drafts>().replace(Some(&draft), None);
    }
}

pub(in crate::editor) fn suspended(editor: &mut Editor, context: &mut Context) {
    keep(editor, context);
}

/// Brings the draft, and the author's win, up to date.
pub(super) fn keep(editor: &mut Editor, context: &mut Context) {
    let revision = editor.revision();
    if editor.files.drafting.revision.is_none_or(|kept| kept == revision) {
        return;
    }
    let (document, level) = (editor.document(), editor.document().level());
    let run = document.run.as_ref().map(|run| run.replay.clone());
    if let Some(win) = (run != editor.files.drafting.run).then(|| document.winning_run()).flatten()
    {
        context.store.get_mut::<Wins>().add(&level, &win.replay);
    }
    let sketch = authoring::bare_sketch(&level);
    let (now, files) = (fingerprint(&sketch), &mut editor.files);
    files.drafting.run = run;
    files.clean.iter_mut().filter(|clean| clean.1 == now).for_each(|clean| clean.0 = revision);
    renew(editor, context, sketch);
}

/// Makes `sketch` the level's draft, unless it is safe in its file or has nothing to lose.
pub(super) fn renew(editor: &mut Editor, context: &mut Context, sketch: String) {
    let (binding, is_saved) = (&editor.files.binding, super::is_saved(editor));
    if is_saved && !binding.file.as_deref().is_some_and(|file| UserFiles.is_pending(file)) {
        return remove(editor, context);
    }
    let draft = Contents { sketch, run: None }.encode().map(|code| Draft {
        name: editor.document().about.name.clone(),
        file: binding.file.as_deref().and_then(Path::to_str).map(Into::into),
        seen: binding.seen,
        obstacle: binding.obstacle.clone(),
        shift: editor.document().shift.into(),
        is_saved,
        code,
    });
    let draft = draft.inspect_err(|why| context.notify(format!("No draft can be kept: {why}")));
    put(editor, context, draft.ok().or(editor.files.drafting.draft.clone()));
}

/// Has the level go without a draft until it is edited again.
pub(super) fn remove(editor: &mut Editor, context: &mut Context) {
    put(editor, context, None);
}

fn put(editor: &mut Editor, context: &mut Context, draft: Option<Draft>) {
    let revision = editor.revision();
    let drafting = &mut editor.files.drafting;
    context.store.get_mut::<Drafts>().replace(drafting.draft.as_ref(), draft.as_ref());
    (drafting.draft, drafting.revision, drafting.behind_for) = (draft, Some(revision), Ticks::ZERO);
    context.store.save();
    let mut troubles = context.store.take_notices();
    if !troubles.is_empty() && reserve(context).is_some_and(|file| UserFiles.remove(&file).is_ok())
    {
        context.store.save();
        let on_disk = Store::open(context.store.folders().cloned());
        if on_disk.get::<Drafts>() == context.store.get::<Drafts>() {
            troubles =
                vec!["The disk is full. Your draft is safe, in room that was set aside.".into()];
        }
    }
    troubles.into_iter().for_each(|trouble| context.notify(trouble));
}

fn reserve(context: &Context) -> Option<PathBuf> {
    context.store.folders().filter(|_| !IN_BROWSER).map(|it| it.data.join("drafts.reserve"))
}
