// Tangled from the chapter "sort"; edit it there.
kernel void float_keys(global uint *bits, uint n, uint undo)
{
    uint i = get_global_id(0);
    if (i < n)
        bits[i] ^= 0x80000000;
}
