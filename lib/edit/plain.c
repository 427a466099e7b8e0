/* Plain ST, and where its parts begin and end. */
#include "base/ascii.h"
#include "base/text.h"
#include "edit/editing.h"

const struct plain *plain_parse(st_edit *edit, const struct document *document, const char *text)
{
    struct plain *plain = ARENA_NEW(&edit->arena, struct plain);
    plain->text = text;
    plain->source = (struct source){.name = document->form == FORM_TEXT ? document->file.name : "",
                                    .text = text,
                                    .length = (uint32_t)strlen(text),
                                    .dialect = dialect_for(document->file.dialect, NULL),
                                    .arena = &edit->arena};
    plain->diags.arena = &edit->arena;
    form_parse(&plain->syntax, &plain->source, &plain->diags);
    if (!token_list_make(&plain->tokens, &edit->arena, &plain->syntax))
        edit_check(edit, error_no_memory(edit->error));
    for (uint32_t i = 0; i < plain->tokens.all.count; i++) {
        st_span *span = &plain->tokens.all.items[i].span;
        *span = source_locate(&plain->source, *span);
    }
    if (document->form == FORM_TWINCAT)
        plain->syntax.list_name = document->list_name;
    plain->outline = outline_make(&edit->arena, &plain->syntax);
    return plain;
}

struct range plain_node_range(const struct plain *plain, const st_node *node)
{
    st_span span = source_locate(&plain->source, st_node_span(node));
    return (struct range){span.start, span.end};
}

const st_node *plain_part_node(const struct outline_part *part)
{
    return part->kind == PART_TYPE && !part->block->first->next ? part->block : part->node;
}

uint32_t plain_token_from(const struct plain *plain, uint32_t offset)
{
    uint32_t low = 0;
    for (uint32_t high = plain->tokens.all.count; low < high;) {
        uint32_t middle = low + (high - low) / 2;
        if (plain->tokens.all.items[middle].span.start < offset)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

bool plain_token_is(const struct plain *plain, const st_token *token, const char *word)
{
    return name_is(name_make(plain->text + token->span.start, token->span.end - token->span.start),
                   word);
}

static uint32_t line_ends_between(const struct plain *plain, uint32_t start, uint32_t end)
{
    uint32_t count = 0;
    for (uint32_t i = start; i < end; i++)
        count += plain->text[i] == '\n';
    return count;
}

uint32_t plain_past_remark(const struct plain *plain, uint32_t offset)
{
    for (uint32_t i = plain_token_from(plain, offset); i < plain->tokens.all.count; i++) {
        const st_token *token = &plain->tokens.all.items[i];
        if (line_ends_between(plain, offset, token->span.start) > 0 ||
            (token->kind != ST_TOKEN_COMMENT && !plain_token_is(plain, token, ";")))
            break;
        offset = token->span.end;
    }
    return offset;
}

/* Other pragmas, such as {IF} and {region}, belong to no one part. */
static bool describes_next(const struct plain *plain, const st_token *token)
{
    const char *inside = plain->text + token->span.start + 1;
    return token->kind == ST_TOKEN_COMMENT ||
           (token->kind == ST_TOKEN_PRAGMA &&
            ascii_strncasecmp(inside + strspn(inside, BLANKS), "attribute", strlen("attribute")) ==
                0);
}

static uint32_t column_of(const struct plain *plain, const st_token *token)
{
    enum { TAB_WIDTH = 4 };
    const char *end = plain->text + token->span.start;
    const char *line_end = memrchr(plain->text, '\n', token->span.start);
    uint32_t column = 0;
    for (const char *at = line_end ? line_end + 1 : plain->text; at < end;)
        column += text_next(&at, end) == '\t' ? TAB_WIDTH - column % TAB_WIDTH : 1;
    return column;
}

/* A comment that ends a line of code goes on in those aligned below it, unless they are also
 * aligned with the code that follows. */
static uint32_t past_continued_remark(const struct plain *plain, uint32_t code_end)
{
    const st_token *tokens = plain->tokens.all.items;
    uint32_t count = plain->tokens.all.count;
    uint32_t end = plain_past_remark(plain, code_end);
    uint32_t next = plain_token_from(plain, end);
    if (end == code_end || tokens[next - 1].kind != ST_TOKEN_COMMENT)
        return end;
    uint32_t column = column_of(plain, &tokens[next - 1]);
    uint32_t code = next;
    while (code < count && token_is_trivia(&tokens[code]))
        code++;
    if (code < count && column_of(plain, &tokens[code]) == column)
        return end;
    for (; next < code && tokens[next].kind == ST_TOKEN_COMMENT &&
           line_ends_between(plain, end, tokens[next].span.start) == 1 &&
           column_of(plain, &tokens[next]) == column;
         next++)
        end = tokens[next].span.end;
    return end;
}

static uint32_t heading_start(const struct plain *plain, uint32_t start)
{
    const st_token *tokens = plain->tokens.all.items;
    uint32_t first = plain_token_from(plain, start);
    while (first > 0 && token_is_trivia(&tokens[first - 1]))
        first--;
    uint32_t earliest = first > 0 ? past_continued_remark(plain, tokens[first - 1].span.end) : 0;
    for (uint32_t i = plain_token_from(plain, start); i-- > 0;) {
        if (tokens[i].span.start < earliest || !describes_next(plain, &tokens[i]) ||
            line_ends_between(plain, tokens[i].span.end, tokens[i + 1].span.start) > 1)
            break;
        if (i == 0 || line_ends_between(plain, tokens[i - 1].span.end, tokens[i].span.start) > 0)
            start = tokens[i].span.start;
    }
    return start;
}

struct range plain_part_range(const struct plain *plain, const struct outline_part *part)
{
    struct range range = plain_node_range(plain, plain_part_node(part));
    return (struct range){heading_start(plain, range.start),
                          past_continued_remark(plain, range.end)};
}

uint32_t plain_declarations_end(const struct plain *plain, const st_node *node)
{
    uint32_t keyword = plain_token_from(plain, plain_node_range(plain, node).start);
    uint32_t end = plain->tokens.all.items[keyword].span.end;
    FOR_EACH_CHILD (child, node)
        if (child->role != ST_ROLE_BODY && !node_is_member(child))
            end = plain_node_range(plain, child).end;
    uint32_t next = plain_token_from(plain, end);
    if (next < plain->tokens.all.count && node->kind == ST_NODE_ACTION &&
        plain_token_is(plain, &plain->tokens.all.items[next], ":"))
        end = plain->tokens.all.items[next].span.end;
    return plain_past_remark(plain, end);
}

struct range plain_closer(const struct plain *plain, const st_node *node)
{
    struct range whole = plain_node_range(plain, node);
    struct range closer = {whole.end, whole.end};
    const st_node *child = node->first;
    for (uint32_t i = plain_token_from(plain, whole.start); i < plain_token_from(plain, whole.end);
         i++) {
        const st_token *token = &plain->tokens.all.items[i];
        while (child &&
               (!node_is_member(child) || plain_node_range(plain, child).end <= token->span.start))
            child = child->next;
        bool is_own = !child || token->span.start < plain_node_range(plain, child).start;
        if (is_own && token->kind == ST_TOKEN_KEYWORD &&
            ascii_strncasecmp(plain->text + token->span.start, "END_", strlen("END_")) == 0)
            closer = (struct range){token->span.start, token->span.end};
    }
    return closer;
}

struct range plain_body_range(const struct plain *plain, const st_node *node)
{
    const st_node *body = node_child(node, ST_ROLE_BODY);
    uint32_t closer = plain_closer(plain, node).start;
    uint32_t limit = body && body->first ? plain_node_range(plain, body).start : closer;
    uint32_t start = plain_declarations_end(plain, node);
    FOR_EACH_CHILD (child, node) {
        uint32_t end = plain_node_range(plain, child).end;
        if (node_is_member(child) && end > start && end <= limit)
            start = plain_past_remark(plain, end);
    }
    const st_token *tokens = plain->tokens.all.items;
    uint32_t first = plain_token_from(plain, start);
    uint32_t end = plain_token_from(plain, closer);
    for (uint32_t i = first; i < end; i++)
        if (tokens[i].kind == ST_TOKEN_KEYWORD && plain_token_is(plain, &tokens[i], "BEGIN"))
            first = i + 1;
    if (first >= end)
        return (struct range){tokens[first - 1].span.end, tokens[first - 1].span.end};
    return (struct range){tokens[first].span.start, tokens[end - 1].span.end};
}

size_t text_before_blanks(const char *text, size_t end)
{
    while (end > 0 && strchr(BLANKS, text[end - 1]))
        end--;
    return end;
}

const char *text_trimmed(struct arena *arena, const char *text)
{
    text += strspn(text, BLANKS);
    return arena_copy(arena, text, text_before_blanks(text, strlen(text)));
}

const char *text_spliced(struct arena *arena, const char *text, struct splice splice)
{
    return arena_printf(arena, "%.*s%s%s", (int)splice.range.start, text, splice.text,
                        text + splice.range.end);
}
