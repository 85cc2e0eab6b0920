// The board has two columns more than are seen, so that it can slide.
const SEEN = vec2u(32u, 18u);
const COLUMNS = SEEN.x + 2u;

struct Corner {
    @builtin(position) position: vec4f,
    @location(0) @interpolate(flat) colour: vec4f,
}

// A coloured chequerboard, of two triangles a square. The frame's number comes as the instance.
@vertex
fn board(@builtin(vertex_index) vertex: u32, @builtin(instance_index) frame: u32) -> Corner {
    let square = vec2u(vertex / 6u % COLUMNS, vertex / 6u / COLUMNS);
    let corner = vertex % 3u + vertex % 6u / 3u;
    let slide = vec2f(f32(frame % 120u) / 60.0, 0.0);
    let place = (vec2f(square + vec2u(corner & 1u, corner >> 1u)) - slide) / vec2f(SEEN);
    let hue = vec2f(square) / vec2f(SEEN);
    let light = 0.25 + 0.75 * f32((square.x + square.y) & 1u);
    return Corner(vec4f(place * 2.0 - 1.0, 0.0, 1.0), vec4f(vec3f(hue, 1.0 - hue.x) * light, 1.0));
}

@fragment
fn paint(@location(0) @interpolate(flat) colour: vec4f) -> @location(0) vec4f {
    return colour;
}

// One triangle that covers the target.
@vertex
fn cover(@builtin(vertex_index) corner: u32) -> @builtin(position) vec4f {
    return vec4f(vec2f(vec2u(corner & 1u, corner >> 1u)) * 4.0 - 1.0, 0.0, 1.0);
}

@group(0) @binding(0) var filtered: texture_2d<f32>;

@fragment
fn show(@builtin(position) position: vec4f) -> @location(0) vec4f {
    return textureLoad(filtered, vec2u(position.xy), 0);
}
