// The light on each cell of a view, and in alpha how well the eye sees the cell.

#ifndef VERTEX
uniform sampler2D baked_floor, baked_tops;

// Four readings between nodes blur the baked light, which hides its grid.
vec4 baked(sampler2D nodes, vec2 point) {
    vec2 size = vec2(textureSize(nodes, 0)), node = point / NODE_SPACING;
    vec4 total = vec4(0);
    for (int i = 0; i < 4; i++) {
        total += textureLod(nodes, (node + vec2(i % 2, i / 2)) / size, 0.0);
    }
    return vec4(total.rgb / STORED_STRENGTH, total.a) / 4.0;
}

void main() {
    vec2 point = grid_corner + gl_FragCoord.xy * cell;
    bool shadows = quality >= 2.0;
    vec3 light = baked(baked_floor, point).rgb;
    for (int i = 0; i < int(light_count); i++) {
        vec2 offset = point - lights[i].origin;
        float strength = LIGHT_STRENGTH * falloff(length(offset) / lights[i].radius);
        if (shadows && strength > 0.0) {
            strength *= unblocked(1 + i, offset);
        }
        light += lights[i].colour / 255.0 * strength;
    }
    float seen = has_eye > 0.0 ? unblocked(0, point - eye) : 1.0;
    light = min(light, 2.0) * mix(OUT_OF_SIGHT / 255.0, vec3(1), seen);

    vec4 top = baked(baked_tops, point);  // moving lights and shade do not reach a wall's top
    light = light * (1.0 - top.a) + top.rgb;

    vec3 normal = min(light, 1.0), glare = shadows ? light - normal : vec3(0);
    pixel = vec4(pow(max(normal, 1e-6), vec3(1.0 / brightness)) + glare, seen);
}
#endif
