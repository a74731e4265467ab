// Tangled from the chapter "hardware"; edit it there.
// One work-item stirs one number, in one of two ways. The way changes
// after every `period` work-items.
kernel void branch(global const uint *in, global uint *out, uint n,
                   uint period)
{
    uint i = get_global_id(0);
    if (i >= n)
        return;
    uint x = in[i];
    if (i / period % 2 == 0)
        for (int round = 0; round < 100; round++)
            x = (x ^ (x >> 7)) * 5;
    else
        for (int round = 0; round < 100; round++)
            x = (x * 3) ^ (x >> 9);
    out[i] = x;
}
