// Copies the frame to the window, whose first row is at the bottom.

#ifndef VERTEX
uniform sampler2D frame;

void main() {
    pixel = vec4(texture(frame, vec2(share.x, 1.0 - share.y)).rgb, 1);
}
#endif
