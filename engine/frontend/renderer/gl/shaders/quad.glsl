// The start of every shader.

#ifdef VERTEX
#define VARYING out  // what the vertex half hands to the fragment half

// A quad is six vertices with no data of their own. This is the vertex's corner, from -1 to 1.
vec2 corner() {
    const vec2 CORNERS[6] = vec2[](
        vec2(-1, -1), vec2(1, -1), vec2(-1, 1), vec2(-1, 1), vec2(1, -1), vec2(1, 1));
    return CORNERS[gl_VertexID % 6];
}

// Put the vertex at a pixel of a viewport of this size.
void place(vec2 pixel, vec2 size) {
    gl_Position = vec4(2.0 * pixel / size - 1.0, 0, 1);
}

vec2 turned(vec2 point, float angle) {
    float c = cos(radians(angle)), s = sin(radians(angle));
    return angle == 0.0 ? point : mat2(c, s, -s, c) * point;
}
#else
#define VARYING in

out vec4 pixel;  // its colour is premultiplied by its alpha, so with no alpha it is added
#endif

float saturate(float value) {
    return clamp(value, 0.0, 1.0);
}

float distance_to_segment(vec2 point, vec2 start, vec2 end) {
    vec2 along = end - start;
    float share = saturate(dot(point - start, along) / max(dot(along, along), 1e-9));
    return distance(point, start + along * share);
}
