//! One frame, two ways: wgpu renders, CUDA filters, and wgpu shows the result.

use ash::vk;
use cuda_tex::vulkan::{Memory, TimelineSemaphore};
use cuda_tex::{HostView, Stream, bytemuck};
use wgpu::{SubmissionIndex, Texture};

use crate::Result;
use crate::export::{Exported, Placement};
use crate::filter::{Filter, Image};
use crate::gpu::Gpu;
use crate::handover::{Semaphore, Shared};
use crate::passes::{self, Passes};
use crate::readback::{Readback, read_level, write_level};

pub trait Frames {
    /// Queues a frame, and gives its last submission.
    fn draw(&mut self, frame: u32) -> Result<Option<SubmissionIndex>>;

    fn screen(&self) -> &Texture;

    /// Draws `frames`, with at most `in_flight` unfinished, and waits for them all.
    fn run(&mut self, gpu: &Gpu, frames: std::ops::Range<u32>, in_flight: usize) -> Result<()> {
        let mut unfinished = std::collections::VecDeque::new();
        for frame in frames {
            unfinished.push_back(self.draw(frame)?);
            if unfinished.len() == in_flight {
                gpu.wait(unfinished.pop_front().flatten())?;
            }
        }
        gpu.wait(None)
    }
}

/// Both sides work on the same two images. Nothing is copied, and the host waits for nothing.
pub struct SharedFrames<'a> {
    /// One timeline, as each side knows it. Odd values start CUDA's turns, and even ones wgpu's.
    turns: (Semaphore<'a>, TimelineSemaphore),
    turn: u64,
    stream: &'a Stream,
    textures: [Exported<Texture>; 2],
    memory: [Memory; 2],
    passes: Passes,
    filter: Filter,
}

impl<'a> SharedFrames<'a> {
    pub fn new(gpu: &'a Gpu, stream: &'a Stream, size: [usize; 2]) -> Result<Self> {
        let context = stream.context();
        let share = |usage| -> Result<_> {
            let texture =
                Exported::texture(gpu, &passes::image(size, usage), Placement::Dedicated)?;
            // SAFETY: `draw` has each side write an image before the other reads it, by turns.
            let memory = unsafe { texture.import(gpu, context) }?;
            let array: Image = memory.array(0, size, texture.usage())?;
            Ok((texture, memory, array))
        };
        let (scene, scene_memory, input) = share(passes::TARGET)?;
        let (filtered, filtered_memory, mut output) = share(passes::SOURCE)?;
        let semaphore = Semaphore::new(gpu, vk::SemaphoreType::TIMELINE)?;
        // SAFETY: it is a timeline, and `draw` only counts it up.
        let imported = unsafe { TimelineSemaphore::import(context, semaphore.handle()?) }?;
        Ok(Self {
            turns: (semaphore, imported),
            turn: 0,
            stream,
            passes: Passes::new(gpu, &scene.object, &filtered.object),
            textures: [scene, filtered],
            memory: [scene_memory, filtered_memory],
            filter: Filter::new(&input, &mut output)?,
        })
    }
}

impl Frames for SharedFrames<'_> {
    fn draw(&mut self, frame: u32) -> Result<Option<SubmissionIndex>> {
        let ((vulkan, cuda), stream) = (&self.turns, self.stream);
        let (rendered, filtered) = (self.turn + 1, self.turn + 2);
        self.turn = filtered;
        let textures = self.textures.each_ref().map(|texture| &texture.object);
        let (textures, memory) = (Shared::Textures(&textures), self.memory.each_ref());

        vulkan.release(Some(self.passes.scene(frame)), textures, Some(rendered));
        cuda.wait(stream, rendered, &memory)?;
        self.filter.run(stream)?;
        cuda.signal(stream, filtered, &memory)?;
        Ok(vulkan.acquire(Some(filtered), textures, Some(self.passes.show())))
    }

    fn screen(&self) -> &Texture {
        &self.passes.screen
    }
}

/// Each side has images of its own, and the host carries the pixels there and back.
pub struct HostFrames<'a> {
    gpu: &'a Gpu,
    stream: &'a Stream,
    scene: Readback,
    input: Image,
    output: Image,
    pixels: Vec<[u8; 4]>,
    filtered: Texture,
    passes: Passes,
    filter: Filter,
}

impl<'a> HostFrames<'a> {
    pub fn new(gpu: &'a Gpu, stream: &'a Stream, size: [usize; 2]) -> Result<Self> {
        let [scene, filtered] = [passes::TARGET, passes::SOURCE]
            .map(|usage| gpu.device.create_texture(&passes::image(size, usage)));
        let (input, mut output) = (Image::zeroed(stream, size)?, Image::zeroed(stream, size)?);
        Ok(Self {
            gpu,
            stream,
            scene: Readback::new(gpu, &scene, 0),
            passes: Passes::new(gpu, &scene, &filtered),
            filter: Filter::new(&input, &mut output)?,
            pixels: vec![[0; 4]; size[0] * size[1]],
            input,
            output,
            filtered,
        })
    }
}

impl Frames for HostFrames<'_> {
    fn draw(&mut self, frame: u32) -> Result<Option<SubmissionIndex>> {
        self.scene.read(self.gpu, Some(self.passes.scene(frame)), |bytes| {
            let rows = HostView::from_bytes(bytes, self.input.extent(), self.scene.pitch_bytes)?;
            Ok(self.stream.copy(&rows, &mut self.input)?)
        })?;
        self.filter.run(self.stream)?;
        self.output.read(self.stream, &mut self.pixels)?;
        write_level(self.gpu, &self.filtered, 0, bytemuck::cast_slice(&self.pixels));
        Ok(self.gpu.queue.submit([self.passes.show()]))
    }

    fn screen(&self) -> &Texture {
        &self.passes.screen
    }
}

/// Draws `frame` through the host, and gives the pixels if `shared` last drew the same.
pub fn compare(shared: &SharedFrames, gpu: &Gpu, frame: u32) -> Result<Vec<u8>> {
    let size = [shared.screen().width(), shared.screen().height()].map(|side| side as usize);
    let mut host = HostFrames::new(gpu, shared.stream, size)?;
    let mut expected = |frame| {
        host.draw(frame)?;
        read_level(gpu, host.screen(), 0)
    };
    let pixels = read_level(gpu, shared.screen(), 0)?;
    // A blank picture, or one that lags by a frame, must not pass.
    if pixels != expected(frame)? || pixels == expected(frame - 1)? {
        return Err(format!("frame {frame} differs from the same frame through the host").into());
    }
    Ok(pixels)
}
