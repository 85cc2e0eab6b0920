struct Corner {
    @builtin(position) position: vec4f,
    @location(0) place: vec2f,
    @location(1) @interpolate(flat) frame: u32,
}

// One triangle that covers the target. The frame's number comes as the instance.
@vertex
fn cover(@builtin(vertex_index) corner: u32, @builtin(instance_index) frame: u32) -> Corner {
    let place = vec2f(f32(corner & 1u), f32(corner >> 1u)) * 2.0;
    return Corner(vec4f(place * 2.0 - 1.0, 0.0, 1.0), place, frame);
}

// A coloured chequerboard, which moves a pixel each frame.
@fragment
fn scene(corner: Corner) -> @location(0) vec4f {
    let square = (vec2u(corner.position.xy) + vec2u(corner.frame, 0u)) >> vec2u(6u);
    let light = f32((square.x + square.y) & 1u);
    return vec4f(vec3f(corner.place, 1.0 - corner.place.x) * (0.25 + 0.75 * light), 1.0);
}

@group(0) @binding(0) var filtered: texture_2d<f32>;

@fragment
fn show(corner: Corner) -> @location(0) vec4f {
    return textureLoad(filtered, vec2u(corner.position.xy), 0);
}
