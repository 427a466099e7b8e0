/* Runs the grammar's tables without its actions, to learn what would parse.
 *
 * A stack is the index of its top frame. Frames are shared and never change, so keeping a stack is
 * keeping a number. Those made by a trial are dropped by going back to an earlier mark. */
#ifndef LIBST_SYNTAX_AUTOMATON_H
#define LIBST_SYNTAX_AUTOMATON_H

#include "syntax/grammar.h"

/* No stack: the token was refused. */
#define STACK_DEAD UINT32_MAX

/* The place of a token that repair made up. */
#define PLACE_NONE UINT32_MAX

/* How many tokens automaton_choose() reads, the chosen one included. */
enum { AUTOMATON_LOOKAHEAD = 6 };

struct frame {
    uint16_t state;
    uint8_t terminal; /* 0 for a nonterminal */
    uint32_t below;
    uint32_t place; /* the index of its first token */
};

/* Start from {.arena = ..., .base_depth = 1} for an empty stack, which is number 0. */
struct automaton {
    struct arena *arena;

    /* The stacks below `base_depth` are those of a running parser. */
    const struct grammar *base;
    uint32_t base_depth;

    VEC(struct frame) frames;
    uint64_t work;    /* moves made so far */
    bool is_too_deep; /* one step has closed more constructs than a tree may nest */
};

struct frame automaton_frame(const struct automaton *automaton, uint32_t stack);

/* The stack after shifting a terminal. END_OF_TEXT, if it is accepted, leaves a live one. */
uint32_t automaton_step(struct automaton *automaton, uint32_t stack, uint8_t terminal,
                        uint32_t place);

bool automaton_accepts(struct automaton *automaton, uint32_t stack, uint8_t terminal);

/* The index of the first token from `from` on that is refused, or else `limit`. Accepting the end
 * of the text counts as reaching the limit. Leaves no frames. */
uint32_t automaton_reach(struct automaton *automaton, uint32_t stack, const struct token *tokens,
                         uint32_t from, uint32_t limit);

/* The terminal to read tokens[index] as: its fallback only if the next few tokens then parse
 * further. That is what lets `step`, `set` and `public` be both keywords and names. */
uint8_t automaton_choose(struct automaton *automaton, uint32_t stack, const struct token *tokens,
                         uint32_t index);

#endif
