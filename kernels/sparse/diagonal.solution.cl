// Tangled from the chapter "sparse"; edit it there.
kernel void diagonal(global const uint *start, global const uint *column,
                     global const float *value, uint rows,
                     global float *out)
{
    uint row = get_global_id(0);
    if (row >= rows)
        return;
    float found = 0;
    for (uint k = start[row]; k < start[row + 1]; k++)
        if (column[k] == row)
            found = value[k];
    out[row] = found;
}
