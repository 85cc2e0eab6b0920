//! The view in each direction, and how a cubemap's faces divide it.

use std::f32::consts::PI;

use cuda_tex::Face;

use super::common::scenery::{CREAM, NIGHT, TEAL, sunset};
use super::common::{Colour, mix};

/// The number of the face that `ray` meets, and the point on it.
pub fn project(ray: [f32; 3]) -> (usize, [f32; 2]) {
    let dot = |with: [f32; 3]| ray[0] * with[0] + ray[1] * with[1] + ray[2] * with[2];
    let along = |face: usize, at| dot(Face::ALL[face].direction(at));
    let ahead = |face: usize| along(face, [0.5, 0.5]);
    let face = (1..6).fold(0, |a, b| if ahead(a) > ahead(b) { a } else { b });
    // From a face's centre to the middle of its right or bottom edge is one unit across or down.
    let edges = [[1.0, 0.5], [0.5, 1.0]];
    (face, edges.map(|edge| 0.5 * along(face, edge) / ahead(face)))
}

/// Mountains all round a chequered floor.
pub fn colour([x, y, z]: [f32; 3]) -> Colour {
    let slope = y / x.hypot(z);
    if slope >= 0.0 {
        return sunset([3.0 * x.atan2(z) / PI + 0.16, 0.85 - 1.6 * slope.atan()]);
    }
    let [across, away] = [x + z, x - z].map(|part| (1.5 * part / y).floor());
    let square = if (across + away) % 2.0 == 0.0 { TEAL } else { CREAM };
    mix(NIGHT, square, (-4.0 * slope).tanh().powi(2))
}
