// Tangled from the chapter "stencil"; edit it there.
bool is_inside(uint x, uint y, uint w, uint h)
{
    return x > 0 && y > 0 && x + 1 < w && y + 1 < h;
}

kernel void sweep_v1_points(global const float *in, global float *out,
                            uint w, uint h)
{
    uint x = get_global_id(0), y = get_global_id(1), i = y * w + x;
    if (is_inside(x, y, w, h))
        out[i] = 0.25f * (in[i - 1] + in[i + 1] + in[i - w] + in[i + w]);
    else if (x < w && y < h)
        out[i] = in[i];
}

// Sets *moving if any point has changed by more than the tolerance.
kernel void any_change(global const float *a, global const float *b,
                       global uint *moving, uint n, float tolerance)
{
    local uint ours;
    uint i = get_global_id(0);
    if (get_local_id(0) == 0)
        ours = 0;
    barrier(CLK_LOCAL_MEM_FENCE); // cleared before anyone sets it
    if (i < n && !(fabs(a[i] - b[i]) <= tolerance))
        atomic_or(&ours, 1);
    barrier(CLK_LOCAL_MEM_FENCE); // everyone has answered
    if (get_local_id(0) == 0 && ours)
        atomic_or(moving, 1);
}

// Groups are up to 32 x 8.
kernel void sweep_v2_tiles(global const float *in, global float *out,
                           uint w, uint h)
{
    local float tile[10][34];
    int lx = get_local_id(0), wide = get_local_size(0);
    int ly = get_local_id(1), high = get_local_size(1);
    int x = get_global_id(0), y = get_global_id(1);
    for (int cell = ly * wide + lx; cell < 340; cell += wide * high) {
        int from_x = clamp(x - lx - 1 + cell % 34, 0, (int)w - 1);
        int from_y = clamp(y - ly - 1 + cell / 34, 0, (int)h - 1);
        tile[cell / 34][cell % 34] = in[from_y * w + from_x];
    }
    barrier(CLK_LOCAL_MEM_FENCE); // the tile and its halo are loaded
    if (is_inside(x, y, w, h))
        out[y * w + x] =
            0.25f * (tile[ly + 1][lx] + tile[ly + 1][lx + 2] +
                     tile[ly][lx + 1] + tile[ly + 2][lx + 1]);
    else if (x < w && y < h)
        out[y * w + x] = tile[ly + 1][lx + 1];
}

#define STRIP 8

// One work-item computes STRIP points of a column.
kernel void sweep_v3_strips(global const float *restrict in,
                            global float *restrict out, uint w, uint h)
{
    int x = get_global_id(0), top = get_global_id(1) * STRIP;
    if (x >= w)
        return;
    float column[STRIP + 2], beside[STRIP];
#pragma unroll
    for (int j = 0; j < STRIP + 2; j++)
        column[j] = in[clamp(top + j - 1, 0, (int)h - 1) * w + x];
#pragma unroll
    for (int j = 0; j < STRIP; j++) {
        uint i = min(top + j, (int)h - 1) * w + x;
        beside[j] = in[i - (x > 0)] + in[i + (x + 1 < w)];
    }
#pragma unroll
    for (int j = 0; j < STRIP; j++) {
        float mean = 0.25f * (beside[j] + column[j] + column[j + 2]);
        if (top + j < h)
            out[(top + j) * w + x] =
                is_inside(x, top + j, w, h) ? mean : column[j + 1];
    }
}

kernel void sweep_v4_rows(global const float *in, global float *out,
                          uint w, uint h)
{
    uint y = get_global_id(1), x = 1;
    global const float *at = in + y * w;
    out += y * w;
    out[0] = at[0];
    for (; y > 0 && y + 1 < h && x + 8 < w; x += 8)
        vstore8(0.25f * (vload8(0, at + x - 1) + vload8(0, at + x + 1) +
                         vload8(0, at + x - w) + vload8(0, at + x + w)),
                0, out + x);
    for (global const float *p = at + x; x < w; x++, p++)
        out[x] = is_inside(x, y, w, h)
                     ? 0.25f * (p[-1] + p[1] + *(p - w) + p[w])
                     : *p;
}
