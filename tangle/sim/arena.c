#include "arena.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { BLOCK_BYTES = 64 << 10 };

typedef struct ArenaBlock {
    struct ArenaBlock *next;
    size_t used, size;
    max_align_t bytes[];
} ArenaBlock;

static void *must_have(void *memory)
{
    if (memory)
        return memory;
    fputs("clbook simulator: out of memory\n", stderr);
    exit(EXIT_FAILURE);
}

void *must_alloc(size_t count, size_t size)
{
    return must_have(calloc(count ? count : 1, size ? size : 1));
}

void *arena_alloc(Arena *arena, size_t size)
{
    size = (size + 7) & ~(size_t)7;
    ArenaBlock *block = arena->blocks;
    if (!block || size > block->size - block->used) {
        size_t room = size > BLOCK_BYTES ? size : BLOCK_BYTES;
        block = must_alloc(1, sizeof *block + room);
        block->next = arena->blocks;
        block->size = room;
        arena->blocks = block;
    }
    block->used += size;
    return (char *)block->bytes + block->used - size;
}

char *arena_copy(Arena *arena, const char *text, size_t length)
{
    return memcpy(arena_alloc(arena, length + 1), text, length);
}

char *arena_printf(Arena *arena, const char *format, ...)
{
    Text text = {0};
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(&text, format, arguments);
    va_end(arguments);
    char *copy = arena_copy(arena, text.bytes, text.length);
    free(text.bytes);
    return copy;
}

void arena_free(Arena *arena)
{
    for (ArenaBlock *block = arena->blocks, *next = NULL; block; block = next) {
        next = block->next;
        free(block);
    }
}

void *arena_grow(Arena *arena, void *items, uint32_t count, uint32_t *room, size_t item_size)
{
    if (count < *room)
        return items;
    *room = count ? 2 * count : 4;
    void *larger = arena_alloc(arena, *room * item_size);
    return count ? memcpy(larger, items, count * item_size) : larger;
}

static void make_room(Text *text, size_t more)
{
    if (text->bytes && text->length + more < text->room)
        return;
    text->room = 2 * (text->length + more) + 64;
    text->bytes = must_have(realloc(text->bytes, text->room));
}

void text_add(Text *text, const char *bytes, size_t length)
{
    make_room(text, length);
    memcpy(text->bytes + text->length, bytes, length);
    text->length += length;
    text->bytes[text->length] = '\0';
}

void text_vprintf(Text *text, const char *format, va_list arguments)
{
    va_list again;
    va_copy(again, arguments);
    int needed = vsnprintf(NULL, 0, format, again);
    va_end(again);
    size_t length = needed > 0 ? (size_t)needed : 0;
    make_room(text, length);
    vsnprintf(text->bytes + text->length, length + 1, format, arguments);
    text->length += length;
}

void text_printf(Text *text, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(text, format, arguments);
    va_end(arguments);
}
