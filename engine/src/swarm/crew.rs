//! Sharing a swarm's tick among threads, with the feature `parallel`.

/// A thread costs more than it saves on fewer members than this.
#[cfg(feature = "parallel")]
const MEMBERS_A_THREAD: usize = 1 << 14;

/// The threads that help the one that steps a swarm.
pub(super) struct Crew {
    #[cfg(feature = "parallel")]
    helpers: usize,
}

#[cfg(not(feature = "parallel"))]
impl Crew {
    pub(crate) fn rouse(_members: usize) -> Self {
        Self {}
    }

    pub(crate) fn share<T, R>(
        self,
        work: impl Iterator<Item = T>,
        room: impl Fn() -> R,
        run: impl Fn(&mut R, T),
    ) {
        work_through(work, room(), run);
    }
}

#[cfg(feature = "parallel")]
impl Crew {
    /// A thread takes about as long to wake as the broad phase does to set up, so this comes first.
    pub(crate) fn rouse(members: usize) -> Self {
        let helpers = match members / MEMBERS_A_THREAD {
            0..4 => 0,
            most => most.min(rayon::current_num_threads()) - 1,
        };
        (0..helpers).for_each(|_| rayon::spawn(|| {}));
        Self { helpers }
    }

    /// This thread works from the front and its helpers from the back. So it need not wait for them
    /// to start, and of two threads each finds the same members in its cache on the next tick.
    ///
    /// Each thread makes its own `room` to work in.
    pub(crate) fn share<T, R>(
        self,
        work: impl DoubleEndedIterator<Item = T> + Send,
        room: impl Fn() -> R + Sync,
        run: impl Fn(&mut R, T) + Sync,
    ) {
        if self.helpers == 0 {
            return work_through(work, room(), run);
        }
        let work = std::sync::Mutex::new(work);
        let help =
            || work_through(std::iter::from_fn(|| work.lock().ok()?.next_back()), room(), &run);
        rayon::in_place_scope(|scope| {
            (0..self.helpers).for_each(|_| scope.spawn(|_| help()));
            work_through(std::iter::from_fn(|| work.lock().ok()?.next()), room(), &run);
        });
    }
}

fn work_through<T, R>(work: impl Iterator<Item = T>, mut room: R, run: impl Fn(&mut R, T)) {
    work.for_each(|piece| run(&mut room, piece));
}
