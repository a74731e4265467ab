/* The machine, which runs a launch one warp at a time, and the interface of those who watch it. */
#ifndef SIM_MACHINE_H
#define SIM_MACHINE_H

#include "../operate.h"
#include "../sim.h"

#include <stdlib.h>

typedef uint32_t Lanes; /* a bit for each lane of a warp */

// NOLINTBEGIN(bugprone-macro-parentheses)
#define EACH_LANE(lane, lanes)                                                                     \
    for (Lanes lane##_left = (lanes), lane = 0;                                                    \
         lane##_left && (lane = (Lanes)__builtin_ctz(lane##_left), true);                          \
         lane##_left &= lane##_left - 1)
// NOLINTEND(bugprone-macro-parentheses)

enum { MAX_RESIDENT = 4, NO_PLACE = -1 };

/* What a pointer's top bits name. */
typedef struct {
    const char *name; /* NULL if this launch has no such thing */
    SimSpace space;
    SimType element;
    uint32_t row;
    size_t size;
    size_t start; /* in `memory`, or in a group's local or a work-item's private memory */
    SimMemory *memory;
    const uint8_t *initial;
    const SimImage *image;
    bool no_read, no_write;
} Object;

/* Where a register's unset lanes came from: an instruction, and the object that it read. */
typedef struct {
    uint32_t instruction, object;
} Origin;

typedef struct {
    SimValue lane[SIM_WARP];
    Lanes unset;
    Origin origin;
} Register;

typedef struct Group Group;

typedef struct {
    Group *group;
    uint32_t first; /* work-item, counted within the group */
    Lanes present;
    Lanes ready;             /* neither finished nor at a barrier */
    Lanes waiting;           /* at a barrier */
    uint32_t next[SIM_WARP]; /* the instruction of each lane that is not running just now */
    uint32_t copies;         /* asynchronous ones that it has asked for */
    Register *registers;
} Warp;

typedef struct {
    uint64_t operands[5];
    const SimInstruction *instruction;
    bool is_done;
} AsyncCopy;

struct Group {
    bool is_running;
    int slot;        /* among the resident groups */
    uint32_t number; /* in the launch */
    uint64_t id[3], steps;
    Warp *warps;
    SimMemory local, private;
    LIST(AsyncCopy) copies;
};

typedef enum { ACCESS_READ, ACCESS_WRITE, ACCESS_ATOMIC } AccessKind;

/* What one instruction of one warp did to memory. An asynchronous copy is made by a warp of its
 * own, whose one lane comes after the group's last work-item. */
typedef struct {
    const Warp *warp;
    uint32_t place;
    AccessKind kind;
    size_t size; /* in each lane */
    Lanes lanes;
    Lanes changed; /* those that wrote another value than was there */
    const Object *objects[SIM_WARP];
    size_t offsets[SIM_WARP];
    uint8_t *bytes[SIM_WARP], *unset[SIM_WARP];
    const SimValue *before, *after; /* of an atomic, by lane */
} Access;

typedef struct Machine Machine;

/* Any of these but `begin` and `end` may be NULL. If `begin` gives NULL, no other is called. */
typedef struct {
    void *(*begin)(Machine *machine);
    /* These lanes ran the instructions from `first` to before `end`. */
    void (*ran)(void *state, const Warp *warp, Lanes lanes, uint32_t first, uint32_t end);
    /* It has happened already. Private and constant variables are left out. */
    void (*access)(void *state, const Access *access);
    /* `warp` is NULL unless it is a sub-group's barrier. */
    void (*barrier)(void *state, const Group *group, const Warp *warp, uint32_t place,
                    uint32_t fences);
    void (*group_end)(void *state, const Group *group);
    void (*end)(void *state);
} Watcher;

extern const Watcher race_watcher, cost_watcher, trace_watcher;
enum { WATCHERS = 3 };

typedef struct {
    const char *kind;
    int place, other;
} Reported;

struct Machine {
    const SimLaunch *launch;
    const SimKernel *kernel;
    Arena arena;
    Object *objects;
    uint32_t object_count;
    uint64_t *argument_values; /* of pointers and images */
    uint64_t groups[3];
    uint32_t group_count, group_size, warp_count;
    size_t local_bytes, private_bytes;
    bool is_stopped;
    bool is_serial; /* one group at a time, as a watcher may ask in `begin` */
    struct {
        const Watcher *watcher;
        void *state;
    } watching[WATCHERS];
    int watcher_count;
    LIST(Reported) reported;
    Text printed[SIM_WARP];
};

#define TELL(machine, event, ...)                                                                  \
    for (int told = 0; told < (machine)->watcher_count; told++)                                    \
        if ((machine)->watching[told].watcher->event)                                              \
    (machine)->watching[told].watcher->event((machine)->watching[told].state, __VA_ARGS__)

/* One instruction, as some lanes of a warp run it. */
typedef struct {
    Machine *machine;
    Warp *warp;
    const SimInstruction *instruction;
    Lanes lanes;
} Step;

static inline Register *step_register(const Step *step, uint32_t r)
{
    return &step->warp->registers[r];
}

static inline Register *step_operand(const Step *step, uint32_t index)
{
    return step_register(step, step->machine->kernel->operands[step->instruction->a + index]);
}

/* Says which of the running lanes of `d` are unset now. */
static inline void step_mark(const Step *step, Register *d, Lanes unset, Origin origin)
{
    unset &= step->lanes;
    d->unset = (d->unset & ~step->lanes) | unset;
    if (unset)
        d->origin = origin;
}

static inline Origin step_origin(const Step *step, uint32_t object)
{
    return (Origin){(uint32_t)(step->instruction - step->machine->kernel->code), object};
}

/* objects.c */
void objects_lay_out(Machine *machine);

/* warp.c: runs until every lane waits or has finished, or another warp should have a turn. */
void warp_run(Machine *machine, Warp *warp);

/* arithmetic.c: the instructions that touch only registers. */
void step_compute(const Step *step);

/* memory.c */
/* Adds a lane to an access, or reports why it cannot be made and returns false. */
bool access_add(Machine *machine, Access *access, uint32_t lane, uint64_t pointer,
                size_t alignment);
void access_begin(Access *access, const Warp *warp, uint32_t place, AccessKind kind, size_t size);
void access_end(Machine *machine, Access *access);
/* Copies each lane's bytes, and ends both accesses. */
void access_copy(Machine *machine, Access *to, Access *from);
void step_load(const Step *step);
void step_store(const Step *step);
void step_copy(const Step *step);
void step_clear(const Step *step);
void step_atomic(const Step *step);

/* together.c: what work-items must all do. */
void step_sub_group(const Step *step);
void step_async_copy(const Step *step);
/* Once no lane is ready: passes the barrier that all wait at, and is false if the group is over. */
bool group_pass_barrier(Machine *machine, Group *group);

/* images.c */
void step_image(const Step *step);

/* print.c */
void step_print(const Step *step);

/* findings.c. `details` are more fields, each as "\tkey=value". */
bool finding_is_new(Machine *machine, const char *kind, int place, int other);
void finding_write(Machine *machine, const char *kind, int place, int other, const char *details,
                   ...) SIM_PRINTF(5);
/* Each kind is reported once for a pair of places in a launch. */
#define REPORT(machine, kind, place, other, ...)                                                   \
    (finding_is_new(machine, kind, (int)(place), (int)(other))                                     \
         ? finding_write(machine, kind, (int)(place), (int)(other), __VA_ARGS__)                   \
         : (void)0)
void log_place(const Machine *machine, const char *type, uint32_t place);
/* Reports a register that is about to decide something, if a running lane of it is unset. */
void step_use(const Step *step, const Register *used);
/* A work-item's global ID, as "5" or "(5, 2)". It lasts as long as the launch. */
const char *item_name(Machine *machine, uint32_t group, uint32_t item);
const char *space_name(SimSpace space);

#endif
