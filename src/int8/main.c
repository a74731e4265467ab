// Tangled from the chapter "int8"; edit it there.
#include "half.h"

// Returns the row's scale, and leaves in w the values that q encodes.
static float quantize_row(float *w, cl_char *q, size_t k)
{
    float largest = 0;
    for (size_t i = 0; i < k; i++)
        largest = fabsf(w[i]) > largest ? fabsf(w[i]) : largest;
    float scale = largest > 0 ? largest / 127 : 1;
    for (size_t i = 0; i < k; i++) {
        q[i] = (cl_char)rintf(w[i] / scale);
        w[i] = scale * q[i];
    }
    return scale;
}

static float quantize_input(float *x, cl_uchar *q, size_t k,
                            cl_int *zero)
{
    float low = 0, high = 0; // the range must include zero
    for (size_t i = 0; i < k; i++) {
        low = fminf(low, x[i]);
        high = fmaxf(high, x[i]);
    }
    float scale = high > low ? (high - low) / 255 : 1;
    *zero = (cl_int)rintf(-low / scale);
    for (size_t i = 0; i < k; i++) {
        float mark = rintf(x[i] / scale) + *zero;
        q[i] = (cl_uchar)fmaxf(0, fminf(mark, 255));
        x[i] = scale * (q[i] - *zero);
    }
    return scale;
}

int main(int argc, char **argv)
{
    enum { FP32, KHRONOS, PTX };
    int rival = host_choose(argc, argv, "fp32|khronos|ptx");
    Harness *h = harness_open("kernels/int8/layer.cl", NULL);

    // choose-the-file
    cl_device_id device = h->cl.device;
    if (rival == KHRONOS &&
        lesson_has_extension(device, "cl_khr_integer_dot_product")) {
        harness_use(h, "kernels/int8/khronos.cl", "-cl-std=CL3.0");
    } else if (rival == PTX && lesson_ptx_version(device) >= 61) {
        harness_use(h, "kernels/int8/ptx.cl", NULL);
    } else if (rival != FP32) {
        harness_close(h);
        lesson_skip_device("this device has no %s dot product", argv[1]);
    }

    for (int i = 0; i < LAYERS; i++) {
        Layer layer = layer_case(h, i);
        cl_uint m = layer.m, k = layer.k;
        if (rival == FP32)
            layer_run_fp32(h, &layer);

        // quantize-the-layer
        cl_char *w = ZEROS(h, cl_char, m * k);
        cl_uchar *x = ZEROS(h, cl_uchar, k);
        float *w_scale = ZEROS(h, float, m);
        cl_int *w_sum = ZEROS(h, cl_int, m);
        for (size_t row = 0; row < m; row++) {
            w_scale[row] = quantize_row(layer.w + row * k, w + row * k, k);
            for (size_t col = 0; col < k; col++)
                w_sum[row] += w[row * k + col];
        }
        cl_int zero;
        float x_scale = quantize_input(layer.x, x, k, &zero);

        cl_mem in[] = {UPLOAD(h, w, m * k), UPLOAD(h, x, k),
                       UPLOAD(h, w_scale, m), UPLOAD(h, w_sum, m)};
        Format f = {"layer_int8", "int8", 1 + 8.0 / k, 1e-5,
                    {VALUE(in[0]), VALUE(in[1]), VALUE(in[2]),
                     VALUE(in[3]), VALUE(x_scale), VALUE(zero)}};
        layer_run(h, &layer, f);
        f.kernel = "layer_dot";
        f.name = "dot";
        if (rival != FP32)
            layer_run(h, &layer, f);
    }
    return harness_close(h);
}
