//! Animates an OpenGL vertex buffer from a kernel, and saves the last frame. It needs an NVIDIA GPU
//! and EGL, but no display.
//!
//! `cargo run --release --example ripples [-- OUTPUT]`

#[path = "../headless/mod.rs"]
mod headless;

use std::process::ExitCode;
use std::time::Instant;

use cuda_tex::gl::Access;
use cuda_tex::{Float4, Grid};
use glow::{HasContext, NativeBuffer, NativeTexture};
use headless::{Headless, Outcome, Profile};

const EXTENT: [usize; 2] = [1280, 720];
const SIDE: usize = 1024;
const FRAMES: u32 = 120;

const VERTEX: &str = "#version 330
layout(location = 0) in vec4 point;
out float height;
void main() {
    height = point.y;
    gl_PointSize = 2;
    vec3 seen = point.xyz - vec3(0, 1.5, 2.3);
    seen.yz = mat2(0.81, 0.586, -0.586, 0.81) * seen.yz;
    gl_Position = vec4(1.5 * seen.x, 2.67 * seen.y, -1.25 * seen.z - 1.125, -seen.z);
}";

const FRAGMENT: &str = "#version 330
in float height;
out vec4 colour;
void main() {
    colour = vec4(mix(vec3(0, 0.12, 0.35), vec3(0.7, 0.95, 1), smoothstep(-0.09, 0.11, height)), 1);
}";

/// Sets up drawing, and gives the vertex buffer and the texture that is drawn to.
fn prepare(headless: &Headless) -> Outcome<(NativeBuffer, NativeTexture)> {
    let frame = headless.texture(glow::RGBA8, EXTENT)?;
    let depth = headless.texture(glow::DEPTH_COMPONENT24, EXTENT)?;
    headless
        .draw_to(&[(glow::COLOR_ATTACHMENT0, frame), (glow::DEPTH_ATTACHMENT, depth)], EXTENT)?;
    headless.program(&[(glow::VERTEX_SHADER, VERTEX), (glow::FRAGMENT_SHADER, FRAGMENT)])?;
    let (gl, bytes) = (&headless.gl, SIDE * SIDE * size_of::<Float4>());
    // SAFETY: the context is current.
    unsafe {
        let buffer = gl.create_buffer()?;
        gl.bind_buffer(glow::ARRAY_BUFFER, Some(buffer));
        gl.buffer_data_size(glow::ARRAY_BUFFER, bytes as i32, glow::DYNAMIC_DRAW);
        gl.vertex_attrib_pointer_f32(0, 4, glow::FLOAT, false, 0, 0);
        gl.enable_vertex_attrib_array(0);
        gl.clear_color(0.03, 0.03, 0.05, 1.0);
        gl.enable(glow::PROGRAM_POINT_SIZE);
        Ok((buffer, frame))
    }
}

fn run() -> Outcome {
    let headless = Headless::new(Profile::Compatibility)?;
    let (gl, (buffer, frame)) = (&headless.gl, prepare(&headless)?);

    let interop = headless.interop()?;
    let stream = interop.context().stream()?;
    let kernel = interop.context().load_ptx(include_str!("ripples.ptx"))?.kernel("ripples")?;
    let grid = Grid::cover([SIDE, SIDE], [16, 16]);
    // SAFETY: the buffer is never deleted, and is drawn only between mappings.
    let shared = unsafe { interop.register_buffer(buffer.0.get(), Access::WriteDiscard) }?;

    let start = Instant::now();
    for number in 0..FRAMES {
        let mapping = interop.map(&stream, [&shared])?;
        let mut vertices = mapping.buffer::<Float4>(&shared)?;
        let seconds = number as f32 / 60.0;
        // SAFETY: the kernel writes SIDE x SIDE vertices, which is what the buffer holds.
        unsafe { kernel.launch(&stream, grid, (&mut vertices, SIDE as i32, seconds)) }?;
        mapping.unmap(&stream)?;

        // SAFETY: the context is current, and the buffer has that many vertices.
        unsafe {
            gl.clear(glow::COLOR_BUFFER_BIT | glow::DEPTH_BUFFER_BIT);
            gl.draw_arrays(glow::POINTS, 0, (SIDE * SIDE) as i32);
        }
    }
    let mut picture = vec![[0u8; 4]; EXTENT[0] * EXTENT[1]];
    headless.read(frame, glow::RGBA, &mut picture);
    let each = start.elapsed() / FRAMES;
    println!("device: {}", interop.context().name()?);
    println!("{FRAMES} frames of {} vertices, {each:.2?} each", SIDE * SIDE);
    headless::save(&picture, EXTENT, "ripples.png")
}

fn main() -> ExitCode {
    headless::exit("ripples", run())
}
