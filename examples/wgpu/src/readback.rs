//! Reads wgpu's textures and buffers on the host.

use crate::Result;
use crate::gpu::Gpu;

/// A buffer that the host can read, with room for one level of a texture.
pub struct Readback {
    buffer: wgpu::Buffer,
    texture: wgpu::Texture,
    level: u32,
    layout: Level,
    pub pitch_bytes: usize,
}

/// The size of one level of a texture, whose elements may be compressed blocks.
pub struct Level {
    pub texels: wgpu::Extent3d,
    pub row_bytes: usize,
    pub rows: usize,
}

impl Level {
    pub fn of(texture: &wgpu::Texture, level: u32) -> Self {
        let format = texture.format();
        let texels =
            texture.size().mip_level_size(level, texture.dimension()).physical_size(format);
        let (width, height) = format.block_dimensions();
        let block_bytes = format.block_copy_size(None).expect("it is a colour format");
        let row_bytes = (texels.width / width * block_bytes) as usize;
        Self { texels, row_bytes, rows: (texels.height / height) as usize }
    }

    pub fn packed_bytes(&self) -> usize {
        self.row_bytes * self.rows * self.texels.depth_or_array_layers as usize
    }

    fn pitched(&self, pitch_bytes: usize) -> wgpu::TexelCopyBufferLayout {
        let (bytes_per_row, rows_per_image) = (Some(pitch_bytes as u32), Some(self.rows as u32));
        wgpu::TexelCopyBufferLayout { offset: 0, bytes_per_row, rows_per_image }
    }
}

/// Writes a level from packed rows, ahead of the next submission.
pub fn write_level(gpu: &Gpu, texture: &wgpu::Texture, mip_level: u32, bytes: &[u8]) {
    let level = Level::of(texture, mip_level);
    let to = wgpu::TexelCopyTextureInfo { mip_level, ..texture.as_image_copy() };
    gpu.queue.write_texture(to, bytes, level.pitched(level.row_bytes), level.texels);
}

/// Reads a level as packed rows.
pub fn read_level(gpu: &Gpu, texture: &wgpu::Texture, level: u32) -> Result<Vec<u8>> {
    let readback = Readback::new(gpu, texture, level);
    readback.read(gpu, None, |bytes| {
        let rows = bytes.chunks(readback.pitch_bytes);
        Ok(rows.flat_map(|row| &row[..readback.layout.row_bytes]).copied().collect())
    })
}

pub fn read_buffer(gpu: &Gpu, buffer: &wgpu::Buffer) -> Result<Vec<u8>> {
    let (readable, mut encoder) = (readable(gpu, buffer.size()), gpu.encoder());
    encoder.copy_buffer_to_buffer(buffer, 0, &readable, 0, None);
    gpu.queue.submit([encoder.finish()]);
    mapped(gpu, &readable, |bytes| Ok(bytes.to_vec()))
}

impl Readback {
    pub fn new(gpu: &Gpu, texture: &wgpu::Texture, level: u32) -> Self {
        let layout = Level::of(texture, level);
        let pitch_bytes =
            layout.row_bytes.next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT as _);
        let buffer = readable(gpu, (layout.packed_bytes() / layout.row_bytes * pitch_bytes) as u64);
        Self { buffer, texture: texture.clone(), level, layout, pitch_bytes }
    }

    /// Submits `work`, and shows `look` the level as that leaves it.
    pub fn read<R>(
        &self,
        gpu: &Gpu,
        work: Option<wgpu::CommandBuffer>,
        look: impl FnOnce(&[u8]) -> Result<R>,
    ) -> Result<R> {
        let (mut encoder, layout) = (gpu.encoder(), self.layout.pitched(self.pitch_bytes));
        encoder.copy_texture_to_buffer(
            wgpu::TexelCopyTextureInfo { mip_level: self.level, ..self.texture.as_image_copy() },
            wgpu::TexelCopyBufferInfo { buffer: &self.buffer, layout },
            self.layout.texels,
        );
        gpu.queue.submit(work.into_iter().chain([encoder.finish()]));
        mapped(gpu, &self.buffer, look)
    }
}

fn readable(gpu: &Gpu, size: u64) -> wgpu::Buffer {
    let usage = wgpu::BufferUsages::MAP_READ | wgpu::BufferUsages::COPY_DST;
    let how = wgpu::BufferDescriptor { label: None, size, usage, mapped_at_creation: false };
    gpu.device.create_buffer(&how)
}

fn mapped<R>(gpu: &Gpu, buffer: &wgpu::Buffer, look: impl FnOnce(&[u8]) -> Result<R>) -> Result<R> {
    // If this fails, so does `get_mapped_range`.
    buffer.map_async(wgpu::MapMode::Read, .., drop);
    gpu.wait(None)?;
    let seen = look(&buffer.get_mapped_range(..)?);
    buffer.unmap();
    seen
}
