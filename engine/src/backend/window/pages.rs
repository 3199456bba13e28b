//! The atlas pages as textures, kept in step with what each frame draws.

use image::{GenericImageView, RgbaImage};
use macroquad::miniquad::{
    FilterMode, RenderingBackend, TextureAccess, TextureId, TextureParams, TextureSource,
};

use crate::geom::Rect;
use crate::sheets::{Bitmaps, PAGE_SIDE, Patch};

struct Page {
    texture: TextureId,
    /// Each area that has been uploaded and not written over, with the version of its bitmap.
    held: Vec<(Rect, u64)>,
}

#[derive(Default)]
pub(super) struct Pages(Vec<Page>);

impl Pages {
    /// Uploads what this frame draws and the GPU lacks, and frees the pages that have emptied.
    pub(crate) fn update(&mut self, context: &mut dyn RenderingBackend, bitmaps: &Bitmaps) {
        // A page is freed by shrinking it. miniquad goes on thinking that a deleted texture is bound,
        // and then fails to bind the next one to get its name.
        let mut in_use = bitmaps.pages().peekable();
        for (number, page) in self.0.iter_mut().enumerate() {
            if in_use.next_if_eq(&number).is_none() && !page.held.is_empty() {
                context.texture_resize(page.texture, 1, 1, None);
                page.held.clear();
            }
        }
        for (patch, pixels, version) in bitmaps.all_drawn() {
            self.page(context, patch.page).hold(context, patch, pixels, version);
        }
    }

    pub(crate) fn texture(&mut self, context: &mut dyn RenderingBackend, number: u16) -> TextureId {
        self.page(context, number).texture
    }

    fn page(&mut self, context: &mut dyn RenderingBackend, number: u16) -> &mut Page {
        while self.0.len() <= usize::from(number) {
            let (min_filter, mag_filter) = (FilterMode::Nearest, FilterMode::Nearest);
            let params =
                TextureParams { width: 1, height: 1, min_filter, mag_filter, ..Default::default() };
            let texture = context.new_texture(TextureAccess::Static, TextureSource::Empty, params);
            self.0.push(Page { texture, held: Vec::new() });
        }
        &mut self.0[usize::from(number)]
    }
}

impl Page {
    fn hold(
        &mut self,
        context: &mut dyn RenderingBackend,
        patch: Patch,
        pixels: &RgbaImage,
        version: u64,
    ) {
        let area = patch.source.moved(patch.at - patch.source.min());
        if self.held.contains(&(area, version)) {
            return;
        }
        if self.held.is_empty() {
            context.texture_resize(self.texture, PAGE_SIDE as u32, PAGE_SIDE as u32, None);
        }
        self.held.retain(|held| !held.0.overlaps(area));
        self.held.push((area, version));

        let Rect { x, y, w, h } = patch.source;
        let mut upload =
            |bytes: &[u8]| context.texture_update_part(self.texture, area.x, area.y, w, h, bytes);
        let [x, y, w, h] = [x, y, w, h].map(|n| n as u32);
        if pixels.dimensions() == (w, h) {
            upload(pixels);
        } else {
            upload(&pixels.view(x, y, w, h).to_image());
        }
    }
}
