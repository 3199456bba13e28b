//! The loop of an open window.

use macroquad::input;
use macroquad::miniquad::{RenderingBackend, window};

use super::frame::Asked;
use super::gpu::Gpu;
use super::inbox::Inbox;
use super::{App, Config, Frame, Host, WindowError};
use crate::geom::IVec2;

pub(super) async fn run(
    config: Config,
    mut host: Host,
    mut app: Box<dyn App>,
) -> Result<Box<dyn App>, WindowError> {
    input::prevent_quit();
    let mut context = Context(None);
    let mut gpu = context.with(Gpu::new)?;
    let mut inbox = Inbox::new(host.fit(config.view.max(IVec2::ONE)));
    let (mut asked, mut seconds) = (Asked::at_first(&config), 0.0);
    loop {
        if host.has_new_context() {
            context = Context(Some(window::new_rendering_backend()));
            gpu = context.with(Gpu::new)?;
        }
        host.poll(&mut inbox);
        let closing = input::is_quit_requested();
        let last = context.with(|context| {
            let (events, asked, host) = (&inbox.events[..], &mut asked, &mut host);
            let dropped = &std::mem::take(&mut inbox.dropped);
            let mut frame =
                Frame { seconds, events, dropped, closing, asked, host, gpu: &mut gpu, context };
            app.frame(&mut frame);
            inbox.fit = frame.host.fit(frame.gpu.canvas.size());
            frame.gpu.canvas.present(frame.context, inbox.fit);
            frame.closing
        });
        if last {
            return Ok(app);
        }
        inbox.events.clear();
        macroquad::window::next_frame().await;
        seconds = host.wait();
    }
}

/// macroquad's own, until the GPU's context is lost. macroquad cannot start again, but all that it
/// does with its own is to clear the window.
struct Context(Option<Box<dyn RenderingBackend>>);

impl Context {
    fn with<T>(&mut self, work: impl FnOnce(&mut dyn RenderingBackend) -> T) -> T {
        if let Some(own) = &mut self.0 {
            let done = work(&mut **own);
            own.commit_frame();
            return done;
        }
        // SAFETY: this runs inside macroquad's frame, on its thread, and is never nested. The reference
        // cannot outlive `work`, so it is gone before macroquad uses the context again.
        #[expect(unsafe_code, reason = "macroquad has no safe way to its context")]
        let internals = unsafe { macroquad::window::get_internal_gl() };
        work(internals.quad_context)
    }
}
