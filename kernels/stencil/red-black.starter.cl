// Tangled from the chapter "stencil"; edit it there.
kernel void red_black(global float *grid, uint w, uint h, uint colour)
{
}
