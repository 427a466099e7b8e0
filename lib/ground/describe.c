/* What a reader needs in order to use a symbol: its comment, its interface and a real use. */
#include "base/ascii.h"
#include "base/text_buffer.h"
#include "ground/ground.h"

enum { LONGEST_COMMENT = 500, LONGEST_MEMBER_COMMENT = 100, LONGEST_USE = 400 };

struct writer {
    st_grounding *g;
    text_buffer text;
};

static void put(struct writer *w, const char *text)
{
    text_append(&w->g->arena, &w->text, text, strlen(text));
}

/* On one line without control characters, and cut between characters if it is too long. */
static void put_line(struct writer *w, const char *prefix, const char *text, uint32_t most)
{
    if (!text)
        return;
    put(w, prefix);
    uint32_t start = w->text.count;
    for (; *text; text++) {
        bool is_blank = (unsigned char)*text <= ' ' || *text == 0x7F;
        if (w->text.count - start >= most && (*text & 0xC0) != 0x80) {
            put(w, "...");
            return;
        }
        if (!is_blank || (w->text.count > start && w->text.items[w->text.count - 1] != ' '))
            VEC_PUSH(&w->g->arena, &w->text, is_blank ? ' ' : *text);
    }
}

static void put_declaration(struct writer *w, const st_symbol *symbol, const char *name)
{
    if (symbol->section != ST_TAG_NONE)
        put(w, st_tag_spelling(symbol->section));
    else
        for (const char *c = st_symbol_kind_name(symbol->kind); *c; c++)
            VEC_PUSH(&w->g->arena, &w->text, (char)ascii_toupper((unsigned char)*c));
    put(w, symbol->constant && symbol->kind == ST_SYMBOL_VARIABLE ? " CONSTANT" : "");
    put_line(w, " ", name, UINT32_MAX);
    if (symbol->kind != ST_SYMBOL_ADDRESS)
        put_line(w, " AT ", symbol->address, UINT32_MAX);
    put_line(w, " : ", symbol->type, UINT32_MAX);
}

static const char *finish(struct writer *w)
{
    put(w, "\n");
    return arena_copy(&w->g->arena, w->text.items, w->text.count);
}

bool ground_is_interface(const st_symbol *member)
{
    return member->section == ST_TAG_NONE || section_is_parameter(member->section);
}

static void put_members(struct writer *w, const st_symbol *symbol)
{
    st_grounding *g = w->g;
    st_symbols all;
    ground_require(g, st_index_symbols(&all, g->index, symbol->span.file, &g->failure));
    for (size_t i = 0; i < all.count; i++) {
        const st_symbol *member = all.items[i];
        /* A data block's interface is all of its variables. */
        if (member->parent != symbol ||
            !(ground_is_interface(member) || symbol->kind == ST_SYMBOL_VARIABLE))
            continue;
        put(w, "\n  ");
        put_declaration(w, member, member->name);
        put_line(w, " // ", member->comment, LONGEST_MEMBER_COMMENT);
    }
}

struct call_search {
    const struct source *source;
    st_span name;
    const st_node *found;
};

static st_walk find_call(const st_node *node, size_t depth, void *context)
{
    struct call_search *search = context;
    (void)depth;
    if (node->kind != ST_NODE_CALL || !node->first)
        return ST_WALK_CONTINUE;
    st_span callee = source_locate(search->source, st_node_span(node->first));
    if (callee.start <= search->name.start && search->name.end <= callee.end)
        search->found = node;
    return search->found ? ST_WALK_STOP : ST_WALK_CONTINUE;
}

/* NULL for a call without parentheses, such as that of a property. */
static const char *call_text(st_grounding *g, const st_reference *call)
{
    const st_node *root;
    ground_require(g, st_index_tree(&root, g->index, call->span.file, &g->failure));
    struct call_search search = {g->index->files[call->span.file].syntax->source, call->span, NULL};
    st_node_walk(root, find_call, &search);
    const st_node *node = search.found;
    return node ? arena_utf8(&g->arena, search.source->text + node->start, node->end - node->start)
                : NULL;
}

static const st_reference *first_use(st_grounding *g, const st_symbol *symbol, st_use use)
{
    st_references all;
    ground_require(g, st_index_uses(&all, g->index, symbol, &g->failure));
    for (size_t i = 0; i < all.count; i++)
        if (all.items[i].use == use && all.items[i].within && all.items[i].within != symbol)
            return &all.items[i];
    return NULL;
}

/* A block is called through its instances. */
static const st_reference *first_call(st_grounding *g, const st_symbol *symbol)
{
    const st_reference *call = first_use(g, symbol, ST_USE_CALL);
    if (call || symbol->kind != ST_SYMBOL_FUNCTION_BLOCK)
        return call;
    size_t files = st_project_file_count(g->index->project);
    for (uint32_t file = 0; file < files; file++) {
        st_references all;
        ground_require(g, st_index_file_references(&all, g->index, file, &g->failure));
        for (size_t i = 0; i < all.count; i++)
            if (st_reference_callee(&all.items[i]) == symbol && all.items[i].within)
                return &all.items[i];
    }
    return NULL;
}

static void put_user(struct writer *w, const char *prefix, const st_reference *use)
{
    if (use)
        put_line(w, prefix, use->within->path, UINT32_MAX);
}

static void put_uses(struct writer *w, const st_symbol *symbol)
{
    const st_reference *call = first_call(w->g, symbol);
    put_user(w, "\n  called in ", call);
    if (call)
        put_line(w, ": ", call_text(w->g, call), LONGEST_USE);
    else if (symbol->kind == ST_SYMBOL_TYPE || symbol->kind == ST_SYMBOL_INTERFACE)
        put_user(w, "\n  used by ", first_use(w->g, symbol, ST_USE_NAME));
    put_user(w, "\n  written in ", first_use(w->g, symbol, ST_USE_WRITE));
    put_user(w, "\n  read in ", first_use(w->g, symbol, ST_USE_READ));
}

const char *ground_heading(st_grounding *g, const st_symbol *symbol)
{
    struct writer w = {.g = g};
    put_declaration(&w, symbol, symbol->path);
    return finish(&w);
}

const char *ground_description(st_grounding *g, const st_symbol *symbol)
{
    struct writer w = {.g = g};
    put_declaration(&w, symbol, symbol->path);
    put_line(&w, "\n  // ", symbol->comment, LONGEST_COMMENT);
    if (symbol->in_source)
        put_members(&w, symbol);
    put_uses(&w, symbol);
    return finish(&w);
}
