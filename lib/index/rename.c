/* Renaming. The new text is tried on a copy of the project, where every name must mean what it
 * meant before. */
#include <stdlib.h>

#include <libst/assist.h>

#include "base/ascii.h"
#include "index/index.h"
#include "project/path.h"

struct renaming {
    st_index *index;
    const char *name;
    symbol_list family;
    VEC(st_span) spans;
    const char **texts; /* by file; NULL if it stays */
};

static bool has(st_symbols list, const st_symbol *symbol)
{
    for (size_t i = 0; i < list.count; i++)
        if (list.items[i] == symbol)
            return true;
    return false;
}

static bool is_kin(st_index *index, const st_symbol *a, const st_symbol *b)
{
    /* An override's parameters have the names of the original's. */
    if (a->kind == ST_SYMBOL_VARIABLE)
        return a->section == b->section && section_is_parameter(a->section) &&
               symbol_is_member(a->parent) && symbol_is_member(b->parent) &&
               is_kin(index, a->parent, b->parent);
    return symbol_is_member(a) && symbol_is_member(b) &&
           (has(implementers_of(index, a), b) || has(implementers_of(index, b), a));
}

static void join(struct renaming *r, const st_symbol *symbol)
{
    if (!has((st_symbols){r->family.items, r->family.count}, symbol))
        VEC_PUSH(&r->index->arena, &r->family, symbol);
}

static void join_kin(struct renaming *r, const st_symbol *symbol)
{
    st_index *index = r->index;
    for (uint32_t file = 0; file < index->sema->file_count; file++) {
        const symbol_list *all = unit_symbols(index, &index->files[file]);
        for (uint32_t i = 0; i < all->count; i++)
            if (name_equal(indexed_of(all->items[i])->name, indexed_of(symbol)->name) &&
                is_kin(index, symbol, all->items[i]))
                join(r, all->items[i]);
    }
}

static bool are_twins(const st_file *a, const st_file *b)
{
    return a->length == b->length && a != b && memcmp(a->text, b->text, a->length) == 0 &&
           path_is_same_file(a->name, b->name);
}

/* A file that two TwinCAT projects list is there twice, and a name in it has a meaning in each. */
static void join_twins(struct renaming *r, const st_symbol *symbol)
{
    const struct indexed *own = indexed_of(symbol);
    st_project *project = r->index->project;
    for (uint32_t i = 0; i < own->references.count; i++) {
        st_span span = own->references.items[i].span;
        const st_file *home = st_project_file(project, span.file);
        for (uint32_t file = 0; file < r->index->sema->file_count; file++) {
            const st_reference *same = are_twins(home, st_project_file(project, file))
                                           ? unit_reference_at(&r->index->files[file], span.start)
                                           : NULL;
            if (same && same->symbol->in_source)
                join(r, same->symbol);
        }
    }
}

static void gather_family(struct renaming *r, const st_symbol *symbol)
{
    join(r, symbol);
    for (uint32_t next = 0; next < r->family.count; next++) {
        join_kin(r, r->family.items[next]);
        join_twins(r, r->family.items[next]);
    }
}

/* A name may be parsed twice from one place, as a TwinCAT transition's is. */
static void order_spans(struct renaming *r)
{
    st_span *spans = r->spans.items;
    uint32_t kept = 1;
    qsort(spans, r->spans.count, sizeof *spans, span_compare);
    for (uint32_t i = 1; i < r->spans.count; i++)
        if (spans[i].file != spans[kept - 1].file || spans[i].start >= spans[kept - 1].end)
            spans[kept++] = spans[i];
    r->spans.count = kept;
}

static void write_texts(struct renaming *r)
{
    struct arena *arena = &r->index->arena;
    const st_span *end = r->spans.items + r->spans.count;
    r->texts = ARENA_ARRAY(arena, const char *, r->index->sema->file_count);
    for (const st_span *span = r->spans.items; span < end;) {
        uint32_t number = span->file;
        const st_file *file = st_project_file(r->index->project, number);
        size_t count = 0;
        while (span + count < end && span[count].file == number)
            count++;
        char *out = arena_alloc(arena, file->length + count * strlen(r->name) + 1);
        r->texts[number] = out;
        uint32_t done = 0;
        for (; count-- > 0; done = span++->end)
            out = stpcpy(mempcpy(out, file->text + done, span->start - done), r->name);
        memcpy(out, file->text + done, file->length - done);
    }
}

static bool runs_by_name(const st_symbol *symbol)
{
    const struct record *record = indexed_of(symbol)->record;
    return symbol->kind != ST_SYMBOL_INSTANCE && record && record->pou &&
           sema_runs_by_name(record->pou);
}

/* A list of globals may have no name but its file's, and a library none but its project's. */
static bool is_named_in_text(const st_symbol *symbol)
{
    const struct indexed *own = indexed_of(symbol);
    for (uint32_t i = 0; i < own->references.count; i++)
        if (own->references.items[i].use == ST_USE_DECLARATION)
            return true;
    return false;
}

static st_status plan(struct renaming *r, const st_symbol *symbol, st_error *error)
{
    INDEX_BEGIN(r->index, NULL, error);
    gather_references(r->index);
    const char *obstacle = !symbol->in_source          ? "is not declared in the sources"
                           : !is_named_in_text(symbol) ? "is named after its file or its project"
                           : runs_by_name(symbol)      ? "is run by the PLC because of its name"
                                                       : NULL;
    if (obstacle)
        return error_set(error, ST_ERROR_ARGUMENT, "'%s' %s", symbol->path, obstacle);
    gather_family(r, symbol);
    for (uint32_t i = 0; i < r->family.count; i++) {
        const struct indexed *member = indexed_of(r->family.items[i]);
        for (uint32_t j = 0; j < member->references.count; j++)
            VEC_PUSH(&r->index->arena, &r->spans, member->references.items[j].span);
        st_span attribute = name_attribute(r->family.items[i]);
        if (attribute.end > 0)
            VEC_PUSH(&r->index->arena, &r->spans, attribute);
    }
    order_spans(r);
    write_texts(r);
    return ST_OK;
}

static uint32_t moved(const struct renaming *r, st_span span)
{
    uint32_t offset = span.start;
    for (uint32_t i = 0;
         r->texts[span.file] && i < r->spans.count && span_compare(&r->spans.items[i], &span) < 0;
         i++)
        if (r->spans.items[i].file == span.file)
            offset += (uint32_t)strlen(r->name) - (r->spans.items[i].end - r->spans.items[i].start);
    return offset;
}

static bool means_the_same(const struct renaming *r, const st_symbol *before,
                           const st_symbol *after)
{
    if (!before->in_source || !after->in_source)
        return strcmp(before->path, after->path) == 0 && before->in_source == after->in_source;
    return before->name_span.file == after->name_span.file &&
           runs_by_name(before) == runs_by_name(after) &&
           (strcmp(before->path, after->path) == 0 ||
            moved(r, before->name_span) == after->name_span.start);
}

static st_status refuse_at(const struct renaming *r, st_span span, st_error *error)
{
    st_position position = {0};
    (void)st_project_position(&position, r->index->project, span.file, span.start);
    return error_set(error, ST_ERROR_ARGUMENT,
                     "'%s' would change what a name means, at or before %s:%u", r->name,
                     st_project_file(r->index->project, span.file)->name, position.line);
}

static st_status compare_meanings(const struct renaming *r, st_index *trial, st_error *error)
{
    for (uint32_t file = 0; file < r->index->sema->file_count; file++) {
        const struct index_unit *unit = &r->index->files[file];
        st_references after;
        st_status status = st_index_file_references(&after, trial, file, error);
        if (status != ST_OK)
            return status;
        for (uint32_t i = 0; i < unit->references.count; i++)
            if (i >= after.count ||
                !means_the_same(r, unit->references.items[i].symbol, after.items[i].symbol))
                return refuse_at(r, unit->references.items[i].span, error);
        if (after.count > unit->references.count)
            return refuse_at(r, after.items[after.count - 1].span, error);
    }
    return ST_OK;
}

static bool is_like(const st_diag *a, const st_diag *b)
{
    return a->span.file == b->span.file && strcmp(a->code, b->code) == 0;
}

/* A rename keeps the order of the diagnostics, and may only take some away. Warnings count too: one
 * may say that a project's value for a library's constant is lost. */
static st_status compare_diagnostics(const struct renaming *r, st_project *copy, st_error *error)
{
    size_t next = 0;
    const st_diag *diag = NULL;
    for (size_t i = 0; (diag = st_project_diag(copy, i)); i++) {
        if (diag->severity == ST_SEVERITY_NOTE)
            continue;
        const st_diag *old = NULL;
        do
            old = st_project_diag(r->index->project, next++);
        while (old && !is_like(old, diag));
        if (!old)
            return error_set(error, ST_ERROR_ARGUMENT, "'%s' would cause %s: %s", r->name,
                             diag->severity == ST_SEVERITY_ERROR ? "an error" : "a warning",
                             diag->message);
    }
    return ST_OK;
}

static st_status try_out(const struct renaming *r, st_error *error)
{
    st_project *copy = NULL;
    st_index *trial = NULL;
    st_status status = project_copy(&copy, r->index->project, error);
    for (uint32_t file = 0; status == ST_OK && file < r->index->sema->file_count; file++)
        if (r->texts[file])
            status = st_project_set_source(copy, st_project_file(r->index->project, file)->name,
                                           r->texts[file], strlen(r->texts[file]), error);
    if (status == ST_OK)
        status = st_index_new(&trial, copy, error);
    if (status == ST_OK)
        status = compare_diagnostics(r, copy, error);
    if (status == ST_OK)
        status = compare_meanings(r, trial, error);
    st_index_free(trial);
    st_project_free(copy);
    return status;
}

static bool is_identifier(const char *name)
{
    const char *at = name;
    while (ascii_isalnum((unsigned char)*at) || *at == '_')
        at++;
    return at > name && !*at && !ascii_isdigit(*name);
}

st_status st_index_rename(st_spans *out, st_index *index, const st_symbol *symbol, const char *name,
                          st_error *error)
{
    *out = (st_spans){0};
    if (!is_identifier(name))
        return error_set(error, ST_ERROR_ARGUMENT, "'%s' is not a name of letters, digits and '_'",
                         name);
    struct renaming r = {.index = index, .name = name};
    st_status status = plan(&r, symbol, error);
    if (status == ST_OK && r.texts)
        status = try_out(&r, error);
    if (status == ST_OK)
        *out = (st_spans){r.spans.items, r.spans.count};
    return status;
}
