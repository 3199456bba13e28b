//! What an app does for a game that is shared with another machine, and so cannot wait.

use super::{App, Go, Menu};
use crate::draw::Align;
use crate::geom::{Rect, ivec2};
use crate::netplay::{Status, Trouble};
use crate::ui::{BASELINE, DEPTH, ROW};

const WAITING: &str = "Waiting for the other player...";

impl App {
    /// The place of the game that has a connection, under whatever scenes, and how that stands.
    pub(super) fn connection(&mut self) -> Option<(usize, Status)> {
        let entries = self.stack.top().map(|top| &mut self.stack.entries[..=top])?;
        let mut places = entries.iter_mut().enumerate();
        places.find_map(|(at, entry)| Some((at, entry.scene.gameplay()?.connection()?)))
    }

    /// Takes the player out of a game whose session has ended, and says why.
    pub(super) fn tell_of_trouble(&mut self) {
        let Some((at, Status::Ended(trouble))) = self.connection() else { return };
        let Some(game) = self.stack.entries[at].scene.gameplay() else { return };
        if self.context.curtain.is_closing() {
            return;
        }
        let go = game.disconnected(&mut self.context);
        self.stack.follow(at, go, &mut self.context);
        if let Some((at, Status::Ended(_))) = self.connection() {
            self.stack.follow(at, Go::Back, &mut self.context);
        }
        let heading = if let Trouble::Desync(_) = trouble { "Out of sync" } else { "Disconnected" };
        let card = Menu::new(heading).text(trouble.to_string()).row("OK", |_| Go::Back);
        match self.stack.top() {
            Some(top) => self.stack.follow(top, Go::open(card), &mut self.context),
            None => self.context.fail(trouble.to_string()),
        }
    }

    pub(super) fn draw_connection(&mut self) {
        if let Some((_, Status::Waiting | Status::Connecting)) = self.connection() {
            let (view, theme) = (self.list.size(), self.context.theme);
            let (mut pen, top) = (self.list.screen(DEPTH), view.y / 6);
            pen.rect(Rect::new(0, top, view.x, ROW), theme.ink.faded(0.85));
            let style = theme.style(theme.accent).aligned(Align::Centre);
            pen.text(WAITING, ivec2(view.x / 2, top + BASELINE), style);
        }
    }
}
