// Tangled from the chapter "attention"; edit it there.
kernel void window(global const float4 *q, global const float4 *k,
                   global const float4 *v, global float4 *out, uint n)
{
}
