// Draws one wall's edge into each row of the shadow map: row 0 is the eye's, and then the lights'.
// An edge takes two quads in a row, since it may cross the direction at which the row wraps round.

const float INTO_WALL = 12.0;  // how far a ray enters a wall, so that the wall's face shows
const float SHORT_OF_BACK = 5.0;  // light stops this far before it would come out of a wall

flat VARYING vec2 to_line;  // from the source, to the nearest point of the edge's endless line
flat VARYING vec2 limits;  // the least and the greatest distance of the edge
flat VARYING float depth;  // added to the distance

#ifdef VERTEX
in vec4 row0;  // the edge's two ends

void main() {
    int row = gl_VertexID / 12;
    bool second = gl_VertexID % 12 >= 6;
    vec2 source = row == 0 ? eye : lights[max(row - 1, 0)].origin;
    float reach = row == 0 ? has_eye * FAR : lights[max(row - 1, 0)].radius;
    vec2 start = row0.xy - source, end = row0.zw - source;
    vec2 outward = normalize(vec2(end.y - start.y, start.x - end.x) + 1e-9);
    float behind = dot(start, outward);  // how far the source is on the solid side
    bool front = behind < -0.01, back = row > 0 && behind > GRAZE;

    to_line = outward * behind;
    limits = vec2(distance_to_segment(vec2(0), start, end), max(length(start), length(end)));
    depth = front ? INTO_WALL : -SHORT_OF_BACK;

    // Edges that share a corner agree on its ray, so no ray slips between them.
    vec2 rays = front ? vec2(ray_of(end), ray_of(start)) : vec2(ray_of(start), ray_of(end));
    if (rays.x - rays.y > RAYS / 4) {
        rays = second ? vec2(0, rays.y) : vec2(rays.x, RAYS);
    } else if (second) {
        rays = vec2(0);
    }
    if (!(front || back) || limits.x >= reach) {
        rays = vec2(0);
    }
    vec2 texel = vec2(corner().x < 0.0 ? rays.x : rays.y, row + int(corner().y > 0.0));
    place(texel, vec2(RAYS, 1 + MAX_LIGHTS));
}
#else
void main() {
    float angle = (gl_FragCoord.x / RAYS - 0.5) * 2.0 * PI;
    float towards = max(dot(vec2(cos(angle), sin(angle)), to_line), 1e-9);
    gl_FragDepth = (clamp(dot(to_line, to_line) / towards, limits.x, limits.y) + depth) / FAR;
}
#endif
