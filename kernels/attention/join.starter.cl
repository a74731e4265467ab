// Tangled from the chapter "attention"; edit it there.
kernel void join(global const float *top, global const float *total,
                 global const float *sum, global float *out, uint n)
{
}
