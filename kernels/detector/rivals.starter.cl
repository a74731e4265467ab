// Tangled from the chapter "detector"; edit it there.
kernel void rivals(global const int4 *boxes, global uint *masks,
                   uint n, float limit)
{
}
