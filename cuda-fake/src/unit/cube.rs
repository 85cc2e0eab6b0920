//! The faces of a cubemap.

/// For each face, the axes of a direction that run across it, down it and out of it, with their
/// signs.
const FACES: [[(usize, i8); 3]; 6] = [
    [(2, -1), (1, -1), (0, 1)],
    [(2, 1), (1, -1), (0, -1)],
    [(0, 1), (2, 1), (1, 1)],
    [(0, 1), (2, -1), (1, -1)],
    [(0, 1), (1, -1), (2, 1)],
    [(0, -1), (1, -1), (2, -1)],
];

/// The face that `direction` meets, and the direction in that face's own axes. z wins a tie, then
/// y.
fn face_of(direction: [f32; 3]) -> (usize, [f32; 3]) {
    let [x, y, z] = direction.map(f32::abs);
    let axis = if x > y && x > z {
        0
    } else if y > z {
        1
    } else {
        2
    };
    let face = 2 * axis + usize::from(direction[axis] < 0.0);
    (face, FACES[face].map(|(axis, sign)| f32::from(sign) * direction[axis]))
}

/// The face that `direction` meets, and the normalised coordinates on it.
pub fn project(direction: [f32; 3]) -> (usize, [f32; 2]) {
    let (face, [across, down, out]) = face_of(direction);
    // The hardware multiplies by an approximate reciprocal, which is sometimes one ulp from this
    // one.
    (face, [across, down].map(|side| (0.5 + 0.5 * f64::from(side * out.recip())) as f32))
}

/// How the normalised coordinates on the face change as `direction` does by `gradient`.
pub fn project_gradient(direction: [f32; 3], gradient: [f32; 3]) -> [f32; 3] {
    let (face, [across, down, out]) = face_of(direction);
    let [by_across, by_down, by_out] =
        FACES[face].map(|(axis, sign)| f32::from(sign) * gradient[axis]);
    let change = |side: f32, by: f32| 0.5 * (by - side * by_out / out) / out;
    [change(across, by_across), change(down, by_down), 0.0]
}

/// Where the texel `[x, y]` of a slice really is, if that is up to one past the face's edge. There
/// is nothing past a corner.
pub fn neighbour(texel: [i64; 2], slice: usize, width: usize) -> Option<[usize; 3]> {
    // In half texels from the cube's centre, everything is a small whole number.
    let side = width as f32;
    let [across, down] = texel.map(|index| 2.0 * index as f32 + 1.0 - side);
    let out = match [across, down].map(|offset| offset.abs() > side) {
        [true, true] => return None,
        [false, false] => side,
        _ => side - 1.0,
    };
    let mut direction = [0.0; 3];
    for ((axis, sign), value) in FACES[slice % 6].into_iter().zip([across, down, out]) {
        direction[axis] = f32::from(sign) * value;
    }
    let (face, [across, down, _]) = face_of(direction);
    let [x, y] = [across, down].map(|offset| ((offset + side) / 2.0) as usize);
    Some([x, y, slice - slice % 6 + face])
}
