#include "scenario/reader.h"

void reader_fail(struct reader *reader, const struct json *at, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *text = arena_vprintf(reader->arena, format, arguments);
    va_end(arguments);
    reader->status = json_error(reader->error, at, text);
    longjmp(*reader->arena->escape, 1);
}

static _Noreturn void refuse_word(struct reader *reader, const struct json *at, const char *word,
                                  const char *words, const char *noun)
{
    struct name_guess guess = {.wanted = name_of(word)};
    const char *list = "";
    for (const char *next = words; *next; next += strspn(next, " ")) {
        struct name known = name_make(next, strcspn(next, " "));
        if (name_equal(known, guess.wanted))
            reader_fail(reader, at, "unknown %s; did you mean \"%.*s\"?", noun, NAME_ARGS(known));
        name_guess_offer(&guess, known);
        const char *entry = arena_printf(reader->arena, " %.*s,", NAME_ARGS(known));
        if (!strstr(list, entry))
            list = arena_printf(reader->arena, "%s%s", list, entry);
        next += known.length;
    }
    if (guess.best.text)
        reader_fail(reader, at, "unknown %s \"%.60s\"; did you mean \"%.*s\"?", noun, word,
                    NAME_ARGS(guess.best));
    reader_fail(reader, at, "unknown %s \"%.60s\"; expected one of:%.*s", noun, word,
                (int)strlen(list) - 1, list);
}

size_t reader_choose(struct reader *reader, const struct json *at, const char *word,
                     const char *words, const char *noun)
{
    size_t number = 0;
    for (const char *next = words; *next; next += strspn(next, " "), number++) {
        size_t length = strcspn(next, " ");
        if (strncmp(word, next, length) == 0 && !word[length])
            return number;
        next += length;
    }
    refuse_word(reader, at, word, words, noun);
}

void reader_keys(struct reader *reader, const struct json *object, const char *keys)
{
    if (object->kind != JSON_OBJECT)
        reader_fail(reader, object, "expected an object, in braces");
    for (const struct json *member = object->first; member; member = member->next) {
        reader_choose(reader, member, member->key, keys, "key");
        if (json_member(object, member->key) != member)
            reader_fail(reader, member, "the key is given twice");
    }
}

const struct json *reader_require(struct reader *reader, const struct json *object, const char *key)
{
    const struct json *member = json_member(object, key);
    if (!member)
        reader_fail(reader, object, "\"%s\" is missing", key);
    return member;
}

const struct json *reader_items(struct reader *reader, const struct json *json, enum json_kind kind,
                                const char *example)
{
    if (json->kind != kind)
        reader_fail(reader, json, "expected %s, such as %s",
                    kind == JSON_LIST ? "a list" : "an object", example);
    if (!json->first)
        reader_fail(reader, json, "it cannot be empty; write %s, for instance", example);
    return json->first;
}

const char *reader_string(struct reader *reader, const struct json *json)
{
    if (json->kind != JSON_STRING || !*json->text)
        reader_fail(reader, json, "expected text in double quotes");
    return json->text;
}

const char *reader_scalar(struct reader *reader, const struct json *json)
{
    if (!json->text || json->kind == JSON_NULL)
        reader_fail(reader, json, "expected a number, true, false or text");
    return json->text;
}

st_value reader_typed(struct reader *reader, const struct json *json, st_value_kind kind)
{
    const char *text = reader_scalar(reader, json);
    st_value value;
    st_error reason;
    if (st_value_parse(&value, NULL, kind, text, strlen(text), &reason) != ST_OK)
        reader_fail(reader, json, "%s", reason.message);
    return value;
}

struct step *reader_add_step(struct reader *reader, struct scenario *scenario, enum step_kind kind,
                             const struct json *at)
{
    VEC_PUSH(reader->arena, &scenario->steps, {.kind = kind, .at = at});
    return &scenario->steps.items[scenario->steps.count - 1];
}

void reader_writes(struct reader *reader, struct step *step, const struct json *object)
{
    const struct json *item = reader_items(reader, object, JSON_OBJECT, "{\"start\": true}");
    for (; item; item = item->next) {
        if (item->kind == JSON_NULL)
            reader_fail(reader, item, "expected a value, not null");
        VEC_PUSH(reader->arena, &step->targets,
                 {.at = item, .path = item->key, .text = json_text(reader->arena, item)});
    }
}

struct script *reader_add_script(struct reader *reader, const char *name)
{
    struct script *script = ARENA_NEW(reader->arena, struct script);
    script->setup = reader->setup;
    VEC_PUSH(reader->arena, &reader->tests->units,
             {.group = reader->setup->root->file,
              .name = name,
              .program = &reader->setup->program,
              .data = script,
              .run = script_run});
    return script;
}

const char *reader_path(struct reader *reader, const struct json *json)
{
    const char *name = reader_string(reader, json);
    int folder_length = name[0] == '/' ? 0 : (int)(basename(json->file) - json->file);
    char *path = arena_printf(reader->arena, "%.*s%s", folder_length, json->file, name);

    /* The file may have been written on Windows. */
    for (char *slash = path + folder_length; (slash = strchr(slash, '\\'));)
        *slash = '/';
    return path;
}

bool reader_flag(struct reader *reader, const struct json *json)
{
    return json && reader_typed(reader, json, ST_VALUE_BOOL).boolean;
}
