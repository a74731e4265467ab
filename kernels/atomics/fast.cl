// Tangled from the chapter "atomics"; edit it there.
#define BINS 256

// Counts the four bytes of a word in the copy that starts at `mine`.
void count_word(uint word, local uint *mine)
{
    atomic_inc(&mine[(word & 255) * COPIES]);
    atomic_inc(&mine[(word >> 8 & 255) * COPIES]);
    atomic_inc(&mine[(word >> 16 & 255) * COPIES]);
    atomic_inc(&mine[(word >> 24) * COPIES]);
}

kernel void histogram_fast(global const uchar *data, global uint *bins,
                           uint n)
{
    local uint copies[BINS * COPIES];
    uint lid = get_local_id(0), size = get_local_size(0);
    for (uint i = lid; i < BINS * COPIES; i += size)
        copies[i] = 0;
    barrier(CLK_LOCAL_MEM_FENCE); // cleared before anyone counts

    // count-my-stretch
    local uint *mine = copies + lid % COPIES;
    uint vectors = n / 16, group = get_group_id(0);
    uint stretch = (vectors / (uint)get_global_size(0) + 1) * size;
    uint end = min(vectors, (group + 1) * stretch);
    for (uint i = group * stretch + lid; i < end; i += size) {
        uint4 words = ((global const uint4 *)data)[i];
        count_word(words.x, mine);
        count_word(words.y, mine);
        count_word(words.z, mine);
        count_word(words.w, mine);
    }
    if (get_global_id(0) == 0)
        for (uint i = 16 * vectors; i < n; i++)
            atomic_inc(&bins[data[i]]);

    barrier(CLK_LOCAL_MEM_FENCE); // counted before anyone merges

    // merge-the-copies
    for (uint b = lid; b < BINS; b += size) {
        uint total = 0;
        for (uint c = 0; c < COPIES; c++)
            total += copies[b * COPIES + (c + lid) % COPIES];
        atomic_add(&bins[b], total);
    }
}
