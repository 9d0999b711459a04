// Shrinks a view, and keeps only what is bright in it.

#ifndef VERTEX
const float THRESHOLD = 0.8, STRENGTH = 0.55;

uniform sampler2D frame;
uniform vec4 view;  // in the frame: x, y, width and height
uniform vec2 size;  // of the shrunken picture

void main() {
    vec3 total = vec3(0);
    for (int i = 0; i < 16; i++) {
        vec2 within = (vec2(i % 4, i / 4) - 1.5) / 4.0 / size;
        vec2 texel = view.xy + clamp((share + within) * view.zw, vec2(0.5), view.zw - 0.5);
        vec3 colour = textureLod(frame, texel / vec2(textureSize(frame, 0)), 0.0).rgb;
        total += colour * smoothstep(THRESHOLD, 1.0, max(colour.r, max(colour.g, colour.b)));
    }
    pixel = vec4(total * STRENGTH / 16.0, 0);
}
#endif
