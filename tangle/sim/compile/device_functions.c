/* The built-in functions that are instructions of the machine. library.h explains the columns. */
#include "generator.h"

enum { PLAIN = OF(SIM_I32) | ALONE, SHARED = INTS | LONGS | REALS | ALONE };

#define QUERY(name, signature, query)                                                              \
    {                                                                                              \
        name, signature, PLAIN, .form = FORM_QUERY, query                                          \
    }
#define ATOMIC(name, signature, more, operation)                                                   \
    {"atomic_" name, signature, INTS | (more) | ALONE, .form = FORM_ATOMIC, operation},            \
    {                                                                                              \
        "atom_" name, signature, INTS | LONGS | ALONE, .form = FORM_ATOMIC, operation              \
    }
#define EXCHANGE(name, signature, types, exchange, detail)                                         \
    {                                                                                              \
        "sub_group_" name, signature, types, .form = FORM_EXCHANGE, exchange, detail               \
    }
#define FOLDS(name, exchange)                                                                      \
    EXCHANGE(name "add", "TT", SHARED, exchange, SIM_FOLD_ADD),                                    \
        EXCHANGE(name "min", "TT", SHARED, exchange, SIM_FOLD_MIN),                                \
        EXCHANGE(name "max", "TT", SHARED, exchange, SIM_FOLD_MAX)
#define IMAGES(suffix, element)                                                                    \
    {"read_image" suffix, "Txmc Txmd Txc", OF(element) | WIDE(4), .form = FORM_IMAGE_READ},        \
    {                                                                                              \
        "write_image" suffix, "vycT", OF(element) | WIDE(4), .form = FORM_IMAGE_WRITE              \
    }

static const Builtin device_functions[] = {
    QUERY("get_work_dim", "u", SIM_WORK_DIM),
    QUERY("get_global_size", "zu", SIM_GLOBAL_SIZE),
    QUERY("get_global_id", "zu", SIM_GLOBAL_ID),
    QUERY("get_local_size", "zu", SIM_LOCAL_SIZE),
    QUERY("get_local_id", "zu", SIM_LOCAL_ID),
    QUERY("get_num_groups", "zu", SIM_NUM_GROUPS),
    QUERY("get_group_id", "zu", SIM_GROUP_ID),
    QUERY("get_global_offset", "zu", SIM_GLOBAL_OFFSET),
    QUERY("get_sub_group_size", "u", SIM_SUB_GROUP_SIZE),
    QUERY("get_max_sub_group_size", "u", SIM_MAX_SUB_GROUP_SIZE),
    QUERY("get_num_sub_groups", "u", SIM_NUM_SUB_GROUPS),
    QUERY("get_enqueued_num_sub_groups", "u", SIM_NUM_SUB_GROUPS),
    QUERY("get_sub_group_id", "u", SIM_SUB_GROUP_ID),
    QUERY("get_sub_group_local_id", "u", SIM_SUB_GROUP_LOCAL_ID),

    ATOMIC("add", "TAT", 0, SIM_ATOMIC_ADD),
    ATOMIC("sub", "TAT", 0, SIM_ATOMIC_SUB),
    ATOMIC("inc", "TA", 0, SIM_ATOMIC_ADD),
    ATOMIC("dec", "TA", 0, SIM_ATOMIC_SUB),
    ATOMIC("xchg", "TAT", OF(SIM_F32), SIM_ATOMIC_XCHG),
    ATOMIC("cmpxchg", "TATT", 0, SIM_ATOMIC_CMPXCHG),
    ATOMIC("min", "TAT", 0, SIM_ATOMIC_MIN),
    ATOMIC("max", "TAT", 0, SIM_ATOMIC_MAX),
    ATOMIC("and", "TAT", 0, SIM_ATOMIC_AND),
    ATOMIC("or", "TAT", 0, SIM_ATOMIC_OR),
    ATOMIC("xor", "TAT", 0, SIM_ATOMIC_XOR),

    {"barrier", "vu", PLAIN, .form = FORM_BARRIER},
    {"sub_group_barrier", "vu", PLAIN, .form = FORM_BARRIER, 1},
    {"mem_fence", "vu", PLAIN, .form = FORM_NOTHING},
    {"read_mem_fence", "vu", PLAIN, .form = FORM_NOTHING},
    {"write_mem_fence", "vu", PLAIN, .form = FORM_NOTHING},
    {"prefetch", "vgz", NUMBERS | ANY_WIDTH, .form = FORM_NOTHING},
    {"async_work_group_copy", "elgze eglze", NUMBERS | ANY_WIDTH, .form = FORM_ASYNC_COPY},
    {"async_work_group_strided_copy", "elgzze eglzze", NUMBERS | ANY_WIDTH,
     .form = FORM_ASYNC_COPY},
    {"wait_group_events", "viE", PLAIN, .form = FORM_WAIT},

    FOLDS("reduce_", SIM_REDUCE),
    FOLDS("scan_inclusive_", SIM_SCAN_INCLUSIVE),
    FOLDS("scan_exclusive_", SIM_SCAN_EXCLUSIVE),
    EXCHANGE("all", "ii", PLAIN, SIM_REDUCE, SIM_FOLD_MIN),
    EXCHANGE("any", "ii", PLAIN, SIM_REDUCE, SIM_FOLD_MAX),
    EXCHANGE("broadcast", "TTu", SHARED, SIM_BROADCAST, SIM_MOVE),
    EXCHANGE("shuffle", "TTu", NUMBERS | ALONE, SIM_SHUFFLE, SIM_MOVE),
    EXCHANGE("shuffle_xor", "TTu", NUMBERS | ALONE, SIM_SHUFFLE, SIM_XOR),
    EXCHANGE("shuffle_up", "TTu", NUMBERS | ALONE, SIM_SHUFFLE, SIM_SUBTRACT),
    EXCHANGE("shuffle_down", "TTu", NUMBERS | ALONE, SIM_SHUFFLE, SIM_ADD),

    IMAGES("f", SIM_F32),
    IMAGES("i", SIM_I32),
    IMAGES("ui", SIM_U32),
    {"get_image_width", "iY", PLAIN, .form = FORM_IMAGE_QUERY, SIM_IMAGE_WIDTH},
    {"get_image_height", "iY", PLAIN, .form = FORM_IMAGE_QUERY, SIM_IMAGE_HEIGHT},
    {"get_image_depth", "iY", PLAIN, .form = FORM_IMAGE_QUERY, SIM_IMAGE_DEPTH},
    {"get_image_array_size", "zY", PLAIN, .form = FORM_IMAGE_QUERY, SIM_IMAGE_LAYERS},
    {"get_image_channel_data_type", "iY", PLAIN, .form = FORM_IMAGE_QUERY, SIM_IMAGE_DATA_TYPE},
    {"get_image_channel_order", "iY", PLAIN, .form = FORM_IMAGE_QUERY, SIM_IMAGE_ORDER},
    {"get_image_dim", "cY", PLAIN, .form = FORM_IMAGE_SIZE},
    {0}};

const Builtin *const builtin_tables[] = {device_functions, library_math, library_integers,
                                         library_vectors, NULL};
