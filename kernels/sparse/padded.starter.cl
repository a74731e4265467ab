// Tangled from the chapter "sparse"; edit it there.
kernel void padded(global const int *column, global const float *value,
                   uint rows, uint width, global const float *x,
                   global float *y)
{
}
