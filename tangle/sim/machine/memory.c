/* Loads, stores and atomics. Each is checked against the object that its pointer came from; one
 * that fails is reported and left out, and the kernel goes on. */
#include "machine.h"

void access_begin(Access *access, const Warp *warp, uint32_t place, AccessKind kind, size_t size)
{
    access->warp = warp;
    access->place = place;
    access->kind = kind;
    access->size = size;
    access->lanes = access->changed = 0;
    access->before = access->after = NULL;
}

static bool reject(Machine *machine, const Access *access, uint32_t lane, const Object *object,
                   int64_t offset, const char *kind)
{
    int64_t size = sim_type_size(object->element);
    int64_t length = (int64_t)object->size / size, index = offset / size - (offset % size < 0);
    if (index >= 0 && index < length && offset + (int64_t)access->size > (int64_t)object->size)
        index = length;
    REPORT(machine, kind, access->place, NO_PLACE,
           "\tspace=%s\tname=%s\tindex=%lld\tlength=%lld\toffset=%lld\titem=%s",
           space_name(object->space), object->name ? object->name : "", (long long)index,
           (long long)length, (long long)offset,
           item_name(machine, access->warp->group->number, access->warp->first + lane));
    return false;
}

SIM_INLINE bool add_lane(Machine *machine, Access *access, uint32_t lane, uint64_t pointer,
                         size_t alignment)
{
    uint64_t number = pointer >> SIM_OBJECT_SHIFT;
    const Object *object = &machine->objects[number < machine->object_count ? number : 0];
    uint64_t offset = pointer - sim_pointer((uint32_t)number, 0);
    bool reads = access->kind != ACCESS_WRITE, writes = access->kind != ACCESS_READ;
    const char *fault = !object->name ? "null-pointer"
                        : offset > object->size || access->size > object->size - offset
                            ? (writes ? "bad-write" : "bad-read")
                        : offset & (alignment - 1)   ? "misaligned"
                        : writes && object->no_write ? "read-only"
                        : reads && object->no_read   ? "write-only"
                                                     : NULL;
    if (fault)
        return reject(machine, access, lane, object, (int64_t)offset, fault);

    const Warp *warp = access->warp;
    const SimMemory *memory = object->space == SIM_LOCAL     ? &warp->group->local
                              : object->space == SIM_PRIVATE ? &warp->group->private
                                                             : object->memory;
    size_t at = object->start + (size_t)offset;
    if (object->space == SIM_PRIVATE)
        at += (warp->first + lane) * machine->private_bytes;
    access->lanes |= 1U << lane;
    access->objects[lane] = object;
    access->offsets[lane] = (size_t)offset;
    access->bytes[lane] = memory ? memory->bytes + at : (uint8_t *)object->initial + at;
    access->unset[lane] = memory ? memory->unset + at : NULL;
    return true;
}

bool access_add(Machine *machine, Access *access, uint32_t lane, uint64_t pointer, size_t alignment)
{
    return add_lane(machine, access, lane, pointer, alignment);
}

static void begin_at(const Step *step, Access *access, uint32_t address, AccessKind kind,
                     size_t size, size_t alignment)
{
    const Register *pointers = step_register(step, address);
    access_begin(access, step->warp, step->instruction->place, kind, size);
    step_use(step, pointers);
    EACH_LANE (lane, step->lanes & ~pointers->unset)
        add_lane(step->machine, access, lane, pointers->lane[lane].u, alignment);
}

/* All lanes of one instruction are in one address space, but only some may be at a variable. */
void access_end(Machine *machine, Access *access)
{
    if (!access->lanes || access->objects[__builtin_ctz(access->lanes)]->space == SIM_PRIVATE)
        return;
    EACH_LANE (lane, access->lanes)
        if (!access->objects[lane]->memory && access->objects[lane]->space != SIM_LOCAL)
            access->lanes &= ~(1U << lane);
    if (access->lanes)
        TELL(machine, access, access);
}

/* With a size that the compiler can see, memcpy is one move. */
SIM_INLINE uint64_t peek(const uint8_t *bytes, size_t size)
{
    uint64_t bits = 0;
    if (size == 4)
        memcpy(&bits, bytes, 4);
    else
        memcpy(&bits, bytes, size);
    return bits;
}

SIM_INLINE void poke(uint8_t *bytes, uint64_t bits, size_t size)
{
    if (size == 4)
        memcpy(bytes, &bits, 4);
    else
        memcpy(bytes, &bits, size);
}

static void read_element(const Step *step, const Access *access, Register *d, size_t at)
{
    SimType type = step->instruction->type;
    size_t size = sim_type_size(type);
    Lanes unset = 0;
    uint32_t object = 0;
    EACH_LANE (lane, step->lanes & ~access->lanes)
        d->lane[lane].u = 0;
    EACH_LANE (lane, access->lanes) {
        d->lane[lane] = sim_value_of_bits(peek(access->bytes[lane] + at, size), type);
        if (access->unset[lane] && peek(access->unset[lane] + at, size)) {
            unset |= 1U << lane;
            object = (uint32_t)(access->objects[lane] - step->machine->objects);
        }
    }
    step_mark(step, d, unset, step_origin(step, object));
}

void step_load(const Step *step)
{
    const SimInstruction *instruction = step->instruction;
    size_t size = sim_type_size(instruction->type);
    Access access;
    begin_at(step, &access, instruction->a, ACCESS_READ, size * instruction->count,
             (size_t)instruction->number);
    for (size_t i = 0; i < instruction->count; i++)
        read_element(step, &access, step_register(step, instruction->d) + i, i * size);
    access_end(step->machine, &access);
}

static void write_lane(Access *access, uint32_t lane, size_t at, size_t size, SimValue value,
                       bool is_unset)
{
    uint64_t before = peek(access->bytes[lane] + at, size);
    poke(access->bytes[lane] + at, value.u, size);
    access->changed |= (Lanes)(before != peek(access->bytes[lane] + at, size)) << lane;
    poke(access->unset[lane] + at, is_unset ? 0x0101010101010101 : 0, size);
}

/* An unset value may pass through private and local memory, but must not become a result. */
void step_store(const Step *step)
{
    const SimInstruction *instruction = step->instruction;
    size_t size = sim_type_size(instruction->type);
    Access access;
    begin_at(step, &access, instruction->a, ACCESS_WRITE, size * instruction->count,
             (size_t)instruction->number);
    bool is_result = access.lanes && access.objects[__builtin_ctz(access.lanes)]->memory;
    for (size_t i = 0; i < instruction->count; i++) {
        const Register *value = step_register(step, instruction->b) + i;
        if (is_result)
            step_use(step, value);
        EACH_LANE (lane, access.lanes)
            write_lane(&access, lane, i * size, size, value->lane[lane],
                       !is_result && value->unset >> lane & 1);
    }
    access_end(step->machine, &access);
}

void access_copy(Machine *machine, Access *to, Access *from)
{
    to->lanes &= from->lanes;
    EACH_LANE (lane, to->lanes) {
        to->changed |= (Lanes)(memcmp(to->bytes[lane], from->bytes[lane], to->size) != 0) << lane;
        memmove(to->bytes[lane], from->bytes[lane], to->size);
        if (from->unset[lane])
            memmove(to->unset[lane], from->unset[lane], to->size);
        else
            memset(to->unset[lane], 0, to->size);
    }
    access_end(machine, from);
    access_end(machine, to);
}

void step_copy(const Step *step)
{
    Access to, from;
    size_t size = (size_t)step->instruction->number;
    begin_at(step, &from, step->instruction->b, ACCESS_READ, size, 1);
    begin_at(step, &to, step->instruction->a, ACCESS_WRITE, size, 1);
    step->warp->group->steps += size / 16;
    access_copy(step->machine, &to, &from);
}

void step_clear(const Step *step)
{
    const Object *object = &step->machine->objects[step->instruction->number];
    const SimMemory *memory = &step->warp->group->private;
    step->warp->group->steps += object->size / 16;
    EACH_LANE (lane, step->lanes) {
        size_t at = (step->warp->first + lane) * step->machine->private_bytes + object->start;
        memset(memory->bytes + at, 0, object->size);
        memset(memory->unset + at, step->instruction->opcode == SIM_FORGET, object->size);
    }
}

static SimValue combine(SimAtomic how, SimType type, SimValue old, SimValue value,
                        SimValue expected)
{
    static const SimOpcode opcodes[] = {[SIM_ATOMIC_ADD] = SIM_ADD,
                                        [SIM_ATOMIC_SUB] = SIM_SUBTRACT,
                                        [SIM_ATOMIC_AND] = SIM_AND,
                                        [SIM_ATOMIC_OR] = SIM_OR,
                                        [SIM_ATOMIC_XOR] = SIM_XOR};
    switch (how) {
    case SIM_ATOMIC_XCHG:
        return value;
    case SIM_ATOMIC_CMPXCHG:
        return old.u == expected.u ? value : old;
    case SIM_ATOMIC_MIN:
        return sim_less(type, value, old) ? value : old;
    case SIM_ATOMIC_MAX:
        return sim_less(type, old, value) ? value : old;
    default:
        return sim_operate(opcodes[how], type, old, value);
    }
}

void step_atomic(const Step *step)
{
    const SimInstruction *instruction = step->instruction;
    const Register *value = step_register(step, instruction->b),
                   *expected = step_register(step, instruction->c);
    size_t size = sim_type_size(instruction->type);
    Access access;
    begin_at(step, &access, instruction->a, ACCESS_ATOMIC, size, size);
    step_use(step, value);
    step_use(step, expected);
    Register old = {0};
    SimValue after[SIM_WARP] = {0};
    read_element(step, &access, &old, 0);
    if (instruction->variant != SIM_ATOMIC_XCHG) {
        step_use(step, &old);
        old.unset = 0;
    }
    int schedule = step->machine->launch->schedule;
    for (uint32_t turn = 0; turn < SIM_WARP; turn++) {
        uint32_t lane = (schedule == 0 ? turn : schedule == 1 ? ~turn : 13 * turn + 5) % SIM_WARP;
        if (!(access.lanes >> lane & 1))
            continue;
        old.lane[lane] = sim_value_of_bits(peek(access.bytes[lane], size), instruction->type);
        after[lane] = combine(instruction->variant, instruction->type, old.lane[lane],
                              value->lane[lane], expected->lane[lane]);
        write_lane(&access, lane, 0, size, after[lane], false);
    }
    Register *d = step_register(step, instruction->d);
    EACH_LANE (lane, step->lanes)
        d->lane[lane] = old.lane[lane];
    step_mark(step, d, old.unset, old.origin);
    access.before = old.lane;
    access.after = after;
    access_end(step->machine, &access);
}
