/* Findings and damage: collected while parsing, and settled against the finished tree. */
#include "syntax/parser.h"

#include <stdlib.h>

#include "syntax/build.h"

uint8_t parser_lacks(const struct parser *parser, uint8_t extension)
{
    bool allowed =
        extension == EXTENSION_NONE || dialect_allows(parser->source->dialect, extension);
    return allowed ? EXTENSION_NONE : extension;
}

void parser_require(struct parser *parser, uint8_t extension, uint32_t start, uint32_t end)
{
    if (parser_lacks(parser, extension) != EXTENSION_NONE)
        VEC_PUSH(&parser->scratch, &parser->findings,
                 {.code = DIAG_NOT_IN_DIALECT,
                  .extension = extension,
                  .span = parser_span(parser, start, end)});
}

void parser_damage(struct parser *parser, uint32_t start, uint32_t end)
{
    VEC_PUSH(&parser->scratch, &parser->damage, parser_span(parser, start, end));
}

void parser_complain(struct parser *parser, enum diag_code code, uint32_t start, uint32_t end,
                     const char *message, const char *help)
{
    VEC_PUSH(
        &parser->scratch, &parser->findings,
        {.code = code, .span = parser_span(parser, start, end), .message = message, .help = help});
    parser_damage(parser, start, end);
}

void parser_suspect(struct parser *parser, enum diag_code code, st_span span, const char *message)
{
    VEC_PUSH(&parser->scratch, &parser->findings,
             {.code = code, .span = span, .message = message, .is_symptom = true});
}

struct token parser_fall_back(const struct parser *parser, struct token token)
{
    bool quoted = parser->source->text[token.start] == '"';
    token.kind = token.fallback;
    token.fallback = 0;
    if (token.kind == TK_NAME)
        token.tag = quoted ? ST_TAG_QUOTED : ST_TAG_NONE;
    token.extension = quoted ? parser_lacks(parser, EXTENSION_QUOTED_NAME) : EXTENSION_NONE;
    return token;
}

/* Replaces what lies deeper than `room` levels by ERROR nodes, and reports the first of them. */
static void prune(struct parser *parser, st_node *node, uint32_t room, bool *reported)
{
    if (node_height(node) <= room)
        return;
    if (room > 0) {
        for (st_node *child = node->first; child; child = child->next)
            prune(parser, child, room - 1, reported);
        return;
    }
    if (!*reported) {
        st_diag *diag = diag_add(parser->diags, DIAG_NESTED_TOO_DEEPLY,
                                 parser_span(parser, node->start, node->end),
                                 "this is nested more than %d levels deep", TREE_MAX_DEPTH);
        diag_help(diag, "split it up with a variable or a function");
    }
    *reported = true;
    parser_damage(parser, node->start, node->end);
    node->kind = ST_NODE_ERROR;
    node->tag = ST_TAG_NONE;
    node->first = NULL;
}

/* Leaves the spans in order and apart. */
static void merge_damage(struct parser *parser)
{
    st_span *spans = parser->damage.items;
    qsort(spans, parser->damage.count, sizeof *spans, span_compare);
    uint32_t last = 0;
    for (uint32_t i = 1; i < parser->damage.count; i++) {
        if (spans[i].start > spans[last].end)
            spans[++last] = spans[i];
        else if (spans[i].end > spans[last].end)
            spans[last].end = spans[i].end;
    }
    parser->damage.count = last + 1;
}

static bool touches_damage(const struct parser *parser, uint32_t start, uint32_t end)
{
    uint32_t low = 0;
    for (uint32_t high = parser->damage.count; low < high;) {
        uint32_t middle = low + (high - low) / 2;
        if (parser->damage.items[middle].end < start)
            low = middle + 1;
        else
            high = middle;
    }
    return low < parser->damage.count && parser->damage.items[low].start <= end;
}

static void mark_repaired(const struct parser *parser, st_node *node)
{
    node->repaired = true;
    for (st_node *child = node->first; child; child = child->next)
        if (touches_damage(parser, child->start, child->end))
            mark_repaired(parser, child);
}

/* A mistake easily makes what is next to it look like a vendor's construct. */
static bool shares_line_with_damage(const struct parser *parser, st_span span)
{
    enum { FARTHEST = 100 };
    const char *text = parser->source->text;
    uint32_t start = span.start;
    uint32_t end = span.end;
    while (start > 0 && span.start - start < FARTHEST && !source_is_line_end(text[start - 1]))
        start--;
    while (text[end] && end - span.end < FARTHEST && !source_is_line_end(text[end]))
        end++;
    return touches_damage(parser, start, end);
}

static void report_finding(const struct parser *parser, const struct finding *finding)
{
    st_span span = finding->span;
    if (finding->code != DIAG_NOT_IN_DIALECT) {
        st_diag *diag = diag_add(parser->diags, finding->code, span, "%s", finding->message);
        if (finding->help)
            diag_help(diag, "%s", finding->help);
    } else if (!shares_line_with_damage(parser, span)) {
        diag_require(parser->diags, parser->source->dialect, finding->extension, span);
    }
}

/* Symptoms come in source order but for a few, so the search goes on from the last one's item. */
static st_node *item_at(st_node *root, st_node *last, uint32_t offset)
{
    st_node *item = last && last->start <= offset ? last : root->first;
    while (item && item->next && item->next->start <= offset)
        item = item->next;
    return item;
}

static void report_findings(struct parser *parser)
{
    st_node *item = NULL;
    for (uint32_t i = 0; i < parser->findings.count; i++) {
        const struct finding *finding = &parser->findings.items[i];
        if (finding->is_symptom) {
            item = item_at(parser->root, item, finding->span.start);
            st_node *suspect = item ? item : parser->root;
            if (suspect->repaired)
                continue;
            suspect->repaired = parser->root->repaired = true;
        }
        report_finding(parser, finding);
    }
}

void parser_finish(struct parser *parser)
{
    bool reported = false;
    prune(parser, parser->root, TREE_MAX_DEPTH - 1, &reported);
    if (parser->damage.count > 0) {
        merge_damage(parser);
        mark_repaired(parser, parser->root);
    }
    report_findings(parser);
}
