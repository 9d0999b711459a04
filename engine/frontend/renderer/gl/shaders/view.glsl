// What the passes of one view share. lighting.py fills it in. Lengths are in units of the map.

struct Light {
    vec2 origin;
    float radius;
    vec3 colour;  // 0 to 255
};

layout(std140) uniform View {
    vec2 camera, view_size;  // pixels: the view's top left corner on the map, and its size
    vec2 map_size;
    vec2 grid_corner;  // of the light map
    vec2 eye;
    float has_eye;
    float cell;  // the side of one pixel of the light map
    float zoom, brightness, quality, light_count;
    Light lights[MAX_LIGHTS];
};

const float PI = 3.14159265;
const float FAR = 16384.0;  // the distance that the shadow map stores as 1

uniform sampler2D light_map;

// The light at a point, and in alpha how well the eye sees it.
vec4 light_at(vec2 point) {
    point = clamp(point, camera / zoom, (camera + view_size) / zoom);
    vec2 texel = (point - grid_corner) / cell;
    return textureLod(light_map, texel / vec2(textureSize(light_map, 0)), 0.0);
}

// Where a direction is in a row of the shadow map.
float ray_of(vec2 direction) {
    return (atan(direction.y, direction.x + 1e-6) / (2.0 * PI) + 0.5) * RAYS;
}

// A light's strength, from its middle at 0 to its rim at 1.
float falloff(float share) {
    return smoothstep(0.0, 1.0, 1.0 - share);
}
