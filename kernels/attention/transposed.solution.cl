// Tangled from the chapter "attention"; edit it there.
kernel void transposed(global const float *a, global const float *x,
                       global float *y, uint rows, uint columns)
{
    uint column = get_global_id(0);
    if (column >= columns)
        return;
    float sum = 0;
    for (uint row = 0; row < rows; row++)
        sum += a[row * columns + column] * x[row];
    y[column] = sum;
}
