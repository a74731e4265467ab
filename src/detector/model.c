// Tangled from the chapter "detector"; edit it there.
#include "detector.h"

#include <errno.h>

enum { TENSORS = 19, WEIGHT_BYTES = 193321 };

static uint32_t checksum(const void *data, size_t size)
{
    uint32_t hash = 2166136261U;
    for (size_t i = 0; i < size; i++)
        hash = (hash ^ ((const uint8_t *)data)[i]) * 16777619U;
    return hash;
}

static char *read_model_file(const char *name, size_t *size)
{
    const char *folder = getenv("MODEL");
    char path[4096];
    snprintf(path, sizeof path, "%s/%s",
             folder && *folder ? folder : "downloads/model", name);
    FILE *file = fopen(path, "rb");
    if (!file && errno == ENOENT)
        lesson_skip("no weights: run \"make setup model\", or name "
                    "their folder in MODEL");
    if (file)
        fclose(file);
    return host_read_file(path, size);
}

static void require_intact(bool intact, const char *name)
{
    if (!intact)
        lesson_fail("%s is damaged, or belongs to another model:\n"
                    "\"make setup model\" fetches a good copy", name);
}

static void read_manifest(double ranges[TENSORS][2])
{
    const char *name = "tiny_face_detector_model-weights_manifest.json";
    const char *keys[] = {"\"scale\"", "\"min\""};
    char *text = read_model_file(name, NULL), *at = text;
    for (int i = 0; i < 2 * TENSORS; i++) {
        at = strstr(at, keys[i % 2]);
        at = at ? strchr(at, ':') : NULL;
        if (!at)
            break;
        ranges[i / 2][i % 2] = strtod(at + 1, &at);
    }
    uint32_t sum = checksum(ranges, TENSORS * sizeof *ranges);
    require_intact(sum == 0x24544ebbU, name);
    free(text);
}

typedef struct {
    const uint8_t *next;
    double ranges[TENSORS][2];
    int tensor;
} Reader;

static float *next_tensor(Reader *r, int rows, int columns, int width)
{
    const double *range = r->ranges[r->tensor++];
    float *values = host_alloc((size_t)rows * width, sizeof *values);
    for (int i = 0; i < rows; i++)
        for (int j = 0; j < columns; j++)
            values[i * width + j] =
                (float)(*r->next++ * range[0] + range[1]);
    return values;
}

void model_close(Model *model)
{
    for (int i = 0; i < STAGES; i++) {
        free(model->stage[i].bias);
        free(model->stage[i].filter);
        free(model->stage[i].depthwise);
    }
}

Model model_open(int n)
{
    const char *name = "tiny_face_detector_model.bin";
    size_t size = 0;
    char *bytes = read_model_file(name, &size);
    require_intact(size == WEIGHT_BYTES &&
                   checksum(bytes, size) == 0x693d29d5U, name);
    Reader r = {.next = (const uint8_t *)bytes};
    read_manifest(r.ranges);
    Model model = {{{.side = n, .channels = 3},
                    {.side = (n - 2) / 2, .channels = 16}}};
    for (int i = STEM; i < STAGES; i++) {
        Stage *s = &model.stage[i];
        int side = s[-1].side, depth = i == STEM ? 27 : s[-1].channels;
        if (i != STEM) {
            s->side = i < LAST_BLOCK ? (side + 1) / 2 : side;
            s->channels = i == HEAD ? CELL_FLOATS : 2 * depth;
        }
        if (i != STEM && i != HEAD)
            s->depthwise = next_tensor(&r, 9, depth, depth);
        int columns = i == HEAD ? HEAD_CHANNELS : s->channels;
        s->filter = next_tensor(&r, depth, columns, s->channels);
        s->bias = next_tensor(&r, 1, columns, s->channels);
    }
    free(bytes);
    return model;
}
