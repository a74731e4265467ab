// Tangled from the chapter "svm-pipes"; edit it there.
#include "language.h"
#include "tree.h"

int main(int argc, char **argv)
{
#ifdef CL_VERSION_2_0
    bool fine = host_choose(argc, argv, "coarse|fine");
    Harness *h = harness_open("kernels/svm-pipes/pointers.cl", NULL);

    // ask-for-svm
    harness_build(h, "%s", newer_language(&h->cl, "SVM"));
    cl_ulong has =
        lesson_device_number(h->cl.device, CL_DEVICE_SVM_CAPABILITIES);
    if (!(has & (fine ? CL_DEVICE_SVM_FINE_GRAIN_BUFFER
                      : CL_DEVICE_SVM_COARSE_GRAIN_BUFFER)))
        lesson_skip_device("this device has no %s-grained SVM",
                           fine ? "fine" : "coarse");
    if (lesson_device_number(h->cl.device, CL_DEVICE_ADDRESS_BITS) !=
        8 * sizeof(void *))
        lesson_skip("host and device pointers differ in width");

    for (Size s = tree_sizes(h); next_size(h, &s);) {
        cl_uint n = s.n;
        cl_int *keys = harness_ints(h, n, 0, 2 * n - 1);

        // share-the-tree
        size_t bytes = n * sizeof(Node);
        cl_svm_mem_flags flags = CL_MEM_READ_WRITE;
        if (fine)
            flags |= CL_MEM_SVM_FINE_GRAIN_BUFFER;
        Node *pool = clSVMAlloc(h->cl.context, flags, bytes, 0);
        if (!pool)
            lesson_fail("clSVMAlloc failed for %zu bytes", bytes);
        if (!fine)
            CL_CHECK(clEnqueueSVMMap(h->cl.queue, CL_TRUE, CL_MAP_WRITE, pool,
                                     bytes, 0, NULL, NULL));
        grow(pool, keys, n);
        if (!fine)
            CL_CHECK(clEnqueueSVMUnmap(h->cl.queue, pool, 0, NULL, NULL));
        cl_kernel kernel = harness_kernel(h, "find");
        CL_CHECK(clSetKernelArgSVMPointer(kernel, 0, pool));
        search(h, keys, s);
        clSVMFree(h->cl.context, pool);
    }
    return harness_close(h);
#else
    (void)argc, (void)argv;
    lesson_skip("these OpenCL headers have no SVM");
#endif
}
