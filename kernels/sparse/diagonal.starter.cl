// Tangled from the chapter "sparse"; edit it there.
kernel void diagonal(global const uint *start, global const uint *column,
                     global const float *value, uint rows,
                     global float *out)
{
}
