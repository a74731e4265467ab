/* Reading JSON from files and the wire, where a missing or mistyped field is simply empty. */
#ifndef CLBOOK_JSON_H
#define CLBOOK_JSON_H

#include <glib.h>
#include <jansson.h>
#include <math.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(json_t, json_decref)

/* A string field, or "". */
static inline const char *json_get_text(const json_t *object, const char *key)
{
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : "";
}

/* A number field, or NaN. */
static inline double json_get_number(const json_t *object, const char *key)
{
    const json_t *number = json_object_get(object, key);
    return json_is_number(number) ? json_number_value(number) : NAN;
}

/* The position of a string field among `names`, or 0 if it is none of them. */
static inline int json_get_choice(const json_t *object, const char *key, const char *const *names,
                                  int count)
{
    for (int i = 0; i < count; i++)
        if (g_str_equal(names[i], json_get_text(object, key)))
            return i;
    return 0;
}

#endif
