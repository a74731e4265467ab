// Tangled from the chapter "svm-pipes"; edit it there.
#ifndef SVM_PIPES_TREE_H
#define SVM_PIPES_TREE_H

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

static inline cl_int *random_keys(cl_uint count, cl_uint n)
{
    cl_int *keys = host_alloc(count, sizeof(cl_int));
    for (cl_uint i = 0; i < count; i++)
        keys[i] = (cl_int)(host_random() % (2 * n));
    return keys;
}

static inline void search(const Lesson *cl, cl_kernel kernel,
                          const cl_int *keys, cl_uint n,
                          const char *name)
{
    cl_uint m = name ? lesson_size(cl, 300, 1 << 15, 1 << 22) : n;
    size_t bytes = m * sizeof(cl_int);
    cl_int *queries = random_keys(m, n);
    queries[0] = keys[n - 1];
    cl_int *table = host_alloc(2 * (size_t)n, sizeof(cl_int));
    cl_int *want = host_alloc(m, sizeof(cl_int));
    cl_int *got = host_alloc(m, sizeof(cl_int));
    for (cl_uint i = n; i > 0; i--)
        table[keys[i - 1]] = (cl_int)i;
    for (cl_uint i = 0; i < m; i++) {
        want[i] = table[queries[i]] - 1;
        got[i] = -2;
    }
    cl_mem in = lesson_buffer(cl, bytes, queries);
    cl_mem out = lesson_buffer(cl, bytes, got);
    SET_ARG(kernel, 1, in);
    SET_ARG(kernel, 2, out);
    SET_ARG(kernel, 3, m);
    size_t global = m, local = lesson_group_size(cl, kernel, 128);
    lesson_run(cl, kernel, 1, &global, &local);
    lesson_read(cl, out, bytes, got);
    check_ints("find", got, want, m);
    if (name) {
        printf("every lookup correct, in trees of up to %u keys\n", n);
        Timing timing = {0};
        while (timing_wants_more(&timing))
            timing_add(&timing,
                       lesson_run(cl, kernel, 1, &global, &local));
        report_timing(name, &timing, 0, NULL, "%u lookups", m);
    }
    CL_CHECK(clReleaseMemObject(out));
    CL_CHECK(clReleaseMemObject(in));
    free(got);
    free(want);
    free(table);
    free(queries);
}

#endif
