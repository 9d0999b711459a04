// A Gaussian blur in one direction.

#ifndef VERTEX
const int REACH = 10;  // pixels of the shrunken picture
const float DEVIATION = 4.0;

uniform sampler2D bloom;
uniform vec2 size;  // the part of the texture that is in use
uniform vec2 direction;

void main() {
    vec4 total = vec4(0);  // the weights are summed in alpha
    for (int i = -REACH; i <= REACH; i++) {
        vec2 texel = clamp(share * size + direction * i, vec2(0.5), size - 0.5);
        vec3 colour = textureLod(bloom, texel / vec2(textureSize(bloom, 0)), 0.0).rgb;
        total += vec4(colour, 1) * exp(-0.5 * i * i / (DEVIATION * DEVIATION));
    }
    pixel = vec4(total.rgb / total.a, 0);
}
#endif
