//! Where bitmaps lie on the pages that the GPU draws from. The pixels stay with their bitmaps.

use etagere::{AllocId, AtlasAllocator, size2};

use crate::geom::{IVec2, ivec2};

/// Pixels along a page's side. Every GPU takes a texture this large, and larger images are cut up.
pub(crate) const PAGE_SIDE: i32 = 1024;

/// Room on a page.
#[derive(Clone, Copy, Debug)]
pub(super) struct Place {
    pub page: u16,
    pub at: IVec2,
    id: AllocId,
}

#[derive(Default)]
pub(super) struct Atlas {
    /// A page that empties leaves a hole, so that the others keep their numbers.
    pages: Vec<Option<AtlasAllocator>>,
}

impl Atlas {
    /// Finds room for something with an area that is no larger than a page.
    pub(crate) fn add(&mut self, size: IVec2) -> Place {
        let place_on = |number: usize, page: &mut AtlasAllocator| {
            let room = page.allocate(size2(size.x, size.y))?;
            let at = ivec2(room.rectangle.min.x, room.rectangle.min.y);
            Some(Place { page: number as u16, at, id: room.id })
        };
        let mut open = self.pages.iter_mut().enumerate();
        open.find_map(|(number, page)| place_on(number, page.as_mut()?)).unwrap_or_else(|| {
            let number = self.pages.iter().position(Option::is_none).unwrap_or(self.pages.len());
            self.pages.resize_with(self.pages.len().max(number + 1), || None);
            let page = self.pages[number].insert(AtlasAllocator::new(size2(PAGE_SIDE, PAGE_SIDE)));
            place_on(number, page).expect("an empty page has room for a page")
        })
    }

    pub(crate) fn remove(&mut self, place: Place) {
        self.pages[usize::from(place.page)].take_if(|page| {
            page.deallocate(place.id);
            page.is_empty()
        });
    }

    /// The numbers of the pages that hold something.
    pub(crate) fn pages(&self) -> impl Iterator<Item = usize> {
        self.pages.iter().enumerate().filter_map(|(number, page)| page.as_ref().map(|_| number))
    }
}
