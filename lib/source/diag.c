/* The table of codes, and lists of diagnostics. Each severity has its own cap, so that a flood of
 * warnings never hides an error. */
#include "source/diag.h"

#include <stdio.h>
#include <stdlib.h>

/* A name of any length may be quoted, so messages are cut. */
enum { MAX_MESSAGE = 1024 };

/* What an st_diag really is. */
struct record {
    st_diag diag;
    struct arena *arena;
    VEC(st_related) related;
};

static const st_code codes[DIAG_CODE_COUNT] = {
#define DIAG(name, code, severity, explanation, wrong, right) \
    {code,                                                    \
     ST_SEVERITY_##severity,                                  \
     explanation,                                             \
     wrong,                                                   \
     right,                                                   \
     ST_SEVERITY_##severity == ST_SEVERITY_ERROR ? ST_DIALECT_IEC : ST_DIALECT_CODESYS},
#include "source/diags.def"
};

const char *st_severity_name(st_severity severity)
{
    if (severity == ST_SEVERITY_ERROR)
        return "error";
    return severity == ST_SEVERITY_WARNING ? "warning" : "note";
}

const st_code *st_code_at(size_t index)
{
    return index < COUNT_OF(codes) ? &codes[index] : NULL;
}

void st_guess_offer(st_guess *guess, const char *candidate)
{
    struct name_guess names = {
        .wanted = name_make(guess->wanted, guess->length),
        .best = {.text = guess->best},
        .distance = guess->distance,
    };
    name_guess_offer(&names, name_of(candidate));
    guess->best = names.best.text;
    guess->distance = names.distance;
}

st_status st_code_find(const st_code **out, const char *code, st_error *error)
{
    struct name_guess guess = {.wanted = name_of(code)};
    for (size_t i = 0; i < COUNT_OF(codes); i++) {
        if (name_is(guess.wanted, codes[i].code)) {
            *out = &codes[i];
            return ST_OK;
        }
        name_guess_offer(&guess, name_of(codes[i].code));
    }
    if (!guess.best.text)
        return error_set(error, ST_ERROR_NOT_FOUND, "there is no code '%s'", code);
    return error_set(error, ST_ERROR_NOT_FOUND, "there is no code '%s'; did you mean '%s'?", code,
                     guess.best.text);
}

static const char *format_message(struct arena *arena, const char *format, va_list arguments)
{
    char raw[MAX_MESSAGE + sizeof "..."];
    int length = vsnprintf(raw, sizeof raw, format, arguments);
    if (length < 0 || (size_t)length >= sizeof raw) {
        size_t cut = MAX_MESSAGE;
        while (cut > 0 && (raw[cut] & 0xC0) == 0x80)
            cut--;
        memcpy(raw + cut, "...", sizeof "...");
    }
    return arena_utf8(arena, raw, strlen(raw));
}

static st_diag *new_diag(struct arena *arena, enum diag_code code, st_span span,
                         const char *message)
{
    struct record *record = ARENA_NEW(arena, struct record);
    record->arena = arena;
    record->diag = (st_diag){
        .code = codes[code].code,
        .severity = codes[code].severity,
        .message = message,
        .span = span,
    };
    return &record->diag;
}

static void note_overflow(struct diag_list *list, st_span span)
{
    if (list->overflow)
        return;
    const char *message = arena_printf(
        list->arena, "diagnostics past the first %d of a severity are left out", ST_MAX_DIAGS);
    st_diag *overflow = new_diag(list->arena, DIAG_TOO_MANY, span, message);
    VEC_PUSH(list->arena, &list->all, overflow);
    list->overflow = overflow;
}

/* Counts a diagnostic, and says whether there is room for it. */
static bool admit(struct diag_list *list, st_severity severity, st_span span)
{
    uint32_t *counts[] = {
        [ST_SEVERITY_ERROR] = &list->error_count,
        [ST_SEVERITY_WARNING] = &list->warning_count,
        [ST_SEVERITY_NOTE] = &list->note_count,
    };
    if (++*counts[severity] <= ST_MAX_DIAGS)
        return true;
    note_overflow(list, span);
    return false;
}

static void keep(struct diag_list *list, st_diag *diag)
{
    VEC_PUSH(list->arena, &list->all, list->overflow ? list->overflow : diag);
    if (list->overflow)
        list->all.items[list->all.count - 2] = diag;
}

st_diag *diag_vadd(struct diag_list *list, enum diag_code code, st_span span, const char *format,
                   va_list arguments)
{
    if (!list || !admit(list, codes[code].severity, span))
        return NULL;
    const char *message = format_message(list->arena, format, arguments);
    st_diag *diag = new_diag(list->arena, code, span, message);
    keep(list, diag);
    return diag;
}

st_diag *diag_add(struct diag_list *list, enum diag_code code, st_span span, const char *format,
                  ...)
{
    va_list arguments;
    va_start(arguments, format);
    st_diag *diag = diag_vadd(list, code, span, format, arguments);
    va_end(arguments);
    return diag;
}

void diag_note(st_diag *diag, st_span span, const char *format, ...)
{
    if (!diag || span.file == SOURCE_BUILT_IN)
        return;
    struct record *record = (struct record *)diag;
    va_list arguments;
    va_start(arguments, format);
    const char *message = format_message(record->arena, format, arguments);
    va_end(arguments);

    VEC_PUSH(record->arena, &record->related, {span, message});
    diag->related = record->related.items;
    diag->related_count = record->related.count;
}

void diag_help(st_diag *diag, const char *format, ...)
{
    if (!diag)
        return;
    struct arena *arena = ((struct record *)diag)->arena;
    va_list arguments;
    va_start(arguments, format);
    const char *help = format_message(arena, format, arguments);
    va_end(arguments);
    diag->help = diag->help ? arena_printf(arena, "%s\n%s", diag->help, help) : help;
}

static void set_fix(st_diag *diag, st_span span, const char *replacement, size_t length)
{
    struct arena *arena = ((struct record *)diag)->arena;
    st_fix *fix = ARENA_NEW(arena, st_fix);
    *fix = (st_fix){span, arena_utf8(arena, replacement, length)};
    diag->fix = fix;
}

void diag_fix(st_diag *diag, st_span span, const char *replacement)
{
    if (diag)
        set_fix(diag, span, replacement, strlen(replacement));
}

void diag_suggest(st_diag *diag, st_span span, const struct name_guess *guess)
{
    if (!diag || !guess->best.text)
        return;
    diag_help(diag, "did you mean '%.*s'?", NAME_ARGS(guess->best));
    set_fix(diag, span, guess->best.text, guess->best.length);
}

bool diag_require(struct diag_list *list, const struct dialect *dialect, enum extension extension,
                  st_span span)
{
    if (dialect_allows(dialect, extension) || span.file == SOURCE_BUILT_IN)
        return true;
    st_diag *diag = diag_add(list, DIAG_NOT_IN_DIALECT, span, "%s is not part of the %s dialect",
                             extension_description(extension), dialect->name);
    diag_help(diag, "the %s dialect allows it", extension_dialect(extension)->name);
    return false;
}

void diag_locate(st_diag *diag, const struct source *source)
{
    struct record *record = (struct record *)diag;
    if (diag->span.file == source->file)
        diag->span = source_locate(source, diag->span);
    for (uint32_t i = 0; i < record->related.count; i++)
        if (record->related.items[i].span.file == source->file)
            record->related.items[i].span = source_locate(source, record->related.items[i].span);

    st_fix *fix = (st_fix *)diag->fix;
    if (!fix || fix->span.file != source->file || fix->span.start <= source_saved_length(source))
        return;
    bool needs_escapes = strpbrk(fix->replacement, "<&\"'") != NULL;
    if (source_is_verbatim(source, fix->span) && !needs_escapes)
        fix->span = source_locate(source, fix->span);
    else
        diag->fix = NULL;
}

static const char *copy_text(struct arena *arena, const char *text)
{
    return text ? arena_strdup(arena, text) : NULL;
}

void diag_copy(struct diag_list *list, const st_diag *diag,
               st_span (*move)(const void *context, st_span span), const void *context)
{
    struct arena *arena = list->arena;
    if (!admit(list, diag->severity, diag->span))
        return;
    struct record *record = ARENA_NEW(arena, struct record);
    record->arena = arena;
    record->diag = (st_diag){.code = diag->code,
                             .severity = diag->severity,
                             .message = copy_text(arena, diag->message),
                             .span = move(context, diag->span),
                             .help = copy_text(arena, diag->help)};
    for (size_t i = 0; i < diag->related_count; i++)
        diag_note(&record->diag, move(context, diag->related[i].span), "%s",
                  diag->related[i].message);
    if (diag->fix)
        diag_fix(&record->diag, move(context, diag->fix->span), diag->fix->replacement);
    keep(list, &record->diag);
}

/* `order` keeps diagnostics of one place in the order they were found. */
struct sortable {
    uint64_t place;
    uint32_t order;
    st_diag *diag;
};

static int compare_places(const void *left, const void *right)
{
    const struct sortable *a = left;
    const struct sortable *b = right;
    if (a->place != b->place)
        return a->place < b->place ? -1 : 1;
    return a->order < b->order ? -1 : a->order > b->order;
}

void diag_merge(struct diag_list *out, const struct diag_list *const *lists, uint32_t list_count)
{
    VEC(struct sortable) sorted = {0};
    struct diag_list total = {0};
    for (uint32_t i = 0; i < list_count; i++) {
        const struct diag_list *list = lists[i];
        for (uint32_t j = 0; j < list->all.count - (list->overflow != NULL); j++) {
            st_diag *diag = list->all.items[j];
            uint64_t place = (uint64_t)diag->span.file << 32 | diag->span.start;
            VEC_PUSH(out->arena, &sorted, {place, sorted.count, diag});
        }
        total.error_count += list->error_count;
        total.warning_count += list->warning_count;
        total.note_count += list->note_count;
        if (!total.overflow)
            total.overflow = list->overflow;
    }

    if (sorted.count > 0)
        qsort(sorted.items, sorted.count, sizeof *sorted.items, compare_places);
    for (uint32_t i = 0; i < sorted.count; i++) {
        st_diag *diag = sorted.items[i].diag;
        if (admit(out, diag->severity, diag->span))
            keep(out, diag);
    }
    if (total.overflow)
        note_overflow(out, total.overflow->span);
    out->error_count = total.error_count;
    out->warning_count = total.warning_count;
    out->note_count = total.note_count;
}
