// The HUD and menus. quad_painter.py writes the rows, and lengths are in pixels.

VARYING vec2 offset;  // from the quad's centre, before it is turned
flat VARYING vec4 box;  // its centre and half size
flat VARYING vec4 details;
flat VARYING vec4 colour;
flat VARYING int kind;

#ifdef VERTEX
in vec4 row0, row1, row2, row3;
uniform vec2 clip_size;

void main() {
    box = row0;
    details = row1;
    colour = vec4(row2.rgb / 255.0, 1) * saturate(row2.a);
    kind = int(row3.y);
    vec2 reach = kind == PICTURE ? box.zw * border(details) : box.zw + float(kind == PANEL);
    offset = corner() * reach;
    place(box.xy + turned(offset, row3.x), clip_size);
}
#else
uniform sampler2D points;

// How much of a pixel a shape covers, if the pixel's centre is this far outside its edge.
float coverage(float outside) {
    return saturate(0.5 - outside);
}

float panel(float radius, float rim) {
    radius = clamp(radius, 0.0, min(box.z, box.w));
    vec2 beyond = abs(offset) - box.zw + radius;
    float outside = length(max(beyond, 0.0)) + min(max(beyond.x, beyond.y), 0.0) - radius;
    return coverage(outside) - (rim > 0.0 ? coverage(outside + rim) : 0.0);
}

float gradient(float first, float last, bool vertical) {
    vec2 share = offset / box.zw * 0.5 + 0.5;
    return saturate(mix(first, last, vertical ? share.y : share.x));
}

vec2 point(int index) {
    int width = textureSize(points, 0).x;
    return texelFetch(points, ivec2(index % width, index / width), 0).xy;
}

float line_or_polygon(int first, int count, float half_width) {
    vec2 here = box.xy + offset;
    vec2 start = point(kind == POLYGON ? first + count - 1 : first);
    float nearest = 1e9;
    bool inside = false;  // whether a ray to the right crosses an odd number of sides
    for (int i = 0; i < count; i++) {
        vec2 end = point(first + i);
        nearest = min(nearest, distance_to_segment(here, start, end));
        if ((start.y > here.y) != (end.y > here.y)) {
            float crossing = mix(start.x, end.x, (here.y - start.y) / (end.y - start.y));
            inside = inside != (here.x < crossing);
        }
        start = end;
    }
    return coverage(kind == POLYGON && inside ? -nearest : nearest - half_width);
}

void main() {
    if (kind == PICTURE) {
        pixel = colour * picture(details, offset / box.zw);
    } else if (kind == PANEL) {
        pixel = colour * panel(details.x, details.y);
    } else if (kind == GRADIENT) {
        pixel = colour * gradient(details.x, details.y, details.z > 0.0);
    } else {
        pixel = colour * line_or_polygon(int(details.x), int(details.y), details.z);
    }
}
#endif
