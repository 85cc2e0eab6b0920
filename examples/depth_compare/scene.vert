#version 430
// Draws one shape, as a SIDE x SIDE grid of quads bent by `surface`. It needs no vertex buffer.

const int SIDE = 64;
const float TURN = 6.2831853;

layout(location = 0) uniform vec4 place;  // the centre, and the size
layout(location = 1) uniform int shape;   // a floor, a ball or a ring
layout(location = 2) uniform vec3 lens;   // the near plane, the far plane, and width over height

vec3 surface(vec2 at) {
    vec2 angle = at * TURN;
    if (shape == 0) return vec3(2 * at.x - 1, 0, 2 * at.y - 1);
    if (shape == 1) return vec3(vec2(cos(angle.x), sin(angle.x)) * sin(angle.y / 2), cos(angle.y / 2));
    return vec3(vec2(cos(angle.x), sin(angle.x)) * (0.72 + 0.28 * cos(angle.y)), 0.28 * sin(angle.y));
}

void main() {
    const ivec2 corners[6] = {{0, 0}, {1, 0}, {0, 1}, {0, 1}, {1, 0}, {1, 1}};
    int quad = gl_VertexID / 6;
    vec2 at = vec2(ivec2(quad % SIDE, quad / SIDE) + corners[gl_VertexID % 6]) / SIDE;
    vec3 seen = place.xyz + place.w * surface(at) - vec3(0, 3.2, 7.5);
    seen.yz = mat2(0.95, 0.312, -0.312, 0.95) * seen.yz;

    float near = lens.x, far = lens.y;
    float z = (seen.z * (far + near) + 2 * far * near) / (near - far);
    gl_Position = vec4(2.6 * seen.x / lens.z, 2.6 * seen.y, z, -seen.z);
}
