//! The texture that a frame is drawn on at the view's size, and its way to the window.

use image::RgbaImage;
use macroquad::miniquad::{
    BufferId, BufferLayout, BufferSource, BufferType, BufferUsage, FilterMode, MipmapFilterMode,
    PassAction, Pipeline, PipelineParams, RenderPass, RenderingBackend, ShaderError, ShaderMeta,
    ShaderSource, TextureId, TextureParams, UniformBlockLayout, VertexAttribute, VertexFormat,
};

use super::fit::Fit;
use crate::draw::Colour;
use crate::geom::{IVec2, Rect};

const VERTEX: &str = "#version 100
attribute vec2 corner;
varying highp vec2 place;
void main() {
    place = corner;
    gl_Position = vec4(corner.x * 2.0 - 1.0, 1.0 - corner.y * 2.0, 0.0, 1.0);
}";

const FRAGMENT: &str = "#version 100
uniform sampler2D canvas;
varying highp vec2 place;
void main() {
    gl_FragColor = vec4(texture2D(canvas, place).rgb, 1.0);
}";

/// The unit square as two triangles.
#[derive(Clone, Copy)]
pub(super) struct Square {
    pub corners: BufferId,
    pub indices: BufferId,
}

impl Square {
    pub(crate) const INDICES: i32 = 6;

    pub(crate) fn new(context: &mut dyn RenderingBackend) -> Self {
        let corners = [[0.0_f32, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0]];
        let mut buffer = |kind, data| context.new_buffer(kind, BufferUsage::Immutable, data);
        Self {
            corners: buffer(BufferType::VertexBuffer, BufferSource::slice(&corners)),
            indices: buffer(BufferType::IndexBuffer, BufferSource::slice(&[0_u16, 1, 2, 0, 2, 3])),
        }
    }
}

/// Its first row is the top of the view.
pub(super) struct Canvas {
    pub texture: TextureId,
    pass: RenderPass,
    size: IVec2,
    square: Square,
    pipeline: Pipeline,
}

impl Canvas {
    pub(crate) fn new(
        context: &mut dyn RenderingBackend,
        square: Square,
    ) -> Result<Self, ShaderError> {
        let meta = ShaderMeta {
            images: vec!["canvas".into()],
            uniforms: UniformBlockLayout { uniforms: Vec::new() },
        };
        let shader =
            context.new_shader(ShaderSource::Glsl { vertex: VERTEX, fragment: FRAGMENT }, meta)?;
        let corner = VertexAttribute::new("corner", VertexFormat::Float2);
        let pipeline = context.new_pipeline(
            &[BufferLayout::default()],
            &[corner],
            shader,
            PipelineParams::default(),
        );
        let texture =
            context.new_render_texture(TextureParams { width: 1, height: 1, ..Default::default() });
        let pass = context.new_render_pass(texture, None);
        let mut canvas = Self { texture, pass, size: IVec2::ONE, square, pipeline };
        canvas.begin(context, IVec2::ONE, Colour::BLACK);
        context.end_render_pass();
        Ok(canvas)
    }

    /// Starts a pass that draws on the canvas. A window is opaque, so black shows through `background`.
    pub(crate) fn begin(
        &mut self,
        context: &mut dyn RenderingBackend,
        size: IVec2,
        background: Colour,
    ) {
        if std::mem::replace(&mut self.size, size) != size {
            context.texture_resize(self.texture, size.x as u32, size.y as u32, None);
        }
        let [r, g, b, a] = <[u8; 4]>::from(background).map(|part| f32::from(part) / 255.0);
        context.begin_pass(Some(self.pass), PassAction::clear_color(r * a, g * a, b * a, 1.0));
    }

    /// Starts a pass that draws on what the canvas has.
    pub(crate) fn resume(&self, context: &mut dyn RenderingBackend) {
        context.begin_pass(Some(self.pass), PassAction::Nothing);
    }

    /// Breaks off the canvas's pass to copy it. The copy is upside down.
    pub(crate) fn copy_to(&self, context: &mut dyn RenderingBackend, copy: &mut Self) {
        context.end_render_pass();
        copy.begin(context, self.size, Colour::BLACK);
        self.fill(context, Rect::between(IVec2::ZERO, self.size), FilterMode::Nearest);
        self.resume(context);
    }

    pub(crate) fn read(&self, context: &mut dyn RenderingBackend) -> RgbaImage {
        let mut image = RgbaImage::new(self.size.x as u32, self.size.y as u32);
        context.texture_read_pixels(self.texture, &mut image);
        image
    }

    pub(crate) fn size(&self) -> IVec2 {
        self.size
    }

    /// Draws the canvas in a window, which macroquad has made black.
    pub(crate) fn present(
        &self,
        context: &mut dyn RenderingBackend,
        Fit { window, place, .. }: Fit,
    ) {
        // Shrinking must lose pixels, and blending them flickers less than dropping them.
        let filter = if place.w < self.size.x { FilterMode::Linear } else { FilterMode::Nearest };
        context.begin_default_pass(PassAction::Nothing);
        context.apply_scissor_rect(0, 0, window.x, window.y);
        self.fill(context, Rect { y: window.y - place.bottom(), ..place }, filter);
    }

    /// Draws the canvas over a viewport of the pass that has begun, and ends that.
    fn fill(&self, context: &mut dyn RenderingBackend, viewport: Rect, filter: FilterMode) {
        context.texture_set_filter(self.texture, filter, MipmapFilterMode::None);
        context.apply_pipeline(&self.pipeline);
        context.apply_viewport(viewport.x, viewport.y, viewport.w, viewport.h);
        context.apply_bindings_from_slice(
            &[self.square.corners],
            self.square.indices,
            &[self.texture],
        );
        context.draw(0, Square::INDICES, 1);
        context.end_render_pass();
    }
}
