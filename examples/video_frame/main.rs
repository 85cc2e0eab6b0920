//! Turns an NV12 video frame into RGB. A decoder gives such a frame as one buffer of bytes: rows of
//! luma, then half as many rows of chroma pairs. `cast` gives each plane a texture, with no copy.
//!
//! A P010 frame is the same with `u16` and `[u16; 2]`.

#[path = "../common/mod.rs"]
mod common;

use common::{BILINEAR, Outcome, Texels, Value, check, scenery};
use cuda_tex::{Address, Buffer, Float4, Grid, Sampler, Stream};

const EXTENT: [usize; 2] = [420, 280];
/// As a decoder pads its rows. It keeps the second plane aligned for a texture.
const PITCH_BYTES: usize = 512;

/// Luma and two colour differences, as BT.709 stores them.
fn encode([red, green, blue, _]: [f32; 4]) -> [u8; 3] {
    let light = 0.2126 * red + 0.7152 * green + 0.0722 * blue;
    let differences =
        [(blue - light) / 1.8556, (red - light) / 1.5748].map(|it| 128.0 + 224.0 * it);
    [16.0 + 219.0 * light, differences[0], differences[1]].map(|level| level.round() as u8)
}

pub fn render(stream: &Stream) -> Outcome<Texels<Float4, 2>> {
    let ([width, height], picture) = (EXTENT, scenery::paint(EXTENT, scenery::sunset));
    let luma_bytes = PITCH_BYTES * height;
    let mut bytes = vec![0; luma_bytes * 3 / 2];
    for ([x, y], pixel) in picture.iter() {
        let [light, pair @ ..] = encode(pixel.colour());
        bytes[y * PITCH_BYTES + x] = light;
        bytes[luma_bytes + y / 2 * PITCH_BYTES + x / 2 * 2..][..2].copy_from_slice(&pair);
    }

    let mut frame = Buffer::<u8>::zeroed(stream, bytes.len())?;
    let luma = frame.view_pitched(EXTENT, PITCH_BYTES)?.texture(Sampler::point().unit_float())?;
    let pairs = frame.slice(luma_bytes..)?.cast::<[u8; 2]>()?;
    let chroma = pairs.view_pitched([width / 2, height / 2], PITCH_BYTES)?;
    let chroma = chroma.texture(Sampler::linear().unit_float())?;
    // Both textures are ordered with the buffer, so they serve each frame that is written to it.
    frame.write(stream, &bytes)?;

    let module = stream.context().load_ptx(include_str!("video_frame.ptx"))?;
    let mut out = Buffer::<Float4>::zeroed(stream, width * height)?;
    let (grid, size) = (Grid::cover(EXTENT, [16, 16]), EXTENT.map(|side| side as i32));
    // SAFETY: the kernel writes one element of `out` for each pixel, and nothing else.
    unsafe { module.kernel("to_rgb")?.launch(stream, grid, (&luma, &chroma, &mut out, size)) }?;
    let colours = Texels::new(EXTENT, out.to_vec(stream)?);

    let pairs = Texels::from_fn([width / 2, height / 2], |[x, y]| {
        let at = luma_bytes + y * PITCH_BYTES + 2 * x;
        [bytes[at], bytes[at + 1], 0, 0]
    });
    check("colours", &colours, 3.0 * BILINEAR, |[x, y]| {
        let light = (f32::from(bytes[y * PITCH_BYTES + x]) - 16.0) / 219.0;
        let stored = pairs.linear([x, y].map(|at| (at as f32 + 0.5) / 2.0), Address::Clamp);
        let [blue, red, ..] = stored.map(|level| (level * 255.0 - 128.0) / 224.0);
        [light + 1.5748 * red, light - 0.1873 * blue - 0.4681 * red, light + 1.8556 * blue, 1.0]
    })?;
    Ok(colours)
}

fn main() -> std::process::ExitCode {
    common::show(render)
}
