/* Pictures, through stb. This file has a folder of its own so that only lessons which use
 * pictures need stb's headers. */
#include "picture.h"
#include "host.h"
#include "internal.h"

#include <limits.h>

#ifndef __clang_analyzer__
#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_WRITE_IMPLEMENTATION
#endif
#define STBI_ONLY_JPEG
#define STBI_ONLY_PNG
#define STBI_FAILURE_USERMSG
#include <stb/stb_image.h>
#include <stb/stb_image_write.h>

enum { JPEG_QUALITY = 85, EXIF_ORIENTATION = 0x112 };

static size_t read_number(const uint8_t *at, int bytes, bool big_endian)
{
    size_t number = 0;
    for (int i = 0; i < bytes; i++)
        number = number << 8 | at[big_endian ? i : bytes - 1 - i];
    return number;
}

/* The orientation tag in the first directory of an Exif segment's TIFF data, or 1. */
static size_t tiff_orientation(const uint8_t *tiff, size_t size)
{
    bool big = tiff[0] == 'M';
    size_t at = read_number(tiff + 4, 4, big);
    size_t entries = at <= size - 2 ? read_number(tiff + at, 2, big) : 0;
    for (at += 2; entries > 0 && at + 12 <= size; entries--, at += 12)
        if (read_number(tiff + at, 2, big) == EXIF_ORIENTATION)
            return read_number(tiff + at + 8, 2, big);
    return 1;
}

/* Phones store a JPEG as the sensor saw it, with a note of how to turn it. stb ignores the note. */
static size_t jpeg_orientation(const uint8_t *file, size_t size)
{
    for (size_t at = 2; file[0] == 0xFF && at + 4 <= size && file[at] == 0xFF;) {
        size_t length = read_number(file + at + 2, 2, true);
        if (file[at + 1] == 0xE1 && length >= 16 && at + 2 + length <= size &&
            memcmp(file + at + 4, "Exif", 5) == 0)
            return tiff_orientation(file + at + 10, length - 8);
        at += 2 + length;
    }
    return 1;
}

/* Orientations 5 to 8 swap the axes; the rest of the number says which of them to reverse. */
static void turn_upright(Picture *picture, size_t orientation)
{
    if (orientation < 2 || orientation > 8)
        return;
    bool swap = orientation >= 5;
    bool mirror_x = orientation % 4 == 3 || orientation == 2 || orientation == 8;
    bool mirror_y = orientation % 4 == 3 || orientation == 4 || orientation == 6;
    size_t width = picture->width, height = picture->height, channels = picture->channels;
    uint8_t *upright = host_alloc(width * height, channels);
    for (size_t y = 0; y < height; y++) {
        for (size_t x = 0; x < width; x++) {
            size_t u = mirror_x ? width - 1 - x : x;
            size_t v = mirror_y ? height - 1 - y : y;
            memcpy(upright + (swap ? u * height + v : v * width + u) * channels,
                   picture->pixels + (y * width + x) * channels, channels);
        }
    }
    free(picture->pixels);
    *picture = (Picture){(int)(swap ? height : width), (int)(swap ? width : height), (int)channels,
                         upright};
}

Picture picture_load(const char *path, int channels)
{
    size_t size = 0;
    stbi_uc *file = (stbi_uc *)host_read_file(path, &size);
    Picture picture = {.channels = channels};
    if (size > INT_MAX ||
        !stbi_info_from_memory(file, (int)size, &picture.width, &picture.height, NULL))
        lesson_fail("%s: not a PNG or JPEG picture, or too large a one", path);
    if (picture.width > PICTURE_MAX_SIDE || picture.height > PICTURE_MAX_SIDE ||
        picture.width * picture.height > PICTURE_MAX_PIXELS)
        lesson_fail("%s: %d×%d is too large; the limits are %d pixels a side and %d in all", path,
                    picture.width, picture.height, PICTURE_MAX_SIDE, PICTURE_MAX_PIXELS);
    picture.pixels =
        stbi_load_from_memory(file, (int)size, &picture.width, &picture.height, NULL, channels);
    if (!picture.pixels)
        lesson_fail("%s: the picture is damaged (%s)", path, stbi_failure_reason());
    turn_upright(&picture, jpeg_orientation(file, size));
    free(file);
    return picture;
}

void picture_save(const char *file_name, const Picture *picture)
{
    const char *path = runtime_scratch_path(file_name);
    const char *suffix = strrchr(file_name, '.');
    int written = 0;
    if (suffix && strcmp(suffix, ".png") == 0)
        written = stbi_write_png(path, picture->width, picture->height, picture->channels,
                                 picture->pixels, 0);
    else if (suffix && strcmp(suffix, ".jpg") == 0)
        written = stbi_write_jpg(path, picture->width, picture->height, picture->channels,
                                 picture->pixels, JPEG_QUALITY);
    else
        lesson_fail("%s: a picture's name ends in .png or .jpg", file_name);
    if (!written)
        lesson_fail("%s: cannot write the picture", path);
}

void picture_check(const Picture *got, const uint8_t *want, int levels)
{
    for (int i = 0; i < got->width * got->height * got->channels; i++) {
        int pixel = i / got->channels;
        check_that(abs(got->pixels[i] - want[i]) <= levels, "pixel (%d, %d) is %d, expected %d",
                   pixel % got->width, pixel / got->width, got->pixels[i], want[i]);
    }
}
