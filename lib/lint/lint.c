/* Running the rules, and lending what they found. */
#include "lint/lint.h"

#include <stdlib.h>

#include "project/project.h"

enum { MAX_QUOTE = 80 };

static const struct rule {
    enum diag_code code;
    const char *guideline;
} rules[] = {
#define RULE(name, guideline) {DIAG_##name, guideline},
#include "lint/rules.def"
};

static const struct rule *find_rule(struct name_guess *guess)
{
    for (size_t i = 0; i < COUNT_OF(rules); i++) {
        const char *code = st_code_at(rules[i].code)->code;
        if (name_is(guess->wanted, code))
            return &rules[i];
        name_guess_offer(guess, name_of(code));
    }
    return NULL;
}

bool rule_find(enum diag_code *out, struct name_guess *guess)
{
    const struct rule *rule = find_rule(guess);
    if (rule)
        *out = rule->code;
    return rule != NULL;
}

bool st_lint_is_rule(const char *code)
{
    return find_rule(&(struct name_guess){.wanted = name_of(code)}) != NULL;
}

const char *st_lint_guideline(const char *code)
{
    const struct rule *rule = find_rule(&(struct name_guess){.wanted = name_of(code)});
    return rule ? rule->guideline : NULL;
}

st_status st_lint_new(st_lint **out, st_error *error)
{
    st_lint *lint = *out = calloc(1, sizeof *lint);
    if (!lint)
        return error_no_memory(error);
    lint->arena.escape = lint->renderer.arena.escape = &lint->escape;
    settings_start(&lint->settings);
    return ST_OK;
}

void st_lint_free(st_lint *lint)
{
    if (!lint)
        return;
    settings_free(&lint->settings);
    renderer_free(&lint->renderer);
    arena_free(&lint->run.arena);
    arena_free(&lint->arena);
    free(lint);
}

st_status st_lint_add_tags(st_lint *lint, const char *path, st_error *error)
{
    if (setjmp(lint->escape))
        return error_no_memory(error);
    return tags_read(&lint->tags, &lint->arena, path, error);
}

static struct name type_of_tag(const struct tag *tag)
{
    static const char widths[] = "XBWDL";
    static const char *const types[] = {"BOOL", "BYTE", "WORD", "DWORD", "LWORD"};
    return tag->type.length ? tag->type : name_of(types[strchr(widths, tag->place.width) - widths]);
}

/* In quotes, since a tag's name may have blanks or be a keyword. */
static const char *declare_tag(struct arena *arena, const struct tag *tag)
{
    struct name type = type_of_tag(tag);
    return arena_printf(arena, "\"%.*s\" AT %s : %.*s;", NAME_ARGS(tag->name), tag->address,
                        NAME_ARGS(type));
}

st_status st_lint_declare_tag(const char **out, st_lint *lint, size_t index)
{
    *out = NULL;
    if (setjmp(lint->escape))
        return ST_ERROR_MEMORY;
    if (index < lint->tags.tags.count)
        *out = declare_tag(&lint->arena, &lint->tags.tags.items[index]);
    return ST_OK;
}

static struct source *source_of(st_lint *lint, uint32_t file)
{
    size_t count = st_project_file_count(lint->run.project);
    if (file < count)
        return project_syntax(lint->run.project, file)->source;
    return file - count < lint->tags.sources.count ? lint->tags.sources.items[file - count] : NULL;
}

const char *lint_text(st_lint *lint, st_span span)
{
    return st_project_excerpt(arena_alloc(&lint->run.arena, MAX_QUOTE), MAX_QUOTE,
                              lint->run.project, span);
}

static void add_to_totals(st_lint_totals *totals, st_severity severity)
{
    totals->errors += severity == ST_SEVERITY_ERROR;
    totals->warnings += severity == ST_SEVERITY_WARNING;
    totals->notes += severity == ST_SEVERITY_NOTE;
}

bool lint_is_suppressed(const st_lint *lint, enum diag_code code, st_span span)
{
    FOR_EACH (suppression, lint->run.suppressions)
        if (suppression.code == code && suppression.span.file == span.file &&
            suppression.span.start <= span.start && span.start < suppression.span.end)
            return true;
    return false;
}

st_diag *lint_report(st_lint *lint, enum diag_code code, st_span span, const char *format, ...)
{
    struct run_state *run = &lint->run;
    unsigned severity = lint->settings.severities[code];
    if (severity == SEVERITY_OFF || !source_of(lint, span.file))
        return NULL;
    va_list arguments;
    va_start(arguments, format);
    const char *message = arena_vprintf(&run->arena, format, arguments);
    va_end(arguments);

    /* The analyzer shares some expressions, so a walk can meet one twice. */
    const char *key = arena_printf(&run->arena, "%u %u %s", span.file, span.start, message);
    if (name_map_add(&run->arena, &run->reported, name_of(key), run))
        return NULL;
    if (lint_is_suppressed(lint, code, span)) {
        run->totals.suppressed++;
        return NULL;
    }
    add_to_totals(&run->totals, severity);
    st_diag *diag = diag_add(&run->by_severity[severity], code, span, "%s", message);
    if (diag)
        diag->severity = severity;
    return diag;
}

static void locate(st_lint *lint, st_diag *diag)
{
    for (size_t i = 0; i <= diag->related_count; i++)
        diag_locate(
            diag,
            source_of(lint, (i < diag->related_count ? diag->related[i].span : diag->span).file));
}

/* The check's first error in the span, or NULL. One that is a finding itself comes first. */
static const st_diag *cause_of_skip(st_project *project, st_span span)
{
    const st_diag *cause = NULL;
    const st_diag *diag = NULL;
    for (size_t i = 0; (diag = st_project_diag(project, i)); i++) {
        if (diag->severity != ST_SEVERITY_ERROR || diag->span.file != span.file ||
            diag->span.start < span.start || diag->span.start >= span.end)
            continue;
        if (!sema_is_lack(diag))
            return diag;
        cause = cause ? cause : diag;
    }
    return cause;
}

/* An error that is a finding itself shows its piece already. */
static void note_skipped(st_lint *lint)
{
    FOR_EACH (skip, lint->run.flow.skipped) {
        const st_diag *cause = cause_of_skip(lint->run.project, skip.span);
        if (cause && !sema_is_lack(cause))
            continue;
        lint_report(lint, DIAG_NOT_LINTED, skip.span, "skipped: %s",
                    cause       ? cause->message
                    : skip.node ? "it uses a declaration that could not be analysed"
                                : "the body is not ST");
    }
}

static void gather(st_lint *lint)
{
    struct run_state *run = &lint->run;
    struct diag_list errors = {0};
    const st_diag *diag = NULL;
    for (size_t i = 0; (diag = st_project_diag(run->project, i)); i++) {
        if (diag->severity == ST_SEVERITY_ERROR && !sema_is_lack(diag)) {
            VEC_PUSH(&run->arena, &errors.all, (st_diag *)diag);
            add_to_totals(&run->totals, diag->severity);
        }
    }
    const struct diag_list *lists[SEVERITY_OFF + 1] = {&errors};
    for (size_t i = 0; i < SEVERITY_OFF; i++) {
        lists[i + 1] = &run->by_severity[i];
        FOR_EACH (finding, run->by_severity[i].all)
            locate(lint, finding);
    }
    diag_merge(&run->findings, lists, COUNT_OF(lists));
    run->totals.skipped = run->flow.skipped.count;
}

static st_status apply_rules(st_lint *lint, st_error *error)
{
    struct run_state *run = &lint->run;
    for (size_t i = 0; i < SEVERITY_OFF; i++)
        run->by_severity[i].arena = &run->arena;
    run->findings.arena = &run->arena;
    run->flow = (struct flow){.arena = &run->arena, .sema = project_analysis(run->project)};
    flow_build(&run->flow);
    find_suppressions(lint);
    lint_outputs(lint);
    lint_alarms(lint);
    lint_timers(lint);
    lint_states(lint);
    lint_operands(lint);
    lint_temporaries(lint);
    lint_standards(lint);
    lint_io(lint);
    note_skipped(lint);
    st_status status = lint_interlocks(lint, error);
    if (status == ST_OK)
        gather(lint);
    return status;
}

static st_status try_rules(st_lint *lint, st_error *error)
{
    if (setjmp(*lint->run.arena.escape)) {
        lint->run.findings = (struct diag_list){0};
        return error_no_memory(error);
    }
    return apply_rules(lint, error);
}

st_status st_lint_run(st_lint *lint, st_project *project, st_error *error)
{
    arena_free(&lint->run.arena);

    /* Typing a body again also allocates from the project's arenas. */
    lint->run = (struct run_state){.project = project, .arena.escape = project_escape(project)};
    st_status status = project_check_whole(project, error);
    return status == ST_OK ? try_rules(lint, error) : status;
}

const st_diag *st_lint_finding(const st_lint *lint, size_t index)
{
    return index < lint->run.findings.all.count ? lint->run.findings.all.items[index] : NULL;
}

const st_lint_totals *st_lint_get_totals(const st_lint *lint)
{
    return &lint->run.totals;
}

static st_position position_of(struct source *source, uint32_t offset)
{
    struct position position =
        source_position(source, offset < source->length ? offset : source->length);
    return (st_position){position.line, position.column};
}

st_status st_lint_locate(st_lint_place *out, st_lint *lint, st_span span)
{
    *out = (st_lint_place){.file = "<built-in>"};
    if (!lint->run.project || !source_of(lint, span.file))
        return ST_ERROR_NOT_FOUND;
    if (setjmp(lint->escape))
        return ST_ERROR_MEMORY;
    if (setjmp(*project_escape(lint->run.project)))
        return ST_ERROR_MEMORY;
    struct source *source = source_of(lint, span.file);
    *out = (st_lint_place){source->name, position_of(source, span.start),
                           position_of(source, span.end)};
    return ST_OK;
}

static const char *render(st_lint *lint, const st_diag *diag, bool color)
{
    render_diag(&lint->renderer, diag, source_of(lint, diag->span.file), color);
    for (size_t i = 0; i < diag->related_count; i++)
        render_related(&lint->renderer, &diag->related[i],
                       source_of(lint, diag->related[i].span.file));
    return render_finish(&lint->renderer);
}

st_status st_lint_render(const char **out, st_lint *lint, const st_diag *finding, bool color)
{
    *out = NULL;
    if (setjmp(lint->escape))
        return ST_ERROR_MEMORY;
    if (setjmp(*project_escape(lint->run.project)))
        return ST_ERROR_MEMORY;
    *out = render(lint, finding, color);
    return ST_OK;
}
