// The vertex half of the shaders that fill their viewport.

VARYING vec2 share;  // of the way across and down it

#ifdef VERTEX
void main() {
    share = corner() * 0.5 + 0.5;
    place(share, vec2(1));
}
#endif
