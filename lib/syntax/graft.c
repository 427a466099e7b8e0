#include "syntax/graft.h"

/* One version of the file, and how many of its comments and pragmas lie behind the walk. */
struct side {
    const struct syntax *syntax;
    uint32_t passed;
};

struct grafter {
    struct graft *graft;
    struct arena *arena;
    struct side before, after;
};

static struct name text_of(const struct side *side, uint32_t start, uint32_t end)
{
    return (struct name){side->syntax->source->text + start, end - start, 0};
}

static bool same_text(const struct grafter *g, const st_node *old, const st_node *new)
{
    return name_same_bytes(text_of(&g->before, old->start, old->end),
                           text_of(&g->after, new->start, new->end));
}

/* Its text is NULL once there is none before `offset`. */
static struct name next_pragma(struct side *side, uint32_t offset)
{
    while (side->passed < side->syntax->trivia.count &&
           side->syntax->trivia.items[side->passed].start < offset) {
        struct trivia trivia = side->syntax->trivia.items[side->passed++];
        if (side->syntax->source->text[trivia.start] == '{')
            return text_of(side, trivia.start, trivia.end);
    }
    return (struct name){0};
}

/* Moves on to these offsets, and tells whether the pragmas on the way were the same. */
static bool anchor(struct grafter *g, uint32_t from, uint32_t to)
{
    VEC_PUSH(g->arena, &g->graft->anchors, {from, to});
    for (;;) {
        struct name old = next_pragma(&g->before, from);
        struct name new = next_pragma(&g->after, to);
        if (!old.text || !new.text)
            return !old.text && !new.text;
        if (!name_same_bytes(old, new))
            return false;
    }
}

static bool has_own_repair(const st_node *node)
{
    FOR_EACH_CHILD (child, node)
        if (child->repaired)
            return false;
    return node->repaired;
}

/* Messages quote these, so their layout counts too. */
static bool is_quoted(const st_node *node)
{
    return node->kind == ST_NODE_NAME || node->kind == ST_NODE_VAR_DECL ||
           node->kind == ST_NODE_TYPE_DECL || node->kind == ST_NODE_CONFIGURATION ||
           node->kind == ST_NODE_DATA_BLOCK || node->role == ST_ROLE_TYPE;
}

static bool graft_node(struct grafter *g, st_node *old, const st_node *new, bool is_code);

static bool graft_children(struct grafter *g, st_node *old, const st_node *new)
{
    bool has_code = node_is_pou(old) && old->kind != ST_NODE_DATA_BLOCK;
    const st_node *other = new->first;
    st_node *child = old->first;
    for (; child && other; child = child->next, other = other->next) {
        bool is_code = has_code && child->role == ST_ROLE_BODY;

        /* How a body is repaired depends on the text after it too. */
        if (is_code && (!same_text(g, child, other) || child->repaired || other->repaired ||
                        old->repaired != new->repaired))
            VEC_PUSH(g->arena, &g->graft->changed, {old, child->start, child->end});
        if (!graft_node(g, child, other, is_code))
            return false;
    }
    return !child && !other;
}

static bool graft_node(struct grafter *g, st_node *old, const st_node *new, bool is_code)
{
    if (old->kind != new->kind || old->role != new->role || old->tag != new->tag ||
        !anchor(g, old->start, new->start))
        return false;
    if (is_code) {
        old->first = new->first;
    } else {
        if (has_own_repair(old) != has_own_repair(new) ||
            (is_quoted(old) && (!same_text(g, old, new) || old->repaired != new->repaired)))
            return false;

        if (!graft_children(g, old, new))
            return false;
    }
    bool has_same_pragmas = anchor(g, old->end, new->end);
    old->start = new->start;
    old->end = new->end;
    old->repaired = new->repaired;
    return has_same_pragmas;
}

bool graft_tree(struct graft *out, struct arena *arena, st_node *root, const struct syntax *before,
                const struct syntax *after)
{
    *out = (struct graft){.file = after->source->file};
    struct grafter g = {out, arena, {before, 0}, {after, 0}};
    VEC_PUSH(arena, &out->anchors, {0, 0});
    if (!graft_node(&g, root, after->root, false) ||
        !anchor(&g, before->source->length, after->source->length))
        return false;
    for (uint32_t i = 1; i < out->anchors.count; i++)
        if (out->anchors.items[i].from < out->anchors.items[i - 1].from)
            return false;
    return true;
}

/* Where one node ends and the next starts, text may have come between them. */
static uint32_t move(const struct graft *graft, uint32_t offset, bool is_end)
{
    const struct anchor *anchors = graft->anchors.items;
    uint32_t low = 0;
    uint32_t high = graft->anchors.count;
    while (high - low > 1) {
        uint32_t middle = low + (high - low) / 2;
        if (anchors[middle].from + is_end <= offset)
            low = middle;
        else
            high = middle;
    }
    if (is_end && high < graft->anchors.count && anchors[high].from == offset)
        return anchors[high].to;
    return anchors[low].to + (offset - anchors[low].from);
}

st_span graft_move(const struct graft *graft, st_span span)
{
    if (span.file != graft->file)
        return span;
    uint32_t start = move(graft, span.start, false);
    return (st_span){span.file, start,
                     span.end == span.start ? start : move(graft, span.end, true)};
}

bool graft_has_replaced(const struct graft *graft, st_span span)
{
    for (uint32_t i = 0; span.file == graft->file && i < graft->changed.count; i++)
        if (span.start >= graft->changed.items[i].start && span.end <= graft->changed.items[i].end)
            return true;
    return false;
}
