//! CUDA's part: a kernel that reads one image through a texture, and writes another.

use cuda_tex::{Address, Array, Grid, Kernel, Sampler, Stream, Surface, Texture};

use crate::Result;

pub type Image = Array<[u8; 4], 2>;

pub struct Filter {
    kernel: Kernel,
    input: Texture,
    output: Surface,
    size: [usize; 2],
}

impl Filter {
    pub fn new(input: &Image, output: &mut Image) -> Result<Self> {
        Ok(Self {
            kernel: input.context().load_ptx(include_str!("filter.ptx"))?.kernel("swirl")?,
            input: input.texture(Sampler::linear().unit_float().address(Address::Clamp))?,
            output: output.surface()?,
            size: output.extent(),
        })
    }

    pub fn run(&mut self, stream: &Stream) -> Result<()> {
        let (grid, size) = (Grid::cover(self.size, [16, 16]), self.size.map(|side| side as i32));
        // SAFETY: the kernel writes each pixel of the surface once, and nothing else.
        Ok(unsafe { self.kernel.launch(stream, grid, (&self.input, &mut self.output, size)) }?)
    }
}
