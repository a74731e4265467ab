// Tangled from the chapter "stencil"; edit it there.
kernel void ring(global const float *in, global float *out, uint n)
{
}
