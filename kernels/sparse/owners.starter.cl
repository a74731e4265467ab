// Tangled from the chapter "sparse"; edit it there.
kernel void owners(global const uint *start, uint rows, global uint *row)
{
}
