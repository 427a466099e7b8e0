/* Listing a file's items. The lexer gives their places, and the tree what they stand for. */
#include "base/text.h"
#include "format/layout.h"
#include "syntax/reread.h"

struct listing {
    struct layout *layout;
    struct rereading reading;
    uint32_t open_conditionals;
    uint32_t cursor; /* the item that was looked up last */
};

static struct item *last_item(const struct listing *listing)
{
    return &listing->layout->items.items[listing->layout->items.count - 1];
}

static void add(struct listing *listing, uint8_t kind, uint32_t start, uint32_t end)
{
    VEC_PUSH(
        listing->layout->arena, &listing->layout->items,
        {.start = start, .end = end, .piece = listing->reading.lexer.next_piece - 1, .kind = kind});
}

static uint8_t kind_of_skipped_word(const char *text, uint32_t length)
{
    const struct lexeme *word = lexeme_find((struct name){.text = text, .length = length});
    return !word                              ? ITEM_PERIPHERAL
           : word->class == LEXEME_REGION     ? ITEM_REGION
           : word->class == LEXEME_END_REGION ? ITEM_END_REGION
                                              : ITEM_HEADER_LINE;
}

static void add_skipped(void *context, st_token_kind kind, uint32_t start, uint32_t end)
{
    struct listing *listing = context;
    const char *text = listing->layout->text;
    while (end > start && (text[end - 1] == ' ' || text[end - 1] == '\t'))
        end--;
    if (kind == ST_TOKEN_TEXT) {
        last_item(listing)->end = end;
    } else if (kind == ST_TOKEN_KEYWORD) {
        add(listing, kind_of_skipped_word(text + start, end - start), start, end);
    } else {
        /* {IF} and {END_IF} stay in line with the branches between them that are left out. */
        uint32_t open = listing->reading.lexer.conditionals.open.count;
        add(listing, kind == ST_TOKEN_PRAGMA ? ITEM_PRAGMA : ITEM_COMMENT, start, end);
        last_item(listing)->is_pinned =
            kind == ST_TOKEN_PRAGMA && open != listing->open_conditionals;
        listing->open_conditionals = open;
    }
}

static void add_token(void *context, struct token token)
{
    add(context, token.kind, token.start, token.end);
}

/* NULL for a keyword that the form leaves out. Nodes come in source order, so the way is short. */
static struct item *first_item(struct listing *listing, const st_node *node)
{
    struct item *items = listing->layout->items.items;
    uint32_t at = listing->cursor;
    while (at + 1 < listing->layout->items.count && items[at].start < node->start)
        at++;
    while (at > 0 && items[at].start > node->start)
        at--;
    listing->cursor = at;
    return items[at].start == node->start && item_is_code(&items[at]) ? &items[at] : NULL;
}

static enum item_role role_of(const st_node *node, const st_node *parent,
                              const st_node *grandparent)
{
    if (parent->kind == ST_NODE_BLOCK) {
        bool is_alone = grandparent->kind == ST_NODE_CASE_ARM && !parent->first->next;
        bool is_compound = node->kind >= ST_NODE_IF && node->kind <= ST_NODE_REPEAT;
        return node->kind == ST_NODE_LABEL ? ROLE_JUMP_LABEL
               : is_alone && !is_compound  ? ROLE_SHORT_STATEMENT
                                           : ROLE_STATEMENT;
    }
    bool is_in_pou = node_is_pou(parent);
    switch (node->kind) {
    case ST_NODE_CASE_ARM:
        return ROLE_CASE_LABEL;
    case ST_NODE_TYPE_DECL:
        return parent->first->next ? ROLE_STATEMENT : ROLE_SHORT_STATEMENT;
    case ST_NODE_VAR_BLOCK:
    case ST_NODE_USING:
        return is_in_pou ? ROLE_SECTION : ROLE_STATEMENT;
    case ST_NODE_NAMESPACE:
    case ST_NODE_TYPE_BLOCK:
    case ST_NODE_VAR_DECL:
        return ROLE_STATEMENT;
    default:
        if (parent->kind == ST_NODE_DATA_BLOCK && node->role != ST_ROLE_NAME &&
            node->role != ST_ROLE_BODY)
            return ROLE_SECTION;
        return node->kind >= ST_NODE_PROGRAM && node->kind <= ST_NODE_PROGRAM_INSTANCE
                   ? ROLE_STATEMENT
                   : ROLE_NONE;
    }
}

static void mark_children(struct listing *listing, const st_node *parent,
                          const st_node *grandparent)
{
    FOR_EACH_CHILD (node, parent) {
        struct item *item = first_item(listing, node);
        if (item && item->role == ROLE_NONE)
            item->role = (uint8_t)role_of(node, parent, grandparent);
        if (item && node->kind == ST_NODE_UNARY)
            item->is_sign = node->tag != ST_TAG_NOT;

        /* The lexer takes every soft keyword for a keyword. */
        if (item && node->kind == ST_NODE_NAME)
            item->kind = TK_NAME;
        mark_children(listing, node, parent);
    }
}

static void measure_item(struct item *item, const char *text)
{
    for (const char *next = text + item->start; next < text + item->end;) {
        uint32_t character = *next & 0x80 ? text_next(&next, text + item->end) : (uint8_t)*next++;
        item->width++;
        if (character == '\n' || character == '\r') {
            item->width = 0;
            item->is_multiline = true;
            item->is_pinned = !item_is_code(item);
        }
    }
}

static void measure(struct layout *layout)
{
    uint32_t column = 0;
    for (uint32_t i = 0; i < layout->items.count; i++) {
        struct item *item = &layout->items.items[i];
        bool is_first = i == 0 || item[-1].piece != item->piece;
        uint32_t from = is_first ? layout->pieces[item->piece].start : item[-1].end;
        item->started_line = is_first;
        column = is_first ? 0 : column;
        for (; from < item->start; from++) {
            char blank = layout->text[from];
            item->started_line |= source_is_line_end(blank);
            column = source_is_line_end(blank) ? 0
                     : blank == '\t'           ? column + layout->width - column % layout->width
                                               : column + (blank == ' ');
        }
        item->old_column = column;
        measure_item(item, layout->text);
        column = (item->is_multiline ? 0 : column) + item->width;
    }
}

void layout_read(struct layout *layout, const struct syntax *syntax)
{
    struct syntax_piece *whole = ARENA_NEW(layout->arena, struct syntax_piece);
    whole->end = syntax->source->length;
    layout->source = syntax->source;
    layout->text = syntax->source->text;
    layout->pieces = syntax->pieces ? syntax->pieces : whole;
    layout->piece_count = syntax->piece_count;

    struct listing listing = {
        .layout = layout,
        .reading = {.token = add_token, .skipped = add_skipped, .context = &listing},
    };
    if (!syntax_reread(&listing.reading, layout->arena, syntax))
        longjmp(*layout->arena->escape, 1);

    if (layout->items.count > 0)
        mark_children(&listing, syntax->root, syntax->root);
    measure(layout);
}
