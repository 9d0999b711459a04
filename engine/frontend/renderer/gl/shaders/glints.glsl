// Light that glints along the edges of glass. It is brightest where the glass mirrors a light
// towards the eye, so it slides along as either of them moves.

const float HALF_WIDTH = 3.0;  // units
const float REACH = 1.6;  // times a light's radius
const float SCATTER = 0.35, MIRROR = 1.3, SHARPNESS = 24.0;  // of a moving light
const float SHEEN = 0.9, SHEEN_LENGTH = 26.0;  // of the light that is all round, and in units

VARYING vec2 point;
VARYING float across;  // -1 to 1
flat VARYING vec2 along;

#ifdef VERTEX
in vec4 row0;  // the edge's two ends

void main() {
    along = normalize(row0.zw - row0.xy + 1e-9);
    across = corner().y;
    point = (corner().x < 0.0 ? row0.xy : row0.zw) + vec2(along.y, -along.x) * across * HALF_WIDTH;
    place(point * zoom - camera, view_size);
}
#else
void main() {
    vec2 to_eye = (has_eye > 0.0 ? eye : (camera + view_size / 2.0) / zoom) - point;
    vec4 light = light_at(point);
    float slide = dot(to_eye, along) / SHEEN_LENGTH;
    vec3 glint = light.rgb * SHEEN * exp(-slide * slide);
    for (int i = 0; i < int(light_count); i++) {
        vec2 to_light = lights[i].origin - point;
        // A mirror image is where the ways to the light and to the eye lean equally, and apart.
        float lean = dot(normalize(to_light + 1e-6) + normalize(to_eye + 1e-6), along);
        float strength = falloff(length(to_light) / (lights[i].radius * REACH));
        strength *= (SCATTER + MIRROR * exp(-SHARPNESS * lean * lean));
        glint += lights[i].colour / 255.0 * strength * unblocked(1 + i, -to_light);
    }
    pixel = vec4(glint * falloff(abs(across)) * light.a, 0);
}
#endif
