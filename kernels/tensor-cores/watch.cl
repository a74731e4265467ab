// Tangled from the chapter "tensor-cores"; edit it there.
#define EACH(i, count) for (uint i = 0; i < (count); i++)

#if INT8
typedef int Sum;
typedef int2 Sum2;
#else
typedef float Sum;
typedef float2 Sum2;
#endif

// Stores this lane's share of the 16 x 8 results at (row, col).
void store_fragment(const Sum d[4], global Sum *c, uint m, uint n,
                    uint row, uint col)
{
    uint lane = get_local_id(0) % 32;
    col += lane % 4 * 2;
    EACH(i, 2) {
        uint my_row = row + lane / 4 + 8 * i;
        if (my_row < m && col < n) {
            global Sum *to = c + my_row * n + col;
            if (n % 2 == 0) {
                *(global Sum2 *)to = (Sum2)(d[2 * i], d[2 * i + 1]);
            } else {
                to[0] = d[2 * i];
                if (col + 1 < n) to[1] = d[2 * i + 1];
            }
        }
    }
}

kernel void holders(global Sum *c)
{
    Sum lane = get_local_id(0), d[4] = {lane, lane, lane, lane};
    store_fragment(d, c, 16, 8, 0, 0);
}
