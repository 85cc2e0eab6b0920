//! The OpenGL half: a floor, two balls and a ring, drawn into a depth texture.

use glow::{HasContext, NativeTexture, NativeUniformLocation as Uniform, PixelUnpackData};

use crate::headless::{Headless, Outcome};
use crate::{EXTENT, FAR, NEAR};

/// As in scene.vert.
const VERTICES: i32 = 64 * 64 * 6;
const FLOOR: i32 = 0;
const BALL: i32 = 1;
const RING: i32 = 2;

/// Draws the scene, with the large ball at `ball_x`, into a new `DEPTH_COMPONENT32F` texture.
pub fn render(headless: &Headless, ball_x: f32) -> Outcome<NativeTexture> {
    let depth = headless.texture(glow::DEPTH_COMPONENT32F, EXTENT)?;
    headless.draw_to(&[(glow::DEPTH_ATTACHMENT, depth)], EXTENT)?;
    headless.program(&[
        (glow::VERTEX_SHADER, include_str!("scene.vert")),
        (glow::FRAGMENT_SHADER, "#version 430\nvoid main() {}"),
    ])?;
    let shapes = [
        (FLOOR, [0.0, 0.0, -1.5, 4.5]),
        (BALL, [ball_x, 1.0, 0.4, 1.0]),
        (BALL, [-2.6, 0.6, 1.4, 0.6]),
        (RING, [-1.3, 1.6, -1.4, 1.6]),
    ];
    let (gl, aspect) = (&headless.gl, EXTENT[0] as f32 / EXTENT[1] as f32);
    // SAFETY: the context is current, and the draws read no buffer.
    unsafe {
        gl.clear(glow::DEPTH_BUFFER_BIT);
        gl.uniform_3_f32(Some(&Uniform(2)), NEAR, FAR, aspect);
        for (shape, place) in shapes {
            gl.uniform_4_f32_slice(Some(&Uniform(0)), &place);
            gl.uniform_1_i32(Some(&Uniform(1)), shape);
            gl.draw_arrays(glow::TRIANGLES, 0, VERTICES);
        }
    }
    Ok(depth)
}

/// The depths in `texture`, through host memory.
pub fn download(headless: &Headless, texture: NativeTexture) -> Vec<f32> {
    let mut depths = vec![0.0; EXTENT[0] * EXTENT[1]];
    headless.read(texture, glow::DEPTH_COMPONENT, &mut depths);
    depths
}

/// An `R32F` texture that holds `depths`.
pub fn upload(headless: &Headless, depths: &[f32]) -> Outcome<NativeTexture> {
    assert_eq!(depths.len(), EXTENT[0] * EXTENT[1]);
    let texture = headless.texture(glow::R32F, EXTENT)?;
    let data = PixelUnpackData::Slice(Some(bytemuck::cast_slice(depths)));
    let ([width, height], flat) = (EXTENT.map(|side| side as i32), glow::TEXTURE_2D);
    // SAFETY: the context is current, and `depths` has every texel.
    unsafe {
        (headless.gl).tex_sub_image_2d(flat, 0, 0, 0, width, height, glow::RED, glow::FLOAT, data)
    };
    Ok(texture)
}
