// Tangled from the chapter "svm-pipes"; edit it there.
#include "lesson.h"
#include "tree.h"

static void share_and_search(const Lesson *cl, cl_kernel kernel,
                             const cl_int *keys, cl_uint n,
                             const char *name)
{
    // flatten
    Node *pool = host_alloc(n, sizeof(Node));
    cl_uint used = grow(pool, keys, n);
    cl_int4 *flat = host_alloc(used, sizeof(cl_int4));
    for (cl_uint i = 0; i < used; i++) {
        for (int side = 0; side < 2; side++) {
            const Node *child = pool[i].child[side];
            flat[i].s[side] = child ? (cl_int)(child - pool) : -1;
        }
        flat[i].s[2] = pool[i].key;
        flat[i].s[3] = pool[i].value;
    }
    cl_mem tree = lesson_buffer(cl, used * sizeof(cl_int4), flat);

    SET_ARG(kernel, 0, tree);
    search(cl, kernel, keys, n, name);
    CL_CHECK(clReleaseMemObject(tree));
    free(flat);
    free(pool);
}

int main(void)
{
    Lesson cl = lesson_open();
    cl_program program =
        lesson_build(&cl, "kernels/svm-pipes/indices.cl", NULL);

    // each-size
    cl_kernel kernel = lesson_kernel(program, "find");
    const cl_uint sizes[] = {1, 127, 129, 211,
                             lesson_size(&cl, 300, 1 << 16, 1 << 18)};
    for (size_t s = 0; s < COUNT_OF(sizes); s++) {
        cl_uint n = sizes[s];
        cl_int *keys = random_keys(n, n);
        const char *name = s + 1 == COUNT_OF(sizes) ? "find" : NULL;
        share_and_search(&cl, kernel, keys, n, name);
        free(keys);
    }
    CL_CHECK(clReleaseKernel(kernel));
    CL_CHECK(clReleaseProgram(program));
    lesson_close(&cl);

    return 0;
}
