// Tangled from the chapter "int4"; edit it there.
#include "int4.h"

int main(void)
{
    Harness *h = harness_open("kernels/int4/layer.cl", NULL);
    harness_require_images(h);
    for (int i = 0; i < LAYERS; i++) {
        Layer layer = layer_case(h, i);
        cl_uint m = layer.m, k = layer.k;
        layer_run_fp32(h, &layer);

        // pack-the-weights
        size_t groups = (size_t)m * k / 32;
        cl_uint *words = ZEROS(h, cl_uint, 4 * groups);
        cl_half *scales = ZEROS(h, cl_half, groups);
        for (size_t g = 0; g < groups; g++) {
            cl_uchar codes[32];
            float scale = quantize_group(layer.w + g * 32, codes, 32);
            scales[g] = harness_to_half(scale);
            for (int j = 0; j < 32; j++)
                words[g * 4 + j % 4] |= (cl_uint)codes[j] << j / 4 * 4;
        }

        // fold
        enum { FOLD = 128 };
        size_t width = FOLD * (size_t)(k / 32), height = divide_up(m, FOLD);
        cl_device_id device = h->cl.device;
        if (width > lesson_device_number(device, CL_DEVICE_IMAGE2D_MAX_WIDTH) ||
            height > lesson_device_number(device, CL_DEVICE_IMAGE2D_MAX_HEIGHT))
            lesson_skip_device(
                "this device has no %zu×%zu images", width, height);
        cl_uint4 *pixels = ZEROS(h, cl_uint4, width * height);
        memcpy(pixels, words, groups * sizeof(cl_uint4));

        // create-the-image
        cl_image_format format = {CL_RGBA, CL_UNSIGNED_INT32};
        cl_image_desc shape = {.image_type = CL_MEM_OBJECT_IMAGE2D,
                               .image_width = width,
                               .image_height = height};
        cl_int status;
        cl_mem image = clCreateImage(h->cl.context,
                                     CL_MEM_READ_ONLY | CL_MEM_COPY_HOST_PTR,
                                     &format, &shape, pixels, &status);
        CL_CHECK_STATUS(status, "clCreateImage");

        cl_mem w = UPLOAD(h, words, 4 * groups);
        cl_mem s = UPLOAD(h, scales, groups), x = UPLOAD(h, layer.x, k);
        layer_run(h, &layer, (Format){"layer_buffer", "buffer",
                  18.0 / 32, 1e-4, {VALUE(w), VALUE(s), VALUE(x)}});
        layer_run(h, &layer, (Format){"layer_image", "image",
                  18.0 / 32, 1e-4, {VALUE(image), VALUE(s), VALUE(x)}});
        CL_CHECK(clReleaseMemObject(image));
    }
    return harness_close(h);
}
