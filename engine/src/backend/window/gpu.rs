//! The GPU driver: the list's quads are the instances of one square, uploaded as they are.

use macroquad::miniquad::{
    BlendFactor, BlendState, BlendValue, BufferId, BufferLayout, BufferSource, BufferType,
    BufferUsage, Equation, Pipeline, PipelineParams, RenderingBackend, ShaderError, ShaderId,
    ShaderMeta, ShaderSource, UniformBlockLayout, UniformDesc, UniformType, UniformsSource,
    VertexAttribute, VertexFormat, VertexStep,
};

use super::WindowError;
use super::canvas::{Canvas, Square};
use super::pages::Pages;
use crate::draw::quad::{CHECK, Quad, TEXEL};
use crate::draw::{Blend, Colour, DrawList};
use crate::geom::IVec2;
use crate::sheets::PAGE_SIDE;

/// Pages that one draw call can read.
const SLOTS: usize = 4;
/// Frames take turns with this many sets of buffers, so that filling one does not wait for the GPU.
const FRAMES: usize = 3;

/// One draw call, whose quads have been uploaded.
struct Call {
    instances: BufferId,
    count: usize,
    pages: [u16; SLOTS],
    /// That of all its quads, but for those that add, which count as normal.
    blend: Blend,
}

#[repr(C)]
struct Uniforms {
    view: [f32; 2],
    pages: [f32; SLOTS],
}

pub(super) struct Gpu {
    pub canvas: Canvas,
    square: Square,
    pages: Pages,
    /// Normal and additive quads share this one: an additive quad has colour and no alpha.
    covering: Pipeline,
    multiplying: Pipeline,
    /// For the other blends, which work out the colour from a copy of the canvas.
    mixing: Option<(Pipeline, Canvas)>,
    /// The pixels of the view that such a call draws on.
    taken: Vec<bool>,
    /// A buffer for each call. The first set is that of the last upload.
    buffers: [Vec<BufferId>; FRAMES],
    calls: Vec<Call>,
}

impl Gpu {
    pub(crate) fn new(context: &mut dyn RenderingBackend) -> Result<Self, WindowError> {
        if !context.info().features.instancing {
            return Err(WindowError::NoGraphics("this OpenGL cannot draw instances".into()));
        }
        let refused = |why: ShaderError| WindowError::NoGraphics(why.to_string());
        let shader = shader(context, false).map_err(refused)?;
        let square = Square::new(context);
        Ok(Self {
            canvas: Canvas::new(context, square).map_err(refused)?,
            square,
            pages: Pages::default(),
            covering: pipeline(context, shader, BlendFactor::One),
            multiplying: pipeline(
                context,
                shader,
                BlendFactor::Value(BlendValue::DestinationColor),
            ),
            mixing: None,
            taken: Vec::new(),
            buffers: Default::default(),
            calls: Vec::new(),
        })
    }

    pub(crate) fn draw_calls(&self) -> usize {
        self.calls.len()
    }

    /// Copies a list's pixels and quads to the GPU, and returns its background.
    pub(crate) fn upload(
        &mut self,
        context: &mut dyn RenderingBackend,
        list: &mut DrawList,
    ) -> Colour {
        let (may_mix, view) = (list.may_mix(), list.size());
        let (background, mut quads, bitmaps) = list.finish();
        self.pages.update(context, bitmaps);
        self.buffers.rotate_left(1);
        self.calls.clear();
        // The usual frame has so few pages that its quads need not be asked which they read.
        let last_page = bitmaps.pages().max().unwrap_or(0);
        while let Some(first) = quads.first() {
            let blend = shared_blend(first);
            let (mut count, pages) = if last_page < SLOTS {
                let differs = |quad: &Quad| shared_blend(quad) != blend;
                let other = may_mix.then(|| quads.iter().position(differs)).flatten();
                let pages = std::array::from_fn(|slot| slot.min(last_page) as u16);
                (other.unwrap_or(quads.len()), pages)
            } else {
                batch(quads, blend)
            };
            if !matches!(blend, Blend::Normal | Blend::Multiply) {
                count = apart(&quads[..count], view, &mut self.taken);
            }
            let instances = self.fill(context, &quads[..count]);
            self.calls.push(Call { instances, count, pages, blend });
            quads = &quads[count..];
        }
        background
    }

    pub(crate) fn draw(&mut self, context: &mut dyn RenderingBackend, list: &mut DrawList) {
        let (view, background) = (list.size(), self.upload(context, list));
        self.canvas.begin(context, view, background);
        for &Call { instances, count, pages, blend } in &self.calls {
            let mut textures = [self.canvas.texture; SLOTS + 1];
            textures[..SLOTS].copy_from_slice(&pages.map(|page| self.pages.texture(context, page)));
            let (pipeline, textures) = match blend {
                Blend::Normal => (&self.covering, &textures[..SLOTS]),
                Blend::Multiply => (&self.multiplying, &textures[..SLOTS]),
                _ => {
                    if self.mixing.is_none() {
                        context.end_render_pass();
                        self.mixing = mixing(context, self.square).ok();
                        self.canvas.resume(context);
                    }
                    let Some((pipeline, behind)) = &mut self.mixing else { continue };
                    self.canvas.copy_to(context, behind);
                    textures[SLOTS] = behind.texture;
                    (&*pipeline, &textures[..])
                }
            };
            context.apply_pipeline(pipeline);
            let buffers = [self.square.corners, instances];
            context.apply_bindings_from_slice(&buffers, self.square.indices, textures);
            let uniforms = Uniforms { view: view.as_vec2().into(), pages: pages.map(f32::from) };
            context.apply_uniforms(UniformsSource::table(&uniforms));
            context.draw(0, Square::INDICES, count as i32);
        }
        context.end_render_pass();
    }

    /// Puts quads in the buffer of the next call.
    fn fill(&mut self, context: &mut dyn RenderingBackend, quads: &[Quad]) -> BufferId {
        let (buffers, room) = (&mut self.buffers[0], quads.len().next_power_of_two());
        if buffers.len() == self.calls.len() {
            buffers.push(buffer(context, room));
        }
        let instances = &mut buffers[self.calls.len()];
        if context.buffer_size(*instances) < size_of_val(quads) {
            context.delete_buffer(*instances);
            *instances = buffer(context, room);
        }
        context.buffer_update(*instances, BufferSource::slice(quads));
        *instances
    }
}

fn shared_blend(quad: &Quad) -> Blend {
    if quad.blend.mixes() { quad.blend } else { Blend::Normal }
}

/// How many of these quads come before the first that overlaps an earlier one. That one must see a
/// newer copy of the canvas.
fn apart(quads: &[Quad], view: IVec2, taken: &mut Vec<bool>) -> usize {
    taken.clear();
    taken.resize(view.element_product() as usize, false);
    let takes_room = |quad: &&Quad| {
        let [x, y, w, h] = quad.area.map(usize::from);
        let rows = taken.chunks_exact_mut(view.x as usize).skip(y).take(h);
        rows.flat_map(|row| &mut row[x..x + w]).all(|pixel| !std::mem::replace(pixel, true))
    };
    quads.iter().take_while(takes_room).count()
}

/// Few games need this, so it is made on first use.
fn mixing(
    context: &mut dyn RenderingBackend,
    square: Square,
) -> Result<(Pipeline, Canvas), ShaderError> {
    let shader = shader(context, true)?;
    Ok((pipeline(context, shader, BlendFactor::One), Canvas::new(context, square)?))
}

/// How many of these quads one draw call can take, and the pages that they read.
fn batch(quads: &[Quad], blend: Blend) -> (usize, [u16; SLOTS]) {
    let (mut pages, mut used) = ([0; SLOTS], 0);
    let fits = |quad: &&Quad| {
        if shared_blend(quad) != blend {
            return false;
        }
        if quad.is_textured() && (used == 0 || !pages.contains(&quad.page)) {
            if used == SLOTS {
                return false;
            }
            // Spare slots repeat a page that is in use, so that `contains` finds no other.
            pages[used..].fill(quad.page);
            used += 1;
        }
        true
    };
    (quads.iter().take_while(fits).count(), pages)
}

fn buffer(context: &mut dyn RenderingBackend, quads: usize) -> BufferId {
    context.new_buffer(
        BufferType::VertexBuffer,
        BufferUsage::Stream,
        BufferSource::empty::<Quad>(quads),
    )
}

fn shader(context: &mut dyn RenderingBackend, mixes: bool) -> Result<ShaderId, ShaderError> {
    let head = format!(
        "#version 100\nprecision highp float;\n\
         const float TEXEL = {TEXEL}.0, CHECK = {CHECK}.0, PAGE_SIDE = {PAGE_SIDE}.0;\n"
    );
    let mix = if mixes { include_str!("mix.frag") } else { "" };
    let (vertex, fragment) =
        (head.clone() + include_str!("quad.vert"), head + mix + include_str!("quad.frag"));
    let uniforms = vec![
        UniformDesc::new("view", UniformType::Float2),
        UniformDesc::new("pages", UniformType::Float4),
    ];
    let images = (0..SLOTS).map(|slot| format!("page{slot}"));
    let images = images.chain(mixes.then(|| "behind".into())).collect();
    let meta = ShaderMeta { images, uniforms: UniformBlockLayout { uniforms } };
    context.new_shader(ShaderSource::Glsl { vertex: &vertex, fragment: &fragment }, meta)
}

/// The shader's colour, which has its alpha multiplied in, is multiplied by `factor`.
fn pipeline(context: &mut dyn RenderingBackend, shader: ShaderId, factor: BlendFactor) -> Pipeline {
    let stride = size_of::<Quad>() as i32;
    let instances = BufferLayout { stride, step_func: VertexStep::PerInstance, step_rate: 1 };
    let attributes = [
        VertexAttribute::with_buffer("corner", VertexFormat::Float2, 0),
        VertexAttribute::with_buffer("area", VertexFormat::Short4, 1),
        VertexAttribute::with_buffer("texels", VertexFormat::Short4, 1),
        VertexAttribute::with_buffer("start", VertexFormat::Float2, 1),
        VertexAttribute::with_buffer("steps", VertexFormat::Short4, 1),
        VertexAttribute::with_buffer("colour", VertexFormat::Byte4, 1),
        VertexAttribute::with_buffer("page_ink_blend", VertexFormat::Byte4, 1),
    ];
    let uncovered = BlendFactor::OneMinusValue(BlendValue::SourceAlpha);
    let params = PipelineParams {
        color_blend: Some(BlendState::new(Equation::Add, factor, uncovered)),
        alpha_blend: Some(BlendState::new(Equation::Add, BlendFactor::Zero, BlendFactor::One)),
        ..PipelineParams::default()
    };
    context.new_pipeline(&[BufferLayout::default(), instances], &attributes, shader, params)
}
