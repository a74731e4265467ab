// Tangled from the chapter "sort"; edit it there.
kernel void float_keys(global uint *bits, uint n, uint undo)
{
    uint i = get_global_id(0);
    if (i >= n)
        return;
    uint word = bits[i];
    bool top = word >> 31;
    bool negative = undo ? !top : top;
    bits[i] = negative ? ~word : word ^ 0x80000000;
}
