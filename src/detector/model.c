// Tangled from the chapter "detector"; edit it there.
#include "detector.h"
#include <errno.h>

#define WEIGHTS "tiny_face_detector_model.bin"
#define MANIFEST "tiny_face_detector_model-weights_manifest.json"
enum { TENSORS = 19, WEIGHT_BYTES = 193321 };

typedef struct {
    Harness *h;
    const uint8_t *next;
    double ranges[TENSORS][2];
    int tensor;
} Reader;

static void *read_file(Harness *h, const char *name, size_t *size)
{
    const char *folder = getenv("MODEL");
    folder = folder && *folder ? folder : "downloads/model";
    const char *path = harness_text(h, "%s/%s", folder, name);
    char *text = host_try_read_file(path, size);
    if (!text && errno == ENOENT)
        lesson_skip("no weights: run \"make setup model\", or name "
                    "their folder in MODEL");
    if (!text)
        lesson_fail("%s: %s", path, strerror(errno));
    return OWN(h, text);
}

static void require_sum(const char *name, const void *data, size_t size,
                        uint32_t want)
{
    uint32_t sum = 2166136261U;
    for (size_t i = 0; i < size; i++)
        sum = (sum ^ ((const uint8_t *)data)[i]) * 16777619U;
    if (sum != want)
        lesson_fail("%s is damaged, or belongs to another model:\n"
                    "\"make setup model\" fetches a good copy", name);
}

static Reader read_model(Harness *h)
{
    size_t size = 0;
    Reader r = {h, .next = read_file(h, WEIGHTS, &size)};
    require_sum(WEIGHTS, r.next, size == WEIGHT_BYTES ? size : 0,
                0x693d29d5U);
    char *at = read_file(h, MANIFEST, NULL);
    for (int i = 0; at && i < 2 * TENSORS; i++) {
        at = strstr(at, i % 2 ? "\"min\"" : "\"scale\"");
        at = at ? strchr(at, ':') : NULL;
        r.ranges[i / 2][i % 2] = at ? strtod(at + 1, &at) : 0;
    }
    require_sum(MANIFEST, r.ranges, sizeof r.ranges, 0x24544ebbU);
    return r;
}

// The next matrix in the file, with its rows widened to `width`.
static float *next_tensor(Reader *r, int rows, int columns, int width)
{
    const double *range = r->ranges[r->tensor++]; // scale, minimum
    float *values = ZEROS(r->h, float, rows * width);
    for (int i = 0; i < rows; i++)
        for (int j = 0; j < columns; j++)
            values[i * width + j] = *r->next++ * range[0] + range[1];
    return values;
}

const Stage *model_open(Harness *h, int n)
{
    Reader r = read_model(h);
    Stage *model = ZEROS(h, Stage, STAGES);
    model[RESIZE] = (Stage){.side = n, .channels = 3};
    model[STEM] = (Stage){.side = (n - 2) / 2, .channels = 16};
    model[STEM].filter = next_tensor(&r, 27, 16, 16);
    model[STEM].bias = next_tensor(&r, 1, 16, 16);
    for (int i = FIRST_BLOCK; i <= HEAD; i++) {
        Stage *s = &model[i];
        int side = s[-1].side, depth = s[-1].channels;
        s->side = i < LAST_BLOCK ? (side + 1) / 2 : side;
        s->channels = i == HEAD ? CELL_FLOATS : 2 * depth;
        if (i != HEAD)
            s->depthwise = next_tensor(&r, 9, depth, depth);
        int columns = i == HEAD ? HEAD_CHANNELS : s->channels;
        s->filter = next_tensor(&r, depth, columns, s->channels);
        s->bias = next_tensor(&r, 1, columns, s->channels);
    }
    return model;
}
