// Tangled from the chapter "int4"; edit it there.
#include "int4.h"

static void experiment(Harness *h, Layer layer)
{
    cl_uint m = layer.m, k = layer.k;
    size_t local = harness_group(h, 64);
    double ms = CHECK(h, "layer_float", {m}, {local},
                      {OUT(layer.exact, m), VALUE(m), VALUE(k),
                       IN(layer.w, m * k), IN(layer.x, k)},
                      .tolerance = 1e-4,
                      .timed = layer_timed(h, &layer, "fp32"));
    layer_report(&layer, "fp32", ms, 4.0 * m * k, layer.exact);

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
    float *want = OWN(h, layer_product(&layer));

    // fold
    enum { FOLD = 128 };
    size_t width = FOLD * (size_t)(k / 32), height = divide_up(m, FOLD);
    cl_device_id device = h->cl.device;
    if (width > lesson_device_number(device, CL_DEVICE_IMAGE2D_MAX_WIDTH) ||
        height > lesson_device_number(device, CL_DEVICE_IMAGE2D_MAX_HEIGHT))
        lesson_skip("this device has no %zu×%zu images", width, height);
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

    cl_mem w[] = {UPLOAD(h, words, 4 * groups), OWN(h, image)};
    const char *names[] = {"buffer", "image"};
    for (size_t v = 0; v < COUNT_OF(names); v++) {
        const char *kernel = harness_text(h, "layer_%s", names[v]);
        ms = CHECK(h, kernel, {m}, {local},
                   {OUT(want, m), VALUE(m), VALUE(k), VALUE(w[v]),
                    IN(scales, groups), IN(layer.x, k)},
                   .tolerance = 1e-4,
                   .timed = layer_timed(h, &layer, names[v]));
        layer_report(&layer, names[v], ms, 18.0 * groups, want);
    }
}

int main(void)
{
    Harness *h = harness_open("kernels/int4/layer.cl", NULL);
    harness_require_images(h);
    for (int i = 0; i < LAYERS; i++)
        experiment(h, layer_case(h, i));
    return harness_close(h);
}
