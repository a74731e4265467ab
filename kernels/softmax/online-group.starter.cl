// Tangled from the chapter "softmax"; edit it there.
kernel void log_sum_exp(global const float *x, global float *out,
                        uint length)
{
    // my-share-online
    x += get_group_id(0) * length;
    float top = -FLT_MAX, sum = 0;
    for (uint k = get_local_id(0); k < length; k += get_local_size(0)) {
        float score = x[k], e = exp(-fabs(score - top));
        sum = score > top ? sum * e + 1 : sum + e;
        top = fmax(top, score);
    }

    if (get_local_id(0) == 0)
        out[get_group_id(0)] = top + log(sum);
}
