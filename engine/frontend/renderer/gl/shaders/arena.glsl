// Everything in a scene. arena_quads.py writes the rows, and lengths are in units.

VARYING vec2 point;  // on the map
VARYING vec2 spot;  // in the quad
flat VARYING vec4 region;
flat VARYING vec3 tint;
flat VARYING float alpha;
flat VARYING int kind;

#ifdef VERTEX
in vec4 row0, row1, row2, row3, row4;
uniform float clock;  // the scene's time

// A burst's particle, as ThrownParticle in engine/api/scene.py describes it.
void move(inout vec2 origin, inout float scale, inout float opacity) {
    float growth = row3.w, fade_in = row4.x, death = row4.y, life = row4.z;
    float seconds_left = mod(death - clock + CLOCK_PERIOD / 2.0, CLOCK_PERIOD) - CLOCK_PERIOD / 2.0;
    float left = saturate(seconds_left / life);
    origin -= row3.yz * left * left * left;
    scale -= growth * left * left;
    opacity *= left * saturate((1.0 - left) / max(fade_in, 1e-6));
}

void main() {
    region = row0;
    kind = int(row1.z);
    tint = vec3((ivec3(row1.w) >> ivec3(16, 8, 0)) & 255) / 255.0;
    vec2 origin = row2.xy;
    float scale = row2.w, opacity = row3.x;
    if (row4.z > 0.0) {
        move(origin, scale, opacity);
    }
    vec2 half_size = row1.xy * max(scale, 0.0);
    alpha = saturate(opacity) * (kind == SMOKE || kind == GLOW ? light_at(origin).a : 1.0);

    spot = corner();
    if (kind == BEAM) {
        spot.y *= 1.0 + 1.0 / max(half_size.y * zoom, 0.01);  // a pixel more, to smooth its edge
    } else if (kind != CHUNK) {
        spot *= border(region);
    }
    point = origin + (alpha > 0.0 ? turned(spot * half_size, row2.z) : vec2(0));
    place(point * zoom - camera, view_size);
}
#else
uniform sampler2DArray chunks;

vec3 beam(vec3 colour, float width) {
    const vec3 LAYERS[] = BEAM_LAYERS;
    float from_middle = abs(spot.y) * width * zoom * LAYERS[0].x / 2.0;  // pixels
    vec3 total = vec3(0);
    for (int i = 0; i < LAYERS.length(); i++) {
        float covered = saturate(max(width * zoom * LAYERS[i].x, 1.0) / 2.0 + 0.5 - from_middle);
        total = mix(total, mix(colour, vec3(1), LAYERS[i].z) * LAYERS[i].y, covered);
    }
    return total;
}

void main() {
    vec4 light = light_at(point);
    if (kind == BEAM) {
        float seen = smoothstep(0.1, 0.4, light.a);
        pixel = vec4(beam(region.rgb / 255.0, region.w) * alpha * seen, 0);
    } else if (kind == GLOW) {
        pixel = vec4(picture(region, spot).rgb * tint * alpha, 0);
    } else {
        vec3 chunk_texel = vec3(clamp(spot * 0.5 + 0.5, 0.0, 0.9999), region.x);
        pixel = kind == CHUNK ? textureLod(chunks, chunk_texel, 0.0) : picture(region, spot);
        bool on_map = point == clamp(point, vec2(0), map_size);
        pixel *= vec4(on_map ? light.rgb * tint : tint, 1) * alpha;
    }
}
#endif
