// Tangled from the chapter "detector"; edit it there.
float overlap(int4 a, int4 b)
{
    int2 sides = min(a.lo + a.hi, b.lo + b.hi) - max(a.lo, b.lo);
    sides = max(sides, 0);
    float both = sides.x * sides.y;
    return both / (a.z * a.w + b.z * b.w - both);
}

kernel void rivals(global const int4 *boxes, global uint *masks,
                   uint n, float limit)
{
    uint i = get_global_id(0), w = get_global_id(1);
    if (i >= n)
        return;
    int4 mine = boxes[i];
    uint bits = 0, words = (n + 31) / 32;
    for (uint b = 0; b < 32 && 32 * w + b < i; b++)
        if (overlap(mine, boxes[32 * w + b]) > limit)
            bits |= 1u << b;
    masks[i * words + w] = bits;
}
