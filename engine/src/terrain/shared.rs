//! A part of the tree that clones share, with its digest.

use std::ops::Deref;
use std::sync::{Arc, OnceLock};

/// Copied when it is changed. The digest is worked out when it is asked for, so that digging does
/// not pay for it, and is then kept for every clone.
#[derive(Clone)]
pub(super) struct Shared<T>(Arc<(T, OnceLock<u64>)>);

impl<T: Clone> Shared<T> {
    pub(crate) fn new(content: T) -> Self {
        Self(Arc::new((content, OnceLock::new())))
    }

    #[inline]
    pub(crate) fn has_other_owners(&self) -> bool {
        Arc::strong_count(&self.0) > 1
    }

    #[inline]
    pub(crate) fn edit(&mut self) -> &mut T {
        let (content, digest) = Arc::make_mut(&mut self.0);
        digest.take();
        content
    }

    pub(crate) fn digest(&self, of: impl FnOnce(&T) -> u64) -> u64 {
        *self.0.1.get_or_init(|| of(self))
    }
}

impl<T> Deref for Shared<T> {
    type Target = T;

    #[inline]
    fn deref(&self) -> &T {
        &self.0.0
    }
}

impl<T: PartialEq> PartialEq for Shared<T> {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0) || **self == **other
    }
}

impl<T: Eq> Eq for Shared<T> {}
