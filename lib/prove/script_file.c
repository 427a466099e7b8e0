/* Writing scripts as a scenario file, a step on each line. */
#include <errno.h>
#include <inttypes.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/replace.h"
#include "base/text_buffer.h"
#include "native/files.h"
#include "prove/script.h"
#include "prove/seal.h"
#include "scenario/json.h"

struct writer {
    struct arena *arena;
    const struct script_file *file;
    struct sealed_files files;
    uint32_t goldens_written;
    text_buffer text;
};

static void PRINTF_LIKE(2) put(struct writer *w, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *piece = arena_vprintf(w->arena, format, arguments);
    va_end(arguments);
    text_append(w->arena, &w->text, piece, strlen(piece));
}

static const char *quoted(struct writer *w, const char *text)
{
    st_value value = {.kind = ST_VALUE_TEXT, .text = {text, strlen(text)}};
    return value_spell(w->arena, &value, ST_STYLE_JSON);
}

/* Flags and numbers are written as JSON has them, and all else as an ST literal. */
static const char *as_json(struct writer *w, const char *literal)
{
    if (!strcmp(literal, "TRUE") || !strcmp(literal, "FALSE"))
        return *literal == 'T' ? "true" : "false";
    bool is_number = strspn(literal + (*literal == '-'), "0123456789") > 0 &&
                     literal[strspn(literal, "0123456789.eE+-")] == '\0';
    return is_number ? literal : quoted(w, literal);
}

static void put_step(struct writer *w, const st_run_step *step)
{
    size_t count = 0;
    put(w, "\n     ");
    for (size_t i = 0; i < step->setting_count; i++) {
        const st_setting *setting = &step->settings[i];
        if (!w->file->left_out || !name_map_get(w->file->left_out, name_of(setting->path)))
            put(w, "%s%s: %s", count++ ? ", " : "{\"set\": {", quoted(w, setting->path),
                as_json(w, setting->text));
    }
    put(w, "%s", count ? "}}, " : "");
    char time[ST_DURATION_SIZE];
    if (step->scans < 10)
        put(w, "{\"scans\": %" PRIu64 "}", step->scans);
    else
        put(w, "{\"run\": \"%s\"}",
            st_duration_format(time, (int64_t)step->scans * w->file->cycle));
}

static void put_margins(struct writer *w, const struct script *script)
{
    char time[ST_DURATION_SIZE];
    st_value tolerance = {.kind = ST_VALUE_LREAL, .real = script->tolerance};
    if (script->tolerance > 0)
        put(w, ", \"tolerance\": %s", value_spell(w->arena, &tolerance, ST_STYLE_JSON));
    if (script->skew > 0)
        put(w, ", \"skew\": \"%s\"", st_duration_format(time, script->skew));
}

static void put_script(struct writer *w, const struct script *script, const char *golden)
{
    put(w, "\n  {\"name\": %s,\n", quoted(w, script->name));
    put(w, "   \"description\": %s,\n", quoted(w, w->file->description));
    if (script->always)
        put(w, "   \"always\": %s,\n", quoted(w, script->always));
    if (golden) {
        put(w, "   \"golden\": {\"file\": %s, \"signals\": [", quoted(w, golden));
        for (size_t i = 0; i < script->signal_count; i++)
            put(w, "%s%s", i ? ", " : "", quoted(w, script->signals[i]));
        put(w, "]");
        put_margins(w, script);
        put(w, "},\n");
    }
    put(w, "   \"steps\": [");
    for (uint32_t i = 0; i < script->steps.count; i++) {
        put(w, "%s", i ? "," : "");
        put_step(w, &script->steps.items[i]);
    }
    if (script->expectation)
        put(w, ",\n     {\"expect\": %s}", quoted(w, script->expectation));
    put(w, "]}");
}

static const char *golden_path(struct writer *w, const char *path, size_t number)
{
    static const char ending[] = ".test.json";
    size_t length = strlen(path);
    if (length >= strlen(ending) && !strcmp(path + length - strlen(ending), ending))
        length -= strlen(ending);
    return w->file->script_count == 1
               ? arena_printf(w->arena, "%.*s.golden.csv", (int)length, path)
               : arena_printf(w->arena, "%.*s.%zu.golden.csv", (int)length, path, number + 1);
}

/* All but the closing brace. */
static void put_file(struct writer *w)
{
    const struct script_file *file = w->file;
    char cycle[ST_DURATION_SIZE];
    put(w, "{\"version\": 1, \"pou\": %s, \"cycle\": \"%s\", %s\"scenarios\": [",
        quoted(w, file->entry), st_duration_format(cycle, file->cycle),
        file->ignores_assertions ? "\"assertions\": false, " : "");
    for (size_t i = 0; i < file->script_count; i++) {
        put(w, "%s", i ? "," : "");
        put_script(w, &file->scripts[i],
                   i < w->files.goldens.count ? basename(w->files.goldens.items[i]) : NULL);
    }
    put(w, "]");
}

const char *script_text(struct arena *arena, const struct script_file *file)
{
    struct writer w = {.arena = arena, .file = file};
    put_file(&w);
    put(&w, "}\n");
    return arena_copy(arena, w.text.items, w.text.count);
}

static st_status discard(struct writer *w, const char *path, st_error *error)
{
    struct sealed_files old;
    if (!seal_is_intact(&old, w->arena, path))
        return ST_OK;
    VEC_PUSH(w->arena, &old.goldens, path);
    for (uint32_t i = 0; i < old.goldens.count; i++)
        if (unlink(old.goldens.items[i]) != 0 && errno != ENOENT)
            return files_error(error, "remove", old.goldens.items[i]);
    return ST_OK;
}

static st_status require_absent(const char *path, st_error *error)
{
    if (lstat(path, &(struct stat){0}) != 0)
        return ST_OK;
    return error_set(error, ST_ERROR_ARGUMENT,
                     "will not overwrite '%s', which may be yours; move it, or save elsewhere",
                     path);
}

static st_status save(struct writer *w, const char *path, st_error *error)
{
    const struct script_file *file = w->file;
    w->files.name = basename(path);
    for (size_t i = 0; i < file->script_count && file->scripts[i].golden; i++)
        VEC_PUSH(w->arena, &w->files.goldens, golden_path(w, path, i));
    st_status status = discard(w, path, error);
    if (status == ST_OK)
        status = require_absent(path, error);
    for (uint32_t i = 0; i < w->files.goldens.count && status == ST_OK; i++)
        status = require_absent(w->files.goldens.items[i], error);
    for (uint32_t i = 0; i < w->files.goldens.count && status == ST_OK; i++) {
        w->goldens_written++;
        status = st_trace_write(file->scripts[i].golden, w->files.goldens.items[i], error);
    }
    if (status != ST_OK)
        return status;
    put_file(w);
    put(w, "%s", seal_make(w->arena, w->text.items, w->text.count, &w->files));
    return file_replace(path, w->text.items, w->text.count, error);
}

typedef st_status file_work(struct writer *w, const char *path, st_error *error);

static st_status try_work(file_work *work, struct writer *w, const char *path, st_error *error)
{
    if (setjmp(*w->arena->escape))
        return error_no_memory(error);
    return work(w, path, error);
}

static st_status work_on(file_work *work, const struct script_file *file, const char *path,
                         st_error *error)
{
    size_t length = strlen(path);
    if (length < strlen(".json") || strcmp(path + length - strlen(".json"), ".json") != 0)
        return error_set(error, ST_ERROR_ARGUMENT,
                         "a scenario file's name ends in .test.json, unlike %s", path);
    jmp_buf escape;
    struct arena arena = {.escape = &escape};
    struct writer w = {.arena = &arena, .file = file};
    st_status status = try_work(work, &w, path, error);

    /* Without the sealed file they would pass for a user's, and be in the way of the next save. */
    for (uint32_t i = 0; status != ST_OK && i < w.goldens_written; i++)
        unlink(w.files.goldens.items[i]);
    arena_free(&arena);
    return status;
}

st_status script_save(const struct script_file *file, const char *path, st_error *error)
{
    return work_on(save, file, path, error);
}

st_status st_proof_discard(const char *path, st_error *error)
{
    return work_on(discard, NULL, path, error);
}
