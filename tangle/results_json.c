#include "results_json.h"

static const char *const value_kinds[VALUE_KINDS] = {[VALUE_PLAIN] = "value",
                                                     [VALUE_TIMING] = "timing",
                                                     [VALUE_SPAN] = "span",
                                                     [VALUE_UNTIMED] = "untimed"};

static const char *copy_text(Pool *pool, const json_t *json, const char *key)
{
    return pool_copy(pool, json_get_text(json, key));
}

static const char *copy_if_there(Pool *pool, const json_t *json, const char *key)
{
    return pool_copy(pool, json_string_value(json_object_get(json, key)));
}

static gint64 integer(const json_t *json, const char *key)
{
    return json_integer_value(json_object_get(json, key));
}

/* ---- Devices ---- */

json_t *results_device_to_json(const Device *device)
{
    return json_pack("{s:s, s:s, s:s, s:s, s:s, s:I, s:I, s:I, s:i}", "name", device->name, "kind",
                     results_device_kinds[device->kind], "platform", device->platform, "driver",
                     device->driver, "version", device->version, "compute_units",
                     (json_int_t)device->compute_units, "max_group_size",
                     (json_int_t)device->max_group_size, "local_bytes",
                     (json_int_t)device->local_bytes, "index", device->index);
}

Device results_device_from_json(const json_t *json)
{
    return (Device){.name = g_intern_string(json_get_text(json, "name")),
                    .platform = g_intern_string(json_get_text(json, "platform")),
                    .driver = g_intern_string(json_get_text(json, "driver")),
                    .version = g_intern_string(json_get_text(json, "version")),
                    .kind = json_get_choice(json, "kind", results_device_kinds, DEVICE_KINDS),
                    .compute_units = integer(json, "compute_units"),
                    .max_group_size = integer(json, "max_group_size"),
                    .local_bytes = integer(json, "local_bytes"),
                    .index = (int)integer(json, "index")};
}

/* ---- Values ---- */

static void drop(void *json)
{
    json_decref(json);
}

Value *results_value_from_json(Pool *pool, json_t *json)
{
    if (!*json_get_text(json, "name"))
        return NULL;
    Value *value = POOL_NEW(pool, Value);
    *value = (Value){.kind = json_get_choice(json, "kind", value_kinds, VALUE_KINDS),
                     .name = json_get_text(json, "name"),
                     .number = json_get_number(json, "value"),
                     .text = json_string_value(json_object_get(json, "value")),
                     .unit = json_get_text(json, "unit"),
                     .low = json_get_number(json, "low"),
                     .high = json_get_number(json, "high"),
                     .work = json_get_number(json, "work"),
                     .size = json_get_text(json, "size"),
                     .label = json_get_text(json, "label"),
                     .reported = pool_keep(pool, json_incref(json), drop)};
    return value;
}

Value *results_new_number(Pool *pool, const char *name, double number, const char *unit)
{
    bool is_whole = number == floor(number) && fabs(number) < 1e15;
    g_autoptr(json_t) json =
        json_pack("{s:s, s:s, s:o, s:s*}", "kind", value_kinds[VALUE_PLAIN], "name", name, "value",
                  is_whole ? json_integer((json_int_t)number) : json_real(number), "unit", unit);
    return results_value_from_json(pool, json);
}

/* ---- Runs ---- */

static json_t *step_to_json(const StepRecord *step)
{
    return json_pack("{s:s, s:s, s:o*, s:s*}", "command", step->command, "output", step->output,
                     "omitted", step->omitted ? json_integer(step->omitted) : NULL, "trace",
                     step->trace);
}

static StepRecord *step_from_json(Pool *pool, const json_t *json)
{
    StepRecord *step = POOL_NEW(pool, StepRecord);
    *step = (StepRecord){.command = copy_text(pool, json, "command"),
                         .output = copy_text(pool, json, "output"),
                         .omitted = integer(json, "omitted"),
                         .trace = copy_if_there(pool, json, "trace")};
    return step;
}

static json_t *run_to_json(const RunRecord *run, bool with_key)
{
    json_t *steps = json_array();
    json_t *values = run->values->len ? json_array() : NULL;
    json_t *pictures = run->pictures->len ? json_object() : NULL;
    EACH (StepRecord, step, run->steps)
        json_array_append_new(steps, step_to_json(step));
    EACH (Value, value, run->values)
        json_array_append(values, value->reported);
    EACH (Picture, picture, run->pictures)
        json_object_set_new(pictures, picture->name, json_string(picture->base64));
    bool has_reason = run->reason != REASON_NONE;
    return json_pack("{s:s, s:s*, s:s*, s:s*, s:o*, s:o, s:o*, s:o*}", "status",
                     judge_status_names[run->status], "reason",
                     has_reason ? judge_reason_names[run->reason] : NULL, "detail",
                     has_reason ? run->detail : NULL, "key", with_key ? run->key : NULL, "retried",
                     with_key && run->is_retried ? json_true() : NULL, "steps", steps, "values",
                     values, "pictures", pictures);
}

static RunRecord *run_from_json(Pool *pool, const char *name, const json_t *json)
{
    RunRecord *run = results_new_run(pool, name);
    run->status = json_get_choice(json, "status", judge_status_names, STATUS_COUNT);
    run->reason = json_get_choice(json, "reason", judge_reason_names, REASON_COUNT);
    run->detail = copy_text(pool, json, "detail");
    run->key = copy_if_there(pool, json, "key");
    run->is_retried = json_is_true(json_object_get(json, "retried"));
    size_t index = 0;
    json_t *item = NULL;
    json_array_foreach (json_object_get(json, "steps"), index, item)
        g_ptr_array_add(run->steps, step_from_json(pool, item));
    json_array_foreach (json_object_get(json, "values"), index, item) {
        Value *value = results_value_from_json(pool, item);
        if (value)
            g_ptr_array_add(run->values, value);
    }
    json_t *pictures = json_object_get(json, "pictures");
    const char *file = NULL;
    json_object_foreach (pictures, file, item) {
        Picture *picture = POOL_NEW(pool, Picture);
        *picture = (Picture){pool_copy(pool, file), copy_text(pool, pictures, file)};
        g_ptr_array_add(run->pictures, picture);
    }
    return run;
}

/* ---- Lessons ---- */

static void add_command(void *name, void *line, void *commands)
{
    json_object_set_new(commands, name, json_string(line));
}

static json_t *lesson_to_json(const LessonRecord *lesson, bool with_keys)
{
    json_t *device = results_device_to_json(&lesson->device);
    json_object_del(device, "index");
    json_t *commands = json_object();
    g_hash_table_foreach(lesson->commands, add_command, commands);
    json_t *runs = json_object();
    EACH (RunRecord, run, lesson->runs)
        json_object_set_new(runs, run->name, run_to_json(run, with_keys));
    return json_pack("{s:o, s:s, s:s, s:o, s:o}", "device", device, "date", lesson->date, "code",
                     lesson->code, "commands", commands, "runs", runs);
}

json_t *results_lesson_to_json(const LessonRecord *lesson)
{
    return lesson_to_json(lesson, true);
}

LessonRecord *results_lesson_from_json(Pool *pool, const char *slug, const json_t *json)
{
    Device device = results_device_from_json(json_object_get(json, "device"));
    LessonRecord *lesson = results_new_lesson(pool, slug, &device);
    lesson->date = copy_text(pool, json, "date");
    lesson->code = copy_text(pool, json, "code");
    json_t *commands = json_object_get(json, "commands");
    const char *name = NULL;
    json_t *item = NULL;
    json_object_foreach (commands, name, item)
        g_hash_table_insert(lesson->commands, pool_copy(pool, name),
                            (char *)copy_text(pool, commands, name));
    json_object_foreach (json_object_get(json, "runs"), name, item)
        g_ptr_array_add(lesson->runs, run_from_json(pool, name, item));
    return lesson;
}

json_t *results_to_json(const Results *results)
{
    json_t *lessons = json_object();
    EACH (LessonRecord, lesson, results->lessons)
        json_object_set_new(lessons, lesson->slug, lesson_to_json(lesson, false));
    return lessons;
}

Results *results_from_json(const char *name, const json_t *lessons)
{
    Results *results = results_new(name);
    const char *slug = NULL;
    json_t *lesson = NULL;
    json_object_foreach ((json_t *)lessons, slug, lesson)
        results_set_lesson(results, results_lesson_from_json(results->pool, slug, lesson));
    return results;
}
