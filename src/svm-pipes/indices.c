// Tangled from the chapter "svm-pipes"; edit it there.
#include "tree.h"

int main(void)
{
    Harness *h = harness_open("kernels/svm-pipes/indices.cl", NULL);
    cl_kernel kernel = harness_kernel(h, "find");
    for (Size s = tree_sizes(h); next_size(h, &s);) {
        cl_uint n = s.n;
        cl_int *keys = harness_ints(h, n, 0, 2 * n - 1);

        // flatten
        Node *pool = ZEROS(h, Node, n);
        cl_uint used = grow(pool, keys, n);
        cl_int4 *flat = ZEROS(h, cl_int4, used);
        for (cl_uint i = 0; i < used; i++) {
            for (int side = 0; side < 2; side++) {
                const Node *child = pool[i].child[side];
                flat[i].s[side] = child ? (cl_int)(child - pool) : -1;
            }
            flat[i].s[2] = pool[i].key;
            flat[i].s[3] = pool[i].value;
        }
        cl_mem nodes = UPLOAD(h, flat, used);

        SET_ARG(kernel, 0, nodes);
        search(h, keys, s);
    }
    return harness_close(h);
}
