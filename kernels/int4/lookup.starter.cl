// Tangled from the chapter "int4"; edit it there.
kernel void lookup(global const uint *words, global const half *scales,
                   global const int *tokens, global float *out, uint k)
{
}
