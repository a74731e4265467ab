/* What the benchmark and its CUDA peers agree on: the problem sizes, and how a peer is run. */
#ifndef PEERS_H
#define PEERS_H

#include <stdbool.h>
#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

enum { VECTOR_LENGTH = 1 << 28, HISTOGRAM_BYTES = 1 << 30, BINS = 256, SORT_KEYS = 1 << 26 };
enum { SOFTMAX_ROWS = 65536, SOFTMAX_LENGTH = 4096 };

/* NHWC pictures and HWIO filters, padded by half a filter, with as many filters as channels. */
enum { CONV_IMAGES = 32, CONV_CHANNELS = 128, CONV_SIDE = 56 };

enum { SIDE = 16384, SPARSE_ROWS = 1 << 22 };
enum { HEADS = 4 * 16, TOKENS = 4096, FLOAT_WIDTH = 64, HALF_WIDTH = 128 };
enum { INPUTS = 4 };

/* The peer that moves a case's bytes without computing its answer. */
#define PEER_COPY "copy"

/* Pointers into CUDA's memory. */
typedef struct {
    void *in[INPUTS];
    void *out;
    const size_t *in_bytes;
} Operands;

typedef struct {
    const char *case_name; /* NULL ends a list */
    const char *name;
    /* Enqueues the work without waiting. The first call is checked and never timed. It also
     * allocates scratch memory and chooses an algorithm; both last until the process ends. */
    void (*enqueue)(const Operands *operands);
} Peer;

/* A list is empty if its library is missing. */
const Peer *algebra_peers(void);
const Peer *cub_peers(void);
const Peer *cudnn_peers(void);
const Peer *torch_peers(void);

/* Makes the CUDA device of this name current, if there is one. */
bool cuda_choose(const char *name);

/* A failure in these prints its cause and exits. */
void *cuda_alloc(size_t bytes);
void cuda_copy(void *to, const void *from, size_t bytes);
void cuda_fill(void *memory, int byte, size_t bytes);
void cuda_finish(void);

#ifdef __cplusplus
}
#endif
#endif
