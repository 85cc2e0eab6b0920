//! The two render passes: the scene before the filter, and showing its result after.

use wgpu::{CommandBuffer, Device, RenderPipeline, Texture, TextureUsages, TextureView};

use crate::gpu::Gpu;

const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;
/// Six for each square of the board in `passes.wgsl`.
const BOARD_VERTICES: u32 = 6 * 34 * 18;

/// What the scene is rendered to, and the screen.
pub const TARGET: TextureUsages = TextureUsages::RENDER_ATTACHMENT.union(TextureUsages::COPY_SRC);
/// What the filter's result is shown from.
pub const SOURCE: TextureUsages = TextureUsages::TEXTURE_BINDING.union(TextureUsages::COPY_DST);

/// A 2D image of one level, with four bytes a pixel.
pub fn image(
    [width, height]: [usize; 2],
    usage: TextureUsages,
) -> wgpu::TextureDescriptor<'static> {
    let (width, height) = (width as u32, height as u32);
    wgpu::TextureDescriptor {
        label: None,
        size: wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format: FORMAT,
        usage,
        view_formats: &[],
        texture_binding_view_dimension: None,
    }
}

pub struct Passes {
    device: Device,
    scene: Pass,
    show: Pass,
    /// Stands in for a window.
    pub screen: Texture,
}

struct Pass {
    pipeline: RenderPipeline,
    target: TextureView,
    source: Option<wgpu::BindGroup>,
}

impl Passes {
    pub fn new(gpu: &Gpu, scene: &Texture, filtered: &Texture) -> Self {
        let device = gpu.device.clone();
        let shaders = device.create_shader_module(wgpu::include_wgsl!("passes.wgsl"));
        let size = [scene.width(), scene.height()].map(|side| side as usize);
        let screen = device.create_texture(&image(size, TARGET));
        Self {
            scene: Pass::new(&device, &shaders, ["board", "paint"], None, scene),
            show: Pass::new(&device, &shaders, ["cover", "show"], Some(filtered), &screen),
            screen,
            device,
        }
    }

    pub fn scene(&self, frame: u32) -> CommandBuffer {
        self.scene.record(&self.device, BOARD_VERTICES, frame)
    }

    pub fn show(&self) -> CommandBuffer {
        self.show.record(&self.device, 3, 0)
    }
}

impl Pass {
    fn new(
        device: &Device,
        module: &wgpu::ShaderModule,
        [vertex, fragment]: [&str; 2],
        source: Option<&Texture>,
        target: &Texture,
    ) -> Self {
        let pipeline = device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: Some(fragment),
            layout: None,
            vertex: wgpu::VertexState {
                module,
                entry_point: Some(vertex),
                compilation_options: Default::default(),
                buffers: &[],
            },
            fragment: Some(wgpu::FragmentState {
                module,
                entry_point: Some(fragment),
                compilation_options: Default::default(),
                targets: &[Some(FORMAT.into())],
            }),
            primitive: Default::default(),
            depth_stencil: None,
            multisample: Default::default(),
            multiview_mask: None,
            cache: None,
        });
        let source = source.map(|source| {
            let view = source.create_view(&Default::default());
            let resource = wgpu::BindingResource::TextureView(&view);
            device.create_bind_group(&wgpu::BindGroupDescriptor {
                label: None,
                layout: &pipeline.get_bind_group_layout(0),
                entries: &[wgpu::BindGroupEntry { binding: 0, resource }],
            })
        });
        Self { pipeline, target: target.create_view(&Default::default()), source }
    }

    fn record(&self, device: &Device, vertices: u32, instance: u32) -> CommandBuffer {
        let mut encoder = device.create_command_encoder(&Default::default());
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: &self.target,
                depth_slice: None,
                resolve_target: None,
                // Each pass draws every pixel, so nothing needs clearing.
                ops: wgpu::Operations { load: wgpu::LoadOp::Load, store: wgpu::StoreOp::Store },
            })],
            ..Default::default()
        });
        pass.set_pipeline(&self.pipeline);
        if let Some(source) = &self.source {
            pass.set_bind_group(0, source, &[]);
        }
        pass.draw(0..vertices, instance..instance + 1);
        drop(pass);
        encoder.finish()
    }
}
