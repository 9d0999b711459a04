// Reading pictures from the atlas. A spot in a picture runs from -1 to 1, each way.

uniform sampler2D atlas;

// The spot half way into the picture's transparent border. A quad reaches that far, so that its
// edges are smooth.
vec2 border(vec4 region) {
    return 1.0 + 1.0 / max(region.zw, 1.0);
}

vec4 picture(vec4 region, vec2 spot) {
    vec2 texel = region.xy + region.zw * (spot * 0.5 + 0.5);
    return textureLod(atlas, texel / vec2(textureSize(atlas, 0)), 0.0);
}
