// Reading the shadow map. A shadow's edge is softened by averaging a fan of rays.

const float FAN = 0.04;  // radians each side of the middle ray
const float LEAST_BLUR = 9.0;  // units each side, so that the light map's cells do not show
const float WIDEST_FAN = 0.3;
const float SOURCE_RADIUS = 16.0;  // at ULTRA, the eye and lights are discs this large
const float END_BLUR = 3.0;  // units each side of where a ray ends

uniform sampler2D shadow_map;

float ray_length(int row, float ray) {
    return texelFetch(shadow_map, ivec2(int(floor(ray)) & (RAYS - 1), row), 0).r * FAR;
}

// The fan for a true penumbra, which is sharp at the wall that casts it and widens from there.
float penumbra(int row, float ray, float range) {
    float search = 2.0 * FAN * RAYS / (2.0 * PI), total = 0.0, weights = 1e-6;
    for (int i = -12; i <= 12; i++) {
        float wall = max(ray_length(row, ray + search * i / 12.0), 1.0);
        float weight = saturate((range - wall) / 16.0) * (13 - abs(i));
        total += weight * SOURCE_RADIUS * (1.0 / wall - 1.0 / range);
        weights += weight;
    }
    return max(min(total / weights, 2.0 * FAN), max(1.5 * cell / range, 4.0 * PI / RAYS));
}

// How much of a row's source is seen from a point that is `offset` from it, from 0 to 1.
float unblocked(int row, vec2 offset) {
    float range = max(length(offset), 1.0), middle = ray_of(offset) - 0.5;
    bool ultra = quality >= ULTRA;
    float fan = ultra ? penumbra(row, middle + 0.5, range) : max(FAN, LEAST_BLUR / range);
    int taps = ultra ? 13 : 6;
    float spacing = min(fan, WIDEST_FAN) * RAYS / (2.0 * PI) / taps, total = 0.0;
    for (int i = 1 - taps; i < taps; i++) {
        float ray = middle + spacing * i;
        vec2 ends = vec2(ray_length(row, ray), ray_length(row, ray + 1.0));
        vec2 reached = smoothstep(-END_BLUR, END_BLUR, ends - range);
        total += mix(reached.x, reached.y, fract(ray)) * (taps - abs(i));
    }
    return total / (taps * taps);
}
