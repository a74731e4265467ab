// Tangled from the chapter "int4"; edit it there.
#include "int4.h"

static void experiment(const Lesson *cl, Layer *layer,
                       cl_program program)
{
    layer_run_float(cl, layer, program);

    // pack-the-weights
    size_t groups = (size_t)layer->m * layer->k / 32;
    cl_uint *words = host_alloc(groups, sizeof(cl_uint4));
    float *scales = host_alloc(groups, sizeof(float));
    for (size_t g = 0; g < groups; g++) {
        cl_uchar codes[32];
        scales[g] = quantize_group(layer->w + g * 32, codes, 32);
        for (int j = 0; j < 32; j++)
            words[g * 4 + j % 4] |= (cl_uint)codes[j] << j / 4 * 4;
    }
    float *want = layer_product(layer);

    // fold
    enum { FOLD = 64 };
    size_t width = FOLD * (size_t)(layer->k / 32);
    size_t height = round_up(layer->m, FOLD) / FOLD;
    cl_device_id device = cl->device;
    if (width > lesson_device_number(device, CL_DEVICE_IMAGE2D_MAX_WIDTH) ||
        height > lesson_device_number(device, CL_DEVICE_IMAGE2D_MAX_HEIGHT))
        lesson_skip("this device has no %zu×%zu images", width, height);
    cl_uint4 *pixels = host_alloc(width * height, sizeof(cl_uint4));
    memcpy(pixels, words, groups * sizeof(cl_uint4));

    // create-the-image
    cl_image_format format = {CL_RGBA, CL_UNSIGNED_INT32};
    cl_image_desc shape = {.image_type = CL_MEM_OBJECT_IMAGE2D,
                           .image_width = width,
                           .image_height = height};
    cl_int status;
    cl_mem image =
        clCreateImage(cl->context, CL_MEM_READ_ONLY | CL_MEM_COPY_HOST_PTR,
                      &format, &shape, pixels, &status);
    CL_CHECK_STATUS(status, "clCreateImage");
    free(pixels);

    // run-both
    cl_mem w[] = {lesson_buffer(cl, groups * sizeof(cl_uint4), words),
                  image};
    cl_mem scale_buffer = half_buffer(cl, program, scales, groups);
    cl_mem x = lesson_buffer(cl, layer->k * sizeof(float), layer->x);
    const char *kernels[] = {"layer_buffer", "layer_image"};
    const char *names[] = {"buffer", "image"};
    for (size_t v = 0; v < COUNT_OF(kernels); v++) {
        cl_kernel kernel = lesson_kernel(program, kernels[v]);
        SET_ARG(kernel, 3, w[v]);
        SET_ARG(kernel, 4, scale_buffer);
        SET_ARG(kernel, 5, x);
        layer_run(cl, layer, kernel, names[v], want, 1e-4, 18.0 * groups);
        CL_CHECK(clReleaseKernel(kernel));
        CL_CHECK(clReleaseMemObject(w[v]));
    }
    CL_CHECK(clReleaseMemObject(x));
    CL_CHECK(clReleaseMemObject(scale_buffer));

    free(want);
    free(scales);
    free(words);
}

int main(void)
{
    Lesson cl = lesson_open();
    if (!lesson_device_number(cl.device, CL_DEVICE_IMAGE_SUPPORT)) {
        lesson_close(&cl);
        lesson_skip("this device has no images");
    }
    cl_program program =
        lesson_build_with_images(&cl, "kernels/int4/layer.cl");
    layer_sweep(&cl, program, experiment);
    CL_CHECK(clReleaseProgram(program));
    lesson_close(&cl);
    return 0;
}
