//! What is drawn, in which colours, and from where.

use cuda_tex::{Pod, Zeroable};

use super::common::scenery::{CORAL, CREAM, GOLD, TEAL, gradient};
use super::common::{Colour, Texels};

/// As in volume.cu.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Camera {
    corner: [f32; 3],
    right: [f32; 3],
    down: [f32; 3],
    ahead: [f32; 3],
    pub steps: i32,
}

impl Camera {
    /// Where the ray of a pixel is after some steps.
    pub fn place(&self, [x, y, step]: [f32; 3]) -> [f32; 3] {
        let offset = |i: usize| x * self.right[i] + y * self.down[i] + step * self.ahead[i];
        [0, 1, 2].map(|axis| self.corner[axis] + offset(axis))
    }
}

/// Looks aslant at the middle of the volume.
pub fn camera(extent: [usize; 2]) -> Camera {
    let ([width, height], steps) = (extent.map(|side| side as f32), 160.0);
    let mut camera = Camera {
        corner: [0.0; 3],
        right: [0.0, 0.906, 0.423].map(|part| part / (1.3 * height)),
        down: [0.940, -0.145, 0.310].map(|part| part / (1.3 * height)),
        ahead: [-0.342, -0.397, 0.852].map(|part| part / steps),
        steps: steps as i32,
    };
    let middle = camera.place([width / 2.0, height / 2.0, steps / 2.0]);
    camera.corner = middle.map(|part| 0.5 - part);
    camera
}

/// The magnitude of a 4f wave function, from 0 to 1.
pub fn orbital() -> Texels<f32, 3> {
    let extent = [90, 110, 100];
    Texels::from_fn(extent, |at| {
        let [x, y, z] = [0, 1, 2].map(|i| 22.0 * ((at[i] as f32 + 0.5) / extent[i] as f32 - 0.5));
        let radius = (x * x + y * y + z * z).sqrt();
        (y * (5.0 * y * y - 3.0 * radius * radius) * (-radius).exp()).abs() / 2.7
    })
}

/// A table that shows a few densities as shells. Its colours are multiplied by their opacity.
pub fn shells() -> Texels<Colour, 1> {
    Texels::from_fn([256], |[entry]| {
        let density = entry as f32 / 255.0;
        let opacity = (0.02 + 0.5 * density * density) * (11.0 * density).sin().powi(8);
        let colour = gradient(&[TEAL, TEAL, CORAL, CORAL, GOLD, GOLD, CREAM], density);
        colour.map(|channel| channel * opacity)
    })
}
