// Tangled from the chapter "svm-pipes"; edit it there.
#include "language.h"
#include "tree.h"

#ifdef CL_VERSION_2_0
static bool fine;

static void share_and_search(const Lesson *cl, cl_kernel kernel,
                             const cl_int *keys, cl_uint n,
                             const char *name)
{
    // share-the-tree
    size_t bytes = n * sizeof(Node);
    cl_svm_mem_flags flags = CL_MEM_READ_WRITE;
    if (fine)
        flags |= CL_MEM_SVM_FINE_GRAIN_BUFFER;
    Node *pool = clSVMAlloc(cl->context, flags, bytes, 0);
    if (!pool)
        lesson_fail("clSVMAlloc failed for %zu bytes", bytes);
    if (!fine)
        CL_CHECK(clEnqueueSVMMap(cl->queue, CL_TRUE, CL_MAP_WRITE, pool,
                                 bytes, 0, NULL, NULL));
    grow(pool, keys, n);
    if (!fine)
        CL_CHECK(clEnqueueSVMUnmap(cl->queue, pool, 0, NULL, NULL));
    CL_CHECK(clSetKernelArgSVMPointer(kernel, 0, pool));
    search(cl, kernel, keys, n, name);
    clSVMFree(cl->context, pool);
}

int main(int argc, char **argv)
{
    fine = argc == 2 && strcmp(argv[1], "fine") == 0;
    if (!fine && (argc != 2 || strcmp(argv[1], "coarse") != 0))
        lesson_fail("usage: svm coarse|fine");
    Lesson cl = lesson_open();

    // ask-for-svm
    const char *language = newer_language(&cl, "SVM");
    cl_ulong has =
        lesson_device_number(cl.device, CL_DEVICE_SVM_CAPABILITIES);
    if (!(has & (fine ? CL_DEVICE_SVM_FINE_GRAIN_BUFFER
                      : CL_DEVICE_SVM_COARSE_GRAIN_BUFFER)))
        lesson_skip("this device has no %s-grained SVM", argv[1]);
    if (lesson_device_number(cl.device, CL_DEVICE_ADDRESS_BITS) !=
        8 * sizeof(void *))
        lesson_skip("host and device pointers differ in width");

    cl_program program =
        lesson_build(&cl, "kernels/svm-pipes/pointers.cl", language);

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
#else
int main(void)
{
    lesson_skip("these OpenCL headers have no SVM");
}
#endif
