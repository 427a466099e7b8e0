/* Trial parsing on the grammar's tables. */
#include "syntax/automaton.h"

/* No level of a tree takes nearly this many moves to close. */
enum { MOST_MOVES_PER_LEVEL = 8 };

struct frame automaton_frame(const struct automaton *automaton, uint32_t stack)
{
    if (stack >= automaton->base_depth)
        return automaton->frames.items[stack - automaton->base_depth];
    return (struct frame){
        .state = grammar_state(automaton->base, stack), .below = stack - 1, .place = PLACE_NONE};
}

static uint32_t push(struct automaton *automaton, struct frame frame)
{
    VEC_PUSH(automaton->arena, &automaton->frames, frame);
    return automaton->base_depth + automaton->frames.count - 1;
}

uint32_t automaton_step(struct automaton *automaton, uint32_t stack, uint8_t terminal,
                        uint32_t place)
{
    uint32_t mark = automaton->frames.count;
    uint64_t most_work = automaton->work + (uint64_t)MOST_MOVES_PER_LEVEL * TREE_MAX_DEPTH;
    for (uint16_t state = automaton_frame(automaton, stack).state;;) {
        automaton->is_too_deep |= ++automaton->work > most_work;
        struct move move = grammar_move(state, terminal);
        if (move.action == MOVE_SHIFT)
            return push(automaton, (struct frame){move.target, terminal, stack, place});
        if (move.action == MOVE_ACCEPT)
            return stack;
        if (move.action == MOVE_ERROR) {
            automaton->frames.count = mark;
            return STACK_DEAD;
        }

        uint32_t first_place = place;
        for (uint16_t i = 0; i < move.length; i++) {
            struct frame popped = automaton_frame(automaton, stack);
            first_place = popped.place;
            stack = popped.below;
        }

        /* Nobody else knows the frames that this step has both made and popped. */
        bool own = stack >= automaton->base_depth + mark;
        automaton->frames.count = own ? stack - automaton->base_depth + 1 : mark;
        state = grammar_goto(automaton_frame(automaton, stack).state, move.target);
        stack = push(automaton, (struct frame){state, 0, stack, first_place});
    }
}

bool automaton_accepts(struct automaton *automaton, uint32_t stack, uint8_t terminal)
{
    uint32_t mark = automaton->frames.count;
    bool accepted = automaton_step(automaton, stack, terminal, PLACE_NONE) != STACK_DEAD;
    automaton->frames.count = mark;
    return accepted;
}

static uint8_t choose(struct automaton *automaton, uint32_t stack, const struct token *tokens,
                      uint32_t index, uint32_t limit)
{
    struct token token = tokens[index];
    if (!token.fallback)
        return token.kind;
    /* Looking ahead would close all that is open again at every word. */
    if (automaton->is_too_deep)
        return automaton_accepts(automaton, stack, token.kind) ? token.kind : token.fallback;
    if (limit > index + AUTOMATON_LOOKAHEAD)
        limit = index + AUTOMATON_LOOKAHEAD;

    uint32_t mark = automaton->frames.count;
    uint32_t as_kind = automaton_step(automaton, stack, token.kind, index);
    uint32_t as_fallback = automaton_step(automaton, stack, token.fallback, index);
    bool falls_back = as_fallback != STACK_DEAD &&
                      (as_kind == STACK_DEAD ||
                       automaton_reach(automaton, as_fallback, tokens, index + 1, limit) >
                           automaton_reach(automaton, as_kind, tokens, index + 1, limit));
    automaton->frames.count = mark;
    return falls_back ? token.fallback : token.kind;
}

uint8_t automaton_choose(struct automaton *automaton, uint32_t stack, const struct token *tokens,
                         uint32_t index)
{
    return choose(automaton, stack, tokens, index, UINT32_MAX);
}

uint32_t automaton_reach(struct automaton *automaton, uint32_t stack, const struct token *tokens,
                         uint32_t from, uint32_t limit)
{
    uint32_t mark = automaton->frames.count;
    uint32_t index = from;
    for (; index < limit; index++) {
        uint8_t terminal = choose(automaton, stack, tokens, index, limit);
        stack = automaton_step(automaton, stack, terminal, index);
        if (stack == STACK_DEAD)
            break;
        if (terminal == TK_END_OF_TEXT)
            index = limit - 1;
    }
    automaton->frames.count = mark;
    return index;
}
