//! The view in each direction, and how a cubemap's faces divide it.

use std::f32::consts::PI;

use cuda_tex::Face;

use super::common::scenery::{CREAM, NIGHT, TEAL, sunset};
use super::common::{Colour, mix};

type Direction = [f32; 3];

/// Each face, with the directions of its centre, along its rows, and down its columns.
pub const FACES: [(Face, [Direction; 3]); 6] = [
    (
        Face::PositiveX,
        [[1., 0., 0.], [0., 0., -1.], [0., -1., 0.]],
    ),
    (
        Face::NegativeX,
        [[-1., 0., 0.], [0., 0., 1.], [0., -1., 0.]],
    ),
    (Face::PositiveY, [[0., 1., 0.], [1., 0., 0.], [0., 0., 1.]]),
    (
        Face::NegativeY,
        [[0., -1., 0.], [1., 0., 0.], [0., 0., -1.]],
    ),
    (Face::PositiveZ, [[0., 0., 1.], [1., 0., 0.], [0., -1., 0.]]),
    (
        Face::NegativeZ,
        [[0., 0., -1.], [-1., 0., 0.], [0., -1., 0.]],
    ),
];

/// The direction of a point on a face, whose coordinates run from 0 to 1.
pub fn direction([centre, along, down]: [Direction; 3], at: [f32; 2]) -> Direction {
    let [u, v] = at.map(|at| 2.0 * at - 1.0);
    [0, 1, 2].map(|axis| centre[axis] + u * along[axis] + v * down[axis])
}

/// The number of the face that `ray` meets, and the point on it.
pub fn project(ray: Direction) -> (usize, [f32; 2]) {
    let dot = |with: Direction| ray[0] * with[0] + ray[1] * with[1] + ray[2] * with[2];
    let parts = FACES.map(|(_, directions)| directions.map(dot));
    let nearer = |a: usize, b: usize| if parts[a][0] > parts[b][0] { a } else { b };
    let face = (1..6).fold(0, nearer);
    let [centre, along, down] = parts[face];
    (face, [along, down].map(|part| 0.5 + 0.5 * part / centre))
}

/// Mountains all round a chequered floor.
pub fn colour([x, y, z]: Direction) -> Colour {
    let slope = y / x.hypot(z);
    if slope >= 0.0 {
        return sunset([3.0 * x.atan2(z) / PI + 0.16, 0.85 - 1.6 * slope.atan()]);
    }
    let [across, away] = [x + z, x - z].map(|part| (1.5 * part / y).floor());
    let square = if (across + away) % 2.0 == 0.0 {
        TEAL
    } else {
        CREAM
    };
    mix(NIGHT, square, (-4.0 * slope).tanh().powi(2))
}
