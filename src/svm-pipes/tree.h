// Tangled from the chapter "svm-pipes"; edit it there.
#ifndef SVM_PIPES_TREE_H
#define SVM_PIPES_TREE_H

#include "harness.h"

typedef struct Node {
    struct Node *child[2]; // smaller keys, larger keys
    cl_int key, value;
} Node;

// Adds keys[i] with the value i, and returns the number of nodes.
static inline cl_uint grow(Node *pool, const cl_int *keys, cl_uint n)
{
    Node *root = NULL;
    cl_uint used = 0;
    for (cl_uint i = 0; i < n; i++) {
        Node **link = &root;
        while (*link && (*link)->key != keys[i])
            link = &(*link)->child[keys[i] > (*link)->key];
        if (!*link) {
            pool[used] = (Node){.key = keys[i], .value = (cl_int)i};
            *link = &pool[used++];
        }
    }
    return used;
}

// The answers to m queries. Keys and queries lie below 2n.
static inline cl_int *look_up(Harness *h, const cl_int *keys, cl_uint n,
                              const cl_int *queries, cl_uint m)
{
    cl_int *table = ZEROS(h, cl_int, 2 * n);
    for (cl_uint key = 0; key < 2 * n; key++)
        table[key] = -1;
    for (cl_int i = (cl_int)n - 1; i >= 0; i--)
        table[keys[i]] = i;
    cl_int *found = ZEROS(h, cl_int, m);
    for (cl_uint i = 0; i < m; i++)
        found[i] = table[queries[i]];
    return found;
}

static inline Size tree_sizes(Harness *h)
{
    cl_uint keys = lesson_size(&h->cl, 300, 1 << 16, 1 << 18);
    return (Size){.large = {keys}};
}

static inline void search(Harness *h, const cl_int *keys, Size s)
{
    cl_uint n = s.n, many = lesson_size(&h->cl, 300, 1 << 15, 1 << 22);
    cl_uint m = s.is_large ? many : n;
    cl_int *queries = harness_ints(h, m, 0, 2 * n - 1);
    queries[0] = keys[n - 1];
    cl_int *found = look_up(h, keys, n, queries, m);
    CHECK(h, "find", {m}, {harness_group(h, 128)},
          {ALREADY_SET, IN(queries, m), OUT(found, m), VALUE(m)},
          .timed = {"find", .size = harness_text(h, "%u lookups", m)});
    if (s.is_large)
        printf("every lookup correct, in trees of up to %u keys\n", n);
}

#endif
