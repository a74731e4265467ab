// Tangled from the chapter "attention"; edit it there.
// a is rows x columns, x has `rows` elements, and y has `columns`.
kernel void transposed(global const float *a, global const float *x,
                       global float *y, uint rows, uint columns)
{
}
