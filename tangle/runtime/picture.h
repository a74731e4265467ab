/* PNG and JPEG files for lessons. A failure prints its cause and exits with status 1. */
#ifndef LESSON_PICTURE_H
#define LESSON_PICTURE_H

#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

enum { PICTURE_MAX_SIDE = 16384, PICTURE_MAX_PIXELS = 1 << 26 };

typedef struct {
    int width, height, channels;
    uint8_t *pixels; /* rows from the top, with no padding; released with free() */
} Picture;

/* Loads a PNG or JPEG, upright, as 1 (grey), 3 (RGB) or 4 (RGBA) channels of 8 bits. */
Picture picture_load(const char *path, int channels);

/* Writes NAME.png or NAME.jpg where the page finds it as the picture NAME. Outside clbook, that is
 * the current folder. */
void picture_save(const char *file_name, const Picture *picture);

/* Requires every byte to be within `levels` of its twin in `want`, or names the first pixel that is
 * not. */
void picture_check(const Picture *got, const uint8_t *want, int levels);

#ifdef __cplusplus
}
#endif
#endif
