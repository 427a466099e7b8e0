#include "patterns/pairs.h"

#include "patterns/edits.h"
#include "patterns/faults.h"

/* Each trial compiles the project. Past so many, a fault is matched to an edit by its place. */
enum { MOST_TRIALS = 200 };

#define ELISION "// ..."

struct study {
    const char *name;
    st_project *project;
    struct code *old, *new;
    GPtrArray *before, *after; /* the faults of each */
    struct edit *edits;
    guint edit_count;
    const struct fault **mended; /* by each edit, or NULL */
    int trials;
};

/* The faults of a text in which some statements are replaced. NULL if the trials are spent. */
static GPtrArray *try_replacing(struct study *study, const struct code *code,
                                struct range statements, const char *replacement)
{
    if (study->trials++ >= MOST_TRIALS)
        return NULL;
    struct range bytes = code_bytes(code, statements);
    g_autofree char *text = g_strdup_printf("%.*s\n%s\n%s", (int)bytes.start, code->text,
                                            replacement, code->text + bytes.end);
    return faults_find(study->project, study->name, text, NULL);
}

static char *spell(const struct code *code, struct range statements)
{
    GString *out = g_string_new("");
    for (guint i = statements.start; i < statements.end; i++) {
        if (i > statements.start)
            g_string_append_c(out, '\n');
        code_append(out, code, code->statements[i]);
    }
    return g_string_free(out, false);
}

static guint distance(const struct study *study, const struct edit *edit, const struct fault *fault)
{
    struct range bytes = code_bytes(study->old, edit->old);
    if (fault->bytes.end < bytes.start)
        return bytes.start - fault->bytes.end;
    return fault->bytes.start > bytes.end ? fault->bytes.start - bytes.end : 0;
}

static bool is_gone(const struct study *study, const struct fault *fault)
{
    return faults_count(study->before, fault->key) > faults_count(study->after, fault->key);
}

static guint count_prefixed(const struct code *code, struct range statements)
{
    struct range tokens = code_tokens(code, statements);
    guint count = 0;
    for (guint i = tokens.start; i < tokens.end; i++)
        count += code->tokens[i].key[0] == '#';
    return count;
}

/* Removing a statement also removes its bare names, but is not what mends them. */
static bool could_mend(const struct study *study, const struct edit *edit,
                       const struct fault *fault)
{
    return !g_str_equal(fault->code, BARE_LOCAL_CODE) ||
           count_prefixed(study->new, edit->new) > count_prefixed(study->old, edit->old);
}

/* The nearest of the faults that come back without the edit; errors go before warnings. */
static const struct fault *fault_mended_by(struct study *study, const struct edit *edit)
{
    g_autofree char *old = spell(study->old, edit->old);
    g_autoptr(GPtrArray) without = try_replacing(study, study->new, edit->new, old);
    const struct fault *best = NULL;
    for (guint i = 0; without && i < study->before->len; i++) {
        const struct fault *fault = study->before->pdata[i];
        if (faults_count(without, fault->key) <= faults_count(study->after, fault->key) ||
            !is_gone(study, fault) || !could_mend(study, edit, fault))
            continue;
        if (!best || fault->is_error > best->is_error ||
            (fault->is_error == best->is_error &&
             distance(study, edit, fault) < distance(study, edit, best)))
            best = fault;
    }
    return best;
}

/* For another compiler's errors, and for those that need several edits at once. */
static void match_by_place(struct study *study, const struct fault *fault)
{
    for (guint i = 0; i < study->edit_count; i++)
        if (study->mended[i] && g_str_equal(study->mended[i]->key, fault->key))
            return;
    for (guint i = 0; i < study->edit_count; i++) {
        bool is_only = fault->is_foreign && study->edit_count == 1;
        bool is_there =
            range_length(study->edits[i].old) && distance(study, &study->edits[i], fault) == 0;
        if (!study->mended[i] && (is_only || is_there) &&
            could_mend(study, &study->edits[i], fault)) {
            study->mended[i] = fault;
            return;
        }
    }
}

static void match_faults(struct study *study)
{
    g_autoptr(GPtrArray) gone = g_ptr_array_new();
    for (guint i = 0; i < study->before->len; i++)
        if (is_gone(study, study->before->pdata[i]))
            g_ptr_array_add(gone, study->before->pdata[i]);
    for (guint i = 0; gone->len && i < study->edit_count; i++)
        study->mended[i] = fault_mended_by(study, &study->edits[i]);
    for (guint i = 0; i < gone->len; i++)
        match_by_place(study, gone->pdata[i]);
}

/* The old statements with all changes but the one numbered `skipped`. */
static char *apply_changes(const struct study *study, const struct edit *edit,
                           const GArray *changes, guint skipped)
{
    GString *out = g_string_new("");
    struct range rest = code_tokens(study->old, edit->old);
    for (guint i = 0; i < changes->len; i++) {
        struct edit change = g_array_index(changes, struct edit, i);
        if (i == skipped)
            continue;
        code_append(out, study->old, (struct range){rest.start, change.old.start});
        code_append(out, study->new, change.new);
        rest.start = change.old.end;
    }
    code_append(out, study->old, rest);
    return g_string_free(out, false);
}

static bool is_no_worse(const GPtrArray *faults, const GPtrArray *than)
{
    for (guint i = 0; i < faults->len; i++) {
        const struct fault *fault = faults->pdata[i];
        if (faults_count(faults, fault->key) > faults_count(than, fault->key))
            return false;
    }
    return true;
}

/* The new statements, without the changes in them that the compiler does not ask for. */
static char *least_correction(struct study *study, const struct edit *edit,
                              const struct fault *fault)
{
    char *least = spell(study->new, edit->new);
    g_autoptr(GArray) changes = edits_of_tokens(study->old, study->new, *edit);
    g_autoptr(GPtrArray) with_all = fault && !fault->is_foreign && changes->len > 1
                                        ? try_replacing(study, study->old, edit->old, least)
                                        : NULL;
    if (!with_all || faults_count(with_all, fault->key) >= faults_count(study->before, fault->key))
        return least;
    for (guint i = changes->len; i-- > 0;) {
        g_autofree char *fewer = apply_changes(study, edit, changes, i);
        g_autoptr(GPtrArray) faults = try_replacing(study, study->old, edit->old, fewer);
        if (faults && is_no_worse(faults, with_all)) {
            g_array_remove_index(changes, i);
            g_free(least);
            least = g_steal_pointer(&fewer);
        }
    }
    return least;
}

static void add_line(GString *side, const char *line)
{
    if (*line)
        g_string_append_printf(side, "%s%s", side->len ? "\n" : "", line);
}

static void add_elision(GString *side)
{
    if (side->len && !g_str_has_suffix(side->str, ELISION))
        add_line(side, ELISION);
}

/* A statement that is shown around an edit. If it has a fault of its own, that is mended too. */
static void add_context(GString *wrong, GString *correct, struct study *study, guint statement)
{
    g_autofree char *line = spell(study->old, (struct range){statement, statement + 1});
    add_line(wrong, line);
    for (guint i = 0; i < study->edit_count; i++) {
        const struct edit *edit = &study->edits[i];
        if (study->mended[i] && edit->old.start == statement && range_length(edit->old) == 1) {
            g_free(line);
            line = least_correction(study, edit, study->mended[i]);
        }
    }
    add_line(correct, line);
}

/* The token that a pair is about: that of the fault, else the first that changes, else the one
 * before the place of an addition. */
static const struct token *anchor_of(const struct study *study, const struct edit *edit,
                                     const struct fault *fault)
{
    guint offset = code_bytes(study->old, edit->old).start;
    if (fault && !fault->is_foreign)
        offset = fault->bytes.start;
    else if (!range_length(edit->old) && offset)
        offset--;
    return code_token_at(study->old, offset);
}

/* Which statements beside the edit's own are needed to make sense of it. */
static bool is_context(const struct study *study, const struct edit *edit,
                       const struct fault *fault, guint anchor, guint statement)
{
    if (statement == anchor)
        return true;
    if (range_length(edit->old) && range_length(edit->new))
        return false;
    if (fault && fault->related >= 0)
        return statement == code_token_at(study->old, (guint)fault->related)->statement;
    return !range_length(edit->new) && statement + 1 == edit->old.start;
}

static guint offset_in_statement(const struct code *code, const struct token *token)
{
    g_autoptr(GString) line = g_string_new("");
    code_append(line, code,
                (struct range){code->statements[token->statement].start,
                               (guint)(token - code->tokens) + 1});
    return (guint)(line->len - strlen(token->spelling));
}

static void add_pair(cJSON *pairs, struct study *study, const struct edit *edit,
                     const struct fault *fault)
{
    const struct token *anchor = anchor_of(study, edit, fault);
    g_autoptr(GString) wrong = g_string_new("");
    g_autoptr(GString) correct = g_string_new("");
    g_autofree char *replacement = least_correction(study, edit, fault);
    size_t anchor_offset = 0;
    guint next = G_MAXUINT; /* the statement that follows those shown so far */
    for (guint i = 0; i <= study->old->statement_count; i++) {
        bool is_edited = i >= edit->old.start && i < edit->old.end;
        bool is_shown = is_edited || is_context(study, edit, fault, anchor->statement, i);
        if ((is_shown || i == edit->old.start) && next < i) {
            add_elision(wrong);
            add_elision(correct);
        }
        if (i == edit->old.start) {
            add_line(correct, replacement);
            next = i;
        }
        if (i == anchor->statement)
            anchor_offset = wrong->len + (wrong->len > 0) + offset_in_statement(study->old, anchor);
        if (is_edited) {
            g_autofree char *line = spell(study->old, (struct range){i, i + 1});
            add_line(wrong, line);
        } else if (is_shown) {
            add_context(wrong, correct, study, i);
        }
        next = is_shown ? i + 1 : next;
    }
    if (wrong->len > LONGEST_SIDE || correct->len > LONGEST_SIDE)
        return;
    g_autofree char *block = code_block_at(study->old, anchor->start);
    cJSON *pair = json_append_object(pairs);
    json_set_text(pair, "wrong", "%s", wrong->str);
    json_set_text(pair, "correct", "%s", correct->str);
    json_set_text(pair, "code", "%s", fault ? fault->code : LOGIC_CODE);
    json_set_text(pair, "message", "%s", fault ? fault->message : "");
    json_set_int(pair, "error_offset", (int64_t)anchor_offset);
    json_set_text(pair, "language", "%s",
                  st_project_file(study->project, 0)->dialect == ST_DIALECT_SCL ? "scl" : "st");
    json_set_text(pair, "block", "%s", block);
}

static const char *bare(const struct token *token)
{
    return token->key + (token->key[0] == '#');
}

static bool mentions(const struct code *code, const struct token *name)
{
    for (guint i = 0; i < code->token_count; i++)
        if (g_str_equal(bare(&code->tokens[i]), bare(name)))
            return true;
    return false;
}

static bool is_followed_by(const struct token *token, const char *words)
{
    return token[1].key && is_among(token[1].key, words);
}

static bool declares(const struct code *code, const struct token *name)
{
    for (const struct token *token = code->tokens; token->key; token++)
        if (g_str_equal(token->key, name->key) && is_followed_by(token, ": ,"))
            return true;
    return false;
}

/* A type, a member, a function, or a parameter of a block that is declared elsewhere. */
static bool is_vocabulary(const struct code *code, const struct token *token)
{
    const char *before = token > code->tokens ? token[-1].key : "";
    return is_among(before, ": OF .") || (*token->key != '#' && is_followed_by(token, "(")) ||
           (is_among(before, "( ,") && is_followed_by(token, ":= =>") && !declares(code, token));
}

/* Whether all it does is to replace names that are gone by names that are new. */
static bool only_renames(const struct study *study, const struct edit *edit)
{
    struct range old = code_tokens(study->old, edit->old);
    struct range new = code_tokens(study->new, edit->new);
    if (range_length(old) != range_length(new))
        return false;
    for (guint i = 0; i < range_length(old); i++) {
        const struct token *from = &study->old->tokens[old.start + i];
        const struct token *to = &study->new->tokens[new.start + i];
        if (!g_str_equal(from->key, to->key) &&
            (from->kind != ST_TOKEN_NAME || to->kind != ST_TOKEN_NAME ||
             is_vocabulary(study->old, from) || mentions(study->new, from) ||
             mentions(study->old, to)))
            return false;
    }
    return true;
}

static int nesting(const struct code *code, struct range statements)
{
    int depth = 0;
    for (guint i = statements.start; i < statements.end; i++) {
        const char *first = code->tokens[code->statements[i].start].key;
        depth += is_among(first, "IF CASE FOR WHILE REPEAT") -
                 is_among(first, "END_IF END_CASE END_FOR END_WHILE END_REPEAT");
    }
    return depth;
}

/* No compiler says which changes of logic belong together, so those that touch are joined, and an
 * IF that is put around statements is joined with its END_IF. */
static void add_logic_pairs(cJSON *pairs, struct study *study)
{
    struct edit joined = {0};
    bool is_open = false;
    for (guint i = 0; i < study->edit_count; i++) {
        const struct edit *edit = &study->edits[i];
        bool is_logic = !study->mended[i] && !only_renames(study, edit);
        bool joins =
            is_open && ((is_logic && edit->old.start == joined.old.end) ||
                        nesting(study->old, joined.old) != nesting(study->new, joined.new));
        if (is_open && !joins)
            add_pair(pairs, study, &joined, NULL);
        if (!joins)
            joined = *edit;
        joined.old.end = edit->old.end;
        joined.new.end = edit->new.end;
        is_open = joins || is_logic;
    }
    if (is_open)
        add_pair(pairs, study, &joined, NULL);
}

cJSON *pairs_find(const struct correction *correction, bool accepts_logic, GError **error)
{
    const char *name = correction->name;
    g_autoptr(st_project) project = faults_project(correction->project, name, error);
    g_autoptr(GPtrArray) before =
        project ? faults_find(project, name, correction->wrong, error) : NULL;
    g_autoptr(GPtrArray) after =
        before ? faults_find(project, name, correction->correct, error) : NULL;
    if (!after)
        return NULL;
    faults_add_foreign(before, correction->wrong, correction->foreign_errors);
    g_autoptr(code_t) old = code_read(name, correction->wrong);
    g_autoptr(code_t) new = code_read(name, correction->correct);
    cJSON *pairs = cJSON_CreateArray();
    if (!old->token_count || !new->token_count)
        return pairs;

    g_autoptr(GArray) edits = edits_of_statements(old, new);
    g_autofree const struct fault **mended = g_new0(const struct fault *, edits->len + 1);
    struct study study = {name,       project, old, new, before, after, (void *)edits->data,
                          edits->len, mended,  0};
    match_faults(&study);
    bool mends_error = false;
    for (guint i = 0; i < edits->len; i++) {
        if (mended[i])
            add_pair(pairs, &study, &study.edits[i], mended[i]);
        mends_error |= mended[i] && mended[i]->is_error;
    }
    if (correction->wants_logic || (accepts_logic && !mends_error))
        add_logic_pairs(pairs, &study);
    return pairs;
}
