/* The "lint" key of a project file. It is strict, since a misspelt key would turn a rule off. */
#include "base/ascii.h"
#include "forms/forms.h"
#include "lint/lint.h"
#include "project/path.h"

void settings_start(struct settings *settings)
{
    for (size_t i = 0; i < DIAG_CODE_COUNT; i++)
        settings->severities[i] = (uint8_t)st_code_at(i)->severity;
}

void settings_free(struct settings *settings)
{
    for (size_t i = 0; i < NAME_KIND_COUNT; i++)
        if (settings->naming[i].text)
            regfree(&settings->naming[i].pattern);
    manifest_free(&settings->manifest);
}

static st_status refuse(st_error *error, const cJSON *member, const char *reason)
{
    return error_set(error, ST_ERROR_FORMAT, "\"%.80s\": %s", member->string, reason);
}

/* Stores one member of an object. `key` is its position among the object's keys. */
typedef st_status member_reader(st_lint *lint, size_t key, const cJSON *member, st_error *error);

/* `keys` ends in NULL. Without any, the reader judges the key. */
static st_status read_object(st_lint *lint, const cJSON *object, const char *const *keys,
                             member_reader *read, st_error *error)
{
    for (const cJSON *member = object->child; member; member = member->next) {
        if (cJSON_GetObjectItem(object, member->string) != member)
            return refuse(error, member, "the key is given twice");
        size_t key = 0;
        const char *known = "unknown key; the keys are";
        for (; keys && keys[key] && !name_is(name_of(member->string), keys[key]); key++)
            known = arena_printf(&lint->arena, "%s%s %s", known, key ? "," : "", keys[key]);
        st_status status =
            keys && !keys[key] ? refuse(error, member, known) : read(lint, key, member, error);
        if (status != ST_OK)
            return status;
    }
    return ST_OK;
}

static st_status read_section(st_lint *lint, const cJSON *member, const char *const *keys,
                              member_reader *read, st_error *error)
{
    return cJSON_IsObject(member) ? read_object(lint, member, keys, read, error)
                                  : refuse(error, member, "expected an object");
}

static st_status read_severity(st_lint *lint, size_t key, const cJSON *member, st_error *error)
{
    (void)key;
    enum diag_code code = 0;
    struct name_guess guess = {.wanted = name_of(member->string)};
    if (!rule_find(&code, &guess))
        return refuse(
            error, member,
            guess.best.text
                ? arena_printf(&lint->arena, "unknown rule; did you mean \"%s\"?", guess.best.text)
                : "unknown rule");
    for (unsigned i = 0; cJSON_IsString(member) && i <= SEVERITY_OFF; i++) {
        if (name_is(name_of(member->valuestring),
                    i == SEVERITY_OFF ? "off" : st_severity_name(i))) {
            lint->settings.severities[code] = (uint8_t)i;
            return ST_OK;
        }
    }
    return refuse(error, member, "expected \"error\", \"warning\", \"note\" or \"off\"");
}

static st_status read_texts(pattern_list *out, st_lint *lint, const cJSON *member, st_error *error)
{
    bool is_list = cJSON_IsArray(member) && member->child;
    for (const cJSON *item = member->child; is_list && item; item = item->next) {
        is_list = cJSON_IsString(item) && item->valuestring[0];
        VEC_PUSH(&lint->arena, out, item->valuestring);
    }
    return is_list ? ST_OK : refuse(error, member, "expected a list of names in quotes");
}

static st_status read_interlock(st_lint *lint, size_t key, const cJSON *member, st_error *error)
{
    struct interlock *last = &lint->settings.interlocks.items[lint->settings.interlocks.count - 1];
    return read_texts(key == 0 ? &last->actuators : &last->signals, lint, member, error);
}

static st_status read_interlocks(st_lint *lint, const cJSON *member, st_error *error)
{
    static const char *const keys[] = {"actuators", "signals", NULL};
    static const char shape[] = "expected a list of {\"actuators\": [...], \"signals\": [...]}";
    if (!cJSON_IsArray(member))
        return refuse(error, member, shape);
    for (const cJSON *item = member->child; item; item = item->next) {
        if (!cJSON_IsObject(item) || cJSON_GetArraySize(item) < 2)
            return refuse(error, member, shape);
        VEC_PUSH(&lint->arena, &lint->settings.interlocks, {0});
        st_status status = read_object(lint, item, keys, read_interlock, error);
        if (status != ST_OK)
            return status;
    }
    return ST_OK;
}

static const char *const name_kinds[NAME_KIND_COUNT + 1] = {
    "program", "function", "function_block", "interface", "method", "type",
    "input",   "output",   "in_out",         "local",     "global", "constant",
};

static st_status read_convention(st_lint *lint, size_t key, const cJSON *member, st_error *error)
{
    struct convention *convention = &lint->settings.naming[key];
    locale_t hosts = uselocale(ascii_locale());
    int failure = cJSON_IsString(member)
                      ? regcomp(&convention->pattern, member->valuestring, REG_EXTENDED)
                      : REG_BADPAT;
    uselocale(hosts);
    if (failure == REG_ESPACE)
        longjmp(lint->escape, 1);
    if (failure)
        return refuse(error, member, "expected a POSIX extended regular expression in quotes");
    convention->kind = name_kinds[key];
    convention->text = member->valuestring;
    return ST_OK;
}

static st_status read_limit(st_lint *lint, size_t key, const cJSON *member, st_error *error)
{
    if (!cJSON_IsNumber(member) || member->valueint < 1 || member->valueint != member->valuedouble)
        return refuse(error, member, "expected a whole number from 1");
    lint->settings.limits[key] = (uint32_t)member->valueint;
    return ST_OK;
}

enum { KEY_RULES, KEY_INTERLOCKS, KEY_ALARMS, KEY_RESETS, KEY_NAMING, KEY_COMPLEXITY, KEY_TAGS };

static st_status read_setting(st_lint *lint, size_t key, const cJSON *member, st_error *error)
{
    static const char *const limits[LIMIT_COUNT + 1] = {"cyclomatic", "nesting", "statements",
                                                        "parameters"};
    switch (key) {
    case KEY_RULES:
        return read_section(lint, member, NULL, read_severity, error);
    case KEY_INTERLOCKS:
        return read_interlocks(lint, member, error);
    case KEY_ALARMS:
        return read_texts(&lint->settings.alarms, lint, member, error);
    case KEY_RESETS:
        return read_texts(&lint->settings.resets, lint, member, error);
    case KEY_NAMING:
        return read_section(lint, member, name_kinds, read_convention, error);
    case KEY_COMPLEXITY:
        return read_section(lint, member, limits, read_limit, error);
    default:
        return read_texts(&lint->settings.tag_lists, lint, member, error);
    }
}

static st_status read_tag_lists(st_lint *lint, const char *manifest, st_error *error)
{
    const char *folder = path_folder(&lint->arena, manifest);
    FOR_EACH (name, lint->settings.tag_lists) {
        const char *path = path_join(&lint->arena, folder, name);
        st_status status = tags_read(&lint->tags, &lint->arena, path, error);
        if (status != ST_OK)
            return status;
    }
    return ST_OK;
}

static st_status configure(st_lint *lint, const char *path, st_error *error)
{
    static const char *const keys[] = {"rules",  "interlocks", "alarms", "resets",
                                       "naming", "complexity", "tags",   NULL};
    struct manifest *manifest = &lint->settings.manifest;
    struct arena *arena = &lint->arena;
    if (manifest->lint)
        return ST_OK;
    bool is_folder = path_is_folder(path);
    bool is_project = is_folder ? path_exists(path_join(arena, path, MANIFEST_NAME))
                                : form_has_extension(path, ".json");
    if (is_folder || !is_project)
        path = path_find_upwards(arena, is_folder ? path : path_folder(arena, path), MANIFEST_NAME);
    if (!path)
        return ST_OK;
    manifest_free(manifest);
    st_status status = manifest_read(manifest, path, error);
    if (status != ST_OK || !manifest->lint)
        return status;
    lint->settings.is_inherited = !is_project;
    st_error reason;
    if (read_object(lint, manifest->lint, keys, read_setting, &reason) != ST_OK)
        return error_set(error, ST_ERROR_FORMAT, "%s: \"lint\": %s", path, reason.message);
    return read_tag_lists(lint, path, error);
}

st_status st_lint_configure(st_lint *lint, const char *path, st_error *error)
{
    if (setjmp(lint->escape))
        return error_no_memory(error);
    return configure(lint, path, error);
}
