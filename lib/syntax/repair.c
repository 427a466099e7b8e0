/* The driver for broken text. Searching is paid from a budget that grows with the tokens read.
 * Without funds, an error costs the rest of its POU, so that time stays linear in any text. */
#include "syntax/repair.h"

#include "syntax/build.h"

enum {
    FIRST_BUDGET = 3000000,
    BUDGET_PER_TOKEN = 40,

    /* An error this soon after an edit shows that the edit was not quite right. */
    QUIET_TOKENS = 2,
};

bool repair_starts_line(const struct repair *repair, uint32_t index)
{
    struct token token = repair_token(repair, index);
    return index == 0 || token.kind == TK_END_OF_TEXT ||
           lexer_breaks_line(repair->parser->source->text, repair_token(repair, index - 1).end,
                             token.start);
}

uint32_t repair_reach(struct repair *repair, const struct edit *edit)
{
    struct automaton *automaton = &repair->automaton;
    uint32_t mark = automaton->frames.count;
    uint32_t stack = repair->stacks[edit->place];
    for (uint8_t i = 0; i < edit->inserted_count && stack != STACK_DEAD; i++)
        stack = automaton_step(automaton, stack, edit->inserted[i], PLACE_NONE);

    uint32_t reach = 0;
    if (stack != STACK_DEAD)
        reach = automaton_reach(automaton, stack, repair->tokens.items, edit->place + edit->deleted,
                                repair->error + REPAIR_HORIZON);
    automaton->frames.count = mark;
    return reach;
}

static void read_tokens(struct repair *repair, struct lexer *lexer)
{
    enum { BATCH = 1024 };
    struct arena *scratch = &repair->parser->scratch;
    do {
        VEC_RESERVE(scratch, &repair->tokens, (size_t)repair->tokens.count + BATCH);
        repair->tokens.count +=
            lexer_fill(lexer, repair->tokens.items + repair->tokens.count, BATCH);
    } while (repair->tokens.items[repair->tokens.count - 1].kind != TK_END_OF_TEXT);
    repair->stacks = ARENA_ARRAY(scratch, uint32_t, repair->tokens.count);
}

static struct name name_at(const struct repair *repair, uint32_t index)
{
    struct token token = repair_token(repair, index);
    return name_make(repair->parser->source->text + token.start, token.end - token.start);
}

static bool is_bare_name(struct token token)
{
    return token.fallback == TK_NAME || (token.kind == TK_NAME && token.tag == ST_TAG_NONE);
}

static bool looks_like_type(const struct repair *repair, uint32_t index)
{
    struct token token = repair_token(repair, index);
    return edits_is_common_type(repair, token) ||
           (token.kind == TK_NAME && repair_token(repair, index + 1).kind == TK_SEMICOLON);
}

/* `x : INT` is a stray declaration. Where a value may be a statement, `x : f();` is a slip for
 * an assignment that would otherwise pass unseen. */
static bool may_end_unused_label(const struct repair *repair, uint32_t colon)
{
    const struct dialect *dialect = repair->parser->source->dialect;
    return dialect_allows(dialect, EXTENSION_UNUSED_LABEL) && !looks_like_type(repair, colon + 1) &&
           (!dialect_allows(dialect, EXTENSION_VALUE_STATEMENT) ||
            repair_starts_line(repair, colon + 1));
}

/* Lets the ':' after a name end a label, if something jumps to that name or nothing needs to. */
static void allow_labels(struct repair *repair)
{
    struct token *tokens = repair->tokens.items;
    struct name_map targets = {0};
    for (uint32_t i = 1; i < repair->tokens.count; i++)
        if (tokens[i - 1].kind == TK_GOTO && is_bare_name(tokens[i]))
            name_map_add(&repair->parser->scratch, &targets, name_at(repair, i), &tokens[i]);

    bool in_body = true;
    for (uint32_t i = repair->tokens.count - 1; i > 0; i--) {
        if (tokens[i].kind == TK_VAR || tokens[i].kind == TK_BEGIN)
            in_body = false;
        else if (terminal_opens_unit(terminal_opener(tokens[i].kind)))
            in_body = true;
        if (tokens[i].kind != TK_COLON || !is_bare_name(tokens[i - 1]))
            continue;
        if (name_map_get(&targets, name_at(repair, i - 1)) ||
            (in_body && may_end_unused_label(repair, i)))
            tokens[i].fallback = TK_LABEL_COLON;
    }
}

/* A section that follows a late one is late too, and no further mistake. */
static void allow_late_sections(struct repair *repair)
{
    struct token *tokens = repair->tokens.items;
    for (uint32_t i = 1; i < repair->tokens.count; i++)
        if (tokens[i - 1].kind == TK_END_VAR && tokens[i].kind == TK_VAR && !tokens[i].fallback)
            tokens[i].fallback = TK_LATE_VAR;
}

/* `ENDIF;` would pass for a statement, and END_VAR_INPUT for the start of a declaration. The error
 * would show later. */
static void expose_misspelt_closers(struct repair *repair)
{
    struct token *tokens = repair->tokens.items;
    for (uint32_t i = 1; i + 1 < repair->tokens.count; i++) {
        uint8_t before = tokens[i - 1].kind;
        bool is_statement = tokens[i + 1].kind == TK_SEMICOLON &&
                            (before == TK_SEMICOLON || before == TK_THEN || before == TK_ELSE ||
                             before == TK_DO || terminal_is_end_keyword(before));
        bool stands_alone = before == TK_SEMICOLON && tokens[i + 1].kind == TK_NAME;
        if ((is_statement || stands_alone) && tokens[i].kind == TK_NAME &&
            edits_resembles_closer(name_at(repair, i)))
            tokens[i].kind = TK_INVALID;
    }
}

/* Runs from the first unsettled token. Returns true at the end of the text, and else sets `error`.
 */
static bool run_ahead(struct repair *repair, uint32_t stack)
{
    for (uint32_t i = repair->settled;; i++) {
        repair->stacks[i] = stack;
        uint8_t terminal = automaton_choose(&repair->automaton, stack, repair->tokens.items, i);
        stack = automaton_step(&repair->automaton, stack, terminal, i);
        repair->error = i;
        if (stack == STACK_DEAD || terminal == TK_END_OF_TEXT)
            return stack != STACK_DEAD;
    }
}

/* Feeds the tokens before `end`, as they were read. */
static void settle(struct repair *repair, uint32_t end)
{
    for (; repair->settled < end; repair->settled++) {
        struct token token = repair->tokens.items[repair->settled];
        uint32_t after = repair->stacks[repair->settled + 1];
        if (automaton_frame(&repair->automaton, after).terminal != token.kind)
            token = parser_fall_back(repair->parser, token);
        grammar_feed_one(repair->grammar, token);
    }
}

/* `replaced` gives the token its place in the text. */
static uint32_t insert(struct repair *repair, uint32_t stack, struct token replaced,
                       uint8_t terminal, uint8_t tag, uint32_t place)
{
    replaced.kind = terminal;
    replaced.tag = tag;
    replaced.extension = EXTENSION_NONE;
    grammar_feed_one(repair->grammar, replaced);
    return automaton_step(&repair->automaton, stack, terminal, place);
}

static bool is_spelt(uint8_t terminal)
{
    return terminal == TK_NAME || terminal == TK_LITERAL || terminal == TK_ADDRESS ||
           terminal == TK_PART;
}

static uint8_t made_up_tag(uint8_t terminal, const char *spelling)
{
    const struct lexeme *lexeme = spelling ? edits_lexeme(spelling) : lexeme_of(terminal);
    if (lexeme)
        return lexeme->tag;
    return is_spelt(terminal) ? TAG_MISSING : ST_TAG_NONE;
}

static struct token nothing_here(const struct repair *repair)
{
    return (struct token){.start = repair->parser->last_end, .end = repair->parser->last_end};
}

/* Once a reserved word has been declared as a name, its uses are no further mistakes. */
static void soften_word(struct repair *repair, uint32_t index)
{
    struct token word = repair_token(repair, index);
    uint8_t next = repair_token(repair, index + 1).kind;
    if (word.fallback || (next != TK_COLON && next != TK_COMMA))
        return;
    for (uint32_t i = index + 1; i < repair->tokens.count; i++) {
        struct token *token = &repair->tokens.items[i];
        if (token->kind == word.kind && token->hash == word.hash)
            token->fallback = TK_NAME;
    }
}

static void note_damage(struct repair *repair, const struct edit *edit)
{
    uint32_t start = repair->parser->last_end;
    uint32_t end = repair_token(repair, edit->place + edit->deleted).start;

    /* What follows a line's ';' or a closing keyword is sound, as is a POU that starts afresh. */
    uint8_t last = edit->inserted_count ? edit->inserted[edit->inserted_count - 1] : 0;
    bool ends_line = repair_starts_line(repair, edit->place + edit->deleted);
    if ((last == TK_SEMICOLON && ends_line) || terminal_is_end_keyword(last) ||
        edit->inserted_count == 0 || edit->mistake == MISTAKE_RESERVED_WORD)
        end = edit->deleted ? repair_token(repair, edit->place + edit->deleted - 1).end : start;
    if (edit->inserted_count == 0 && edit->place > 0) {
        uint8_t before = repair_token(repair, edit->place - 1).kind;
        struct token after = repair_token(repair, edit->place + edit->deleted);
        if (terminal_is_end_keyword(before) && terminal_opens_unit(after.kind))
            start = end;
        else if (after.kind != TK_END_OF_TEXT)
            end = after.start;
    }
    parser_damage(repair->parser, start, end > start ? end : start);
}

/* Spans must stay in order, so only one of the two tokens keeps its text: the one that needs it. */
static uint32_t apply_swap(struct repair *repair, uint32_t stack, const struct edit *edit)
{
    uint32_t kept = is_spelt(edit->inserted[0]) ? 0 : 1;
    for (uint32_t i = 0; i < 2; i++) {
        uint8_t terminal = edit->inserted[i];
        uint32_t place = edit->place + 1 - i;
        struct token token = repair_token(repair, place);
        if (token.kind != terminal)
            token = parser_fall_back(repair->parser, token);
        uint8_t tag = i != kept && is_spelt(terminal) ? TAG_MISSING : token.tag;
        stack = insert(repair, stack, i == kept ? token : nothing_here(repair), terminal, tag,
                       i == kept ? place : PLACE_NONE);
    }
    return stack;
}

static uint32_t apply(struct repair *repair, const struct edit *edit)
{
    uint32_t stack = repair->stacks[edit->place];
    settle(repair, edit->place);
    note_damage(repair, edit);
    repair->settled += edit->deleted;

    if (edit->mistake == MISTAKE_SWAP)
        return apply_swap(repair, stack, edit);
    if (edit->inserted_count == 1 && edit->deleted > 0 && edit->mistake != MISTAKE_UNKNOWN) {
        struct token token = repair_token(repair, edit->place);
        token.end = repair_token(repair, repair->settled - 1).end;
        uint8_t tag = made_up_tag(edit->inserted[0], edit->spelling);
        if (edit->inserted[0] == TK_LATE_VAR)
            tag = token.tag;
        if (edit->mistake == MISTAKE_RESERVED_WORD) {
            tag = ST_TAG_NONE;
            soften_word(repair, edit->place);
        }
        return insert(repair, stack, token, edit->inserted[0], tag, edit->place);
    }
    for (uint8_t i = 0; i < edit->inserted_count; i++)
        stack = insert(repair, stack, nothing_here(repair), edit->inserted[i],
                       made_up_tag(edit->inserted[i], edit->spelling), PLACE_NONE);
    return stack;
}

/* Closes whatever is open, and drops the tokens up to the next POU. */
static uint32_t abandon_unit(struct repair *repair)
{
    uint32_t resume = recover_next_unit(repair, repair->error);
    uint32_t stack = repair->stacks[repair->error];
    settle(repair, repair->error);
    uint32_t dropped_end = resume > repair->error ? repair_token(repair, resume - 1).end : 0;
    uint32_t start = repair->parser->last_end;
    parser_damage(repair->parser, start, dropped_end > start ? dropped_end : start);
    repair->settled = resume;

    /* Inside a configuration PROGRAM means something else, so the test is for FUNCTION. */
    uint8_t goal = repair_token(repair, resume).kind ? TK_FUNCTION : TK_END_OF_TEXT;
    while (!automaton_accepts(&repair->automaton, stack, goal)) {
        uint8_t closer = recover_next_closer(&repair->automaton, stack);
        stack = insert(repair, stack, nothing_here(repair), closer, made_up_tag(closer, NULL),
                       PLACE_NONE);
    }
    return stack;
}

/* Whether the lexer has reported an unterminated string on this line, or at the end of the last. */
static bool is_near_broken_string(const struct repair *repair)
{
    uint32_t index = repair->error;
    if (index > 0 && repair_token(repair, index - 1).tag == TAG_MISSING)
        return true;
    for (; index < repair->error + 16; index++) {
        if (repair_token(repair, index).tag == TAG_MISSING)
            return true;
        if (repair_starts_line(repair, index + 1))
            break;
    }
    return false;
}

/* Whether the error only follows from one that has been reported. */
static bool is_consequence(const struct repair *repair, const struct edit *edit, bool first)
{
    struct token token = repair_token(repair, repair->error);
    if (token.kind == TK_END_OF_TEXT && repair->lexer->ends_in_comment)
        return true;
    if (is_near_broken_string(repair))
        return true;
    /* A file form supplies the closer that fits its first word, which may have been the mistake. */
    if (!first && token_is_synthetic(token) && edit->mistake == MISTAKE_WRONG_TOKEN)
        return true;
    if (first || edit->mistake == MISTAKE_SLIP || edit->mistake == MISTAKE_MISSPELLING)
        return false;

    /* The closer of something that repair opened. */
    bool closes = edit->inserted_count > 0 && terminal_opener(edit->inserted[0]);
    if (closes &&
        explain_opener(repair, repair->stacks[edit->place], edit->inserted[0]) == PLACE_NONE)
        return true;
    return repair->error < repair->settled + QUIET_TOKENS;
}

/* What libst does not read is named, and dropped with the rest of its POU. */
static bool starts_other_language(struct edit *out, struct repair *repair)
{
    static const char *const openings[][2] = {
        {"LD", "a body in Instruction List"},
        {"LDN", "a body in Instruction List"},
        {"CAL", "a body in Instruction List"},
        {"INITIAL_STEP", "a body in Sequential Function Chart"},
        {"STEP", "a body in Sequential Function Chart"},
        {"TRANSITION", "a body in Sequential Function Chart"},
        {"NETWORK", "a body in Statement List"},
    };
    if (repair->error < repair->settled + 2)
        return false;
    uint32_t word = repair->error - 1;
    uint8_t found = repair_token(repair, repair->error).kind;
    if (!repair_starts_line(repair, word) ||
        (found != TK_NAME && found != TK_LITERAL && found != TK_ADDRESS) ||
        repair_token(repair, repair->error + 1).kind == TK_SEMICOLON ||
        !(automaton_accepts(&repair->automaton, repair->stacks[word], TK_BEGIN) ||
          repair_token(repair, word - 1).kind == TK_BEGIN))
        return false;
    for (size_t i = 0; i < COUNT_OF(openings); i++) {
        if (name_is(name_at(repair, word), openings[i][0])) {
            *out = (struct edit){
                .place = word, .mistake = MISTAKE_OTHER_LANGUAGE, .spelling = openings[i][1]};
            return true;
        }
    }
    return false;
}

/* Deals with the refused token, and returns the stack to go on with. */
static uint32_t mend(struct repair *repair, bool first)
{
    struct edit edit = {.place = repair->error};
    uint64_t budget = FIRST_BUDGET + (uint64_t)BUDGET_PER_TOKEN * repair->error;
    bool found = !starts_other_language(&edit, repair) && repair->automaton.work < budget &&
                 (edits_find(&edit, repair) || recover_nearby(&edit, repair));
    if (!is_consequence(repair, &edit, first))
        explain_edit(repair, &edit);
    return found ? apply(repair, &edit) : abandon_unit(repair);
}

void repair_parse(struct parser *parser, struct lexer *lexer, struct grammar *grammar)
{
    struct repair repair = {
        .parser = parser,
        .grammar = grammar,
        .lexer = lexer,
        .automaton = {.arena = &parser->scratch, .base = grammar, .base_depth = 1},
    };
    read_tokens(&repair, lexer);
    allow_labels(&repair);
    allow_late_sections(&repair);
    expose_misspelt_closers(&repair);

    bool first = true;
    for (uint32_t stack = 0; !run_ahead(&repair, stack); first = false)
        stack = mend(&repair, first);
    settle(&repair, repair.error);
    grammar_feed_one(grammar, repair_token(&repair, repair.error));
}
