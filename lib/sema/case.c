/* The CASE statement: constant labels that do not overlap. */
#include <stdlib.h>

#include "sema/checker.h"

typedef VEC(struct case_range) range_list;

static struct expr *check_selector(struct checker *c, const st_node *node)
{
    struct diag_list *diags = mute_if_repaired(c, node);
    struct expr *selector = settle(c, unwidened(check_value(c, node, NULL)), NULL);
    enum type_kind kind = selector->type->kind;
    if (kind != TYPE_INTEGER && kind != TYPE_BITS && kind != TYPE_ENUM && kind != TYPE_CHAR &&
        kind != TYPE_ERROR)
        selector = reject(c, DIAG_TYPE_MISMATCH, selector->span,
                          "CASE selects on an integer or an enumeration, not on %s",
                          describe(c, selector));
    c->diags = diags;
    return selector;
}

static bool check_label(wide_int *out, struct checker *c, const st_node *node,
                        const struct type *type)
{
    struct expr *label = check_value(c, node, type);
    if (!is_error(label) && label->kind != EXPR_CONSTANT && label->kind != EXPR_TEXT) {
        report(c, DIAG_NOT_CONSTANT, label->span, "a CASE label must be a constant");
        return false;
    }
    /* What counts is the value, whichever integer type the constant was declared with. */
    wide_int value = 0;
    if (type_is_whole(type) && type_is_whole(label->type) && expr_whole_value(&value, label))
        label = expr_whole(c, label->span, value);
    label = convert(c, label, type_plain(type));
    *out = scalar_to_wide(type->scalar, label->bits);
    return label->kind == EXPR_CONSTANT;
}

static void add_range(struct checker *c, range_list *ranges, const st_node *node,
                      const struct type *type, uint32_t arm)
{
    struct case_range range = {.arm = arm, .span = span_of(c, node)};
    bool is_range = node->kind == ST_NODE_RANGE;
    if (!check_label(&range.low, c, is_range ? node->first : node, type))
        return;
    range.high = range.low;
    if (is_range && !check_label(&range.high, c, node->first->next, type))
        return;
    if (range.low > range.high)
        report(c, DIAG_OUT_OF_RANGE, range.span, "the range is empty: its lower bound comes first");
    else
        VEC_PUSH(c->arena, ranges, range);
}

static int by_value(const void *a, const void *b)
{
    const struct case_range *x = a;
    const struct case_range *y = b;
    if (x->low != y->low)
        return x->low < y->low ? -1 : 1;
    return x->span.start < y->span.start ? -1 : 1;
}

static void check_overlap(struct checker *c, const range_list *ranges)
{
    const struct case_range *furthest = ranges->items;
    for (const struct case_range *range = ranges->items + 1; range < ranges->items + ranges->count;
         range++) {
        if (range->low <= furthest->high) {
            bool is_later = range->span.start > furthest->span.start;
            st_diag *diag = report(c, DIAG_DUPLICATE_LABEL, (is_later ? range : furthest)->span,
                                   "the value %s has a label already", whole_text(c, range->low));
            diag_note(diag, (is_later ? furthest : range)->span, "it is covered here");
        }
        if (range->high > furthest->high)
            furthest = range;
    }
}

struct stmt *check_case(struct checker *c, const st_node *node)
{
    struct stmt *stmt = stmt_new(c, STMT_CASE, span_of(c, node), check_selector(c, node->first));
    range_list ranges = {0};
    struct branch **last = &stmt->branches;
    uint32_t arm = 0;
    for (const st_node *child = node->first->next; child; child = child->next) {
        if (child->kind != ST_NODE_CASE_ARM) {
            stmt->body = check_block(c, child);
            continue;
        }
        struct diag_list *diags = mute_if_repaired(c, child);
        FOR_EACH_CHILD (label, child)
            if (label->role == ST_ROLE_ITEM && !is_error(stmt->value))
                add_range(c, &ranges, label, stmt->value->type, arm);
        c->diags = diags;

        *last = ARENA_NEW(c->arena, struct branch);
        (*last)->body = check_block(c, node_child(child, ST_ROLE_BODY));
        last = &(*last)->next;
        arm++;
    }

    if (ranges.count > 1)
        qsort(ranges.items, ranges.count, sizeof *ranges.items, by_value);
    if (ranges.count > 1 && !node->repaired)
        check_overlap(c, &ranges);
    stmt->ranges = ranges.items;
    stmt->range_count = ranges.count;
    return stmt;
}
