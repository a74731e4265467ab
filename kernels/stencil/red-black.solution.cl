// Tangled from the chapter "stencil"; edit it there.
kernel void red_black(global float *grid, uint w, uint h, uint colour)
{
    uint x = get_global_id(0), y = get_global_id(1), i = y * w + x;
    if (x > 0 && y > 0 && x + 1 < w && y + 1 < h &&
        (x + y) % 2 == colour)
        grid[i] = 0.25f * (grid[i - 1] + grid[i + 1] + grid[i - w] +
                           grid[i + w]);
}
