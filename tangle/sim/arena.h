/* Memory that is all freed at once, lists that grow in it, and text that grows on the heap.
 * The simulator's limits keep these small, so running out of memory here ends the process. */
#ifndef SIM_ARENA_H
#define SIM_ARENA_H

#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#define SIM_PRINTF(index) __attribute__((format(printf, index, (index) + 1)))
#define COUNT(array) (sizeof(array) / sizeof *(array))

typedef struct {
    struct ArenaBlock *blocks;
} Arena;

/* Zeroed, and aligned for any scalar. */
void *arena_alloc(Arena *arena, size_t size);
char *arena_copy(Arena *arena, const char *text, size_t length);
char *arena_printf(Arena *arena, const char *format, ...) SIM_PRINTF(2);
void arena_free(Arena *arena);
#define NEW(arena, Type) ((Type *)arena_alloc(arena, sizeof(Type)))

// NOLINTBEGIN(bugprone-macro-parentheses,bugprone-sizeof-expression)
#define LIST(Type)                                                                                 \
    struct {                                                                                       \
        Type *items;                                                                               \
        uint32_t count, room;                                                                      \
    }

/* The value must not itself add to the list. */
#define PUSH(arena, list, ...)                                                                     \
    ((list).items =                                                                                \
         arena_grow(arena, (list).items, (list).count, &(list).room, sizeof *(list).items),        \
     (list).items[(list).count] = (__VA_ARGS__), (void)(list).count++)
// NOLINTEND(bugprone-macro-parentheses,bugprone-sizeof-expression)
void *arena_grow(Arena *arena, void *items, uint32_t count, uint32_t *room, size_t item_size);

/* `bytes` is NULL until something is added, and is released with free(). */
typedef struct {
    char *bytes;
    size_t length, room;
} Text;

void text_add(Text *text, const char *bytes, size_t length);
void text_printf(Text *text, const char *format, ...) SIM_PRINTF(2);
void text_vprintf(Text *text, const char *format, va_list arguments);

/* calloc that does not return NULL. */
void *must_alloc(size_t count, size_t size);

#endif
