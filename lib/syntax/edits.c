/* The search for one small edit. Candidates are tried from the likeliest mistake on, and the one
 * after which most tokens parse wins.
 *
 * A mistake can show long after it was made, so edits are tried not only at the refused token but
 * just before it, where each open construct starts, and at earlier closing keywords. */
#include <stdlib.h>

#include "base/ascii.h"
#include "syntax/repair.h"

enum {
    NEAR_TOKENS = 4,
    NEAR_FRAMES = 12,
    EARLIER_CLOSERS = 4,
    LONGEST_COMPLETION = 8,
    LONGEST_STATEMENT = 64,
    FARTHEST_MISSPELLING = 2,

    /* A less likely edit must get this much further to win. */
    MARGIN = 3,
};

enum cost {
    COST_SLIP = 1,
    COST_USUAL = 3,
    COST_LIKELY = 5,
    COST_POSSIBLE = 8,
    COST_ODD = 12,
    COST_DISTANT = 5, /* added for a place that is not near the refused token */
};

static const struct slip slips[] = {
#define SLIP(text, meant, help) {text, meant, help},
#include "syntax/slips.def"
};

/* One place to edit at. */
struct site {
    struct repair *repair;
    uint32_t place;
    struct token token;
    uint16_t cost; /* added to every edit's */
    bool acceptable[TERMINAL_COUNT];
};

static struct edit *propose(const struct site *site, enum mistake mistake, enum cost cost,
                            uint32_t deleted, uint8_t terminal)
{
    struct repair *repair = site->repair;
    VEC_PUSH(&repair->parser->scratch, &repair->candidates,
             {.place = site->place,
              .deleted = deleted,
              .inserted = {terminal},
              .inserted_count = terminal != 0,
              .mistake = (uint8_t)mistake,
              .cost = (uint16_t)(site->cost + cost),
              .order = repair->candidates.count});
    return &repair->candidates.items[repair->candidates.count - 1];
}

static uint8_t kind_after(const struct site *site, uint32_t distance)
{
    return repair_token(site->repair, site->place + distance).kind;
}

static bool is_word(const struct site *site, struct token token)
{
    char first = site->repair->parser->source->text[token.start];
    return !token_is_synthetic(token) && (first == '_' || ascii_isalpha(first));
}

/* How many whole tokens from `index` on spell `text`, or 0. */
static uint32_t tokens_spelling(const struct repair *repair, uint32_t index, const char *text)
{
    uint32_t start = repair_token(repair, index).start;
    uint32_t end = start + (uint32_t)strlen(text);
    if (end > repair->parser->source->length || !name_is(repair_text(repair, start, end), text))
        return 0;
    for (uint32_t last = index; last + 1 < repair->tokens.count; last++)
        if (repair_token(repair, last).end >= end)
            return repair_token(repair, last).end == end ? last - index + 1 : 0;
    return 0;
}

const struct slip *edits_slip_at(const struct repair *repair, uint32_t index)
{
    for (size_t i = 0; i < COUNT_OF(slips); i++)
        if (tokens_spelling(repair, index, slips[i].text))
            return &slips[i];
    return NULL;
}

const struct lexeme *edits_lexeme(const char *spelling)
{
    return lexeme_find((struct name){spelling, (uint32_t)strcspn(spelling, " "), 0});
}

static void propose_slip(const struct site *site)
{
    const struct slip *slip = edits_slip_at(site->repair, site->place);
    if (!slip || !slip->meant)
        return;
    uint32_t length = tokens_spelling(site->repair, site->place, slip->text);
    uint8_t terminal = edits_lexeme(slip->meant)->kind;
    enum mistake mistake = is_word(site, site->token) ? MISTAKE_MISSPELLING : MISTAKE_SLIP;
    struct edit *edit = propose(site, mistake, COST_SLIP, length, terminal);
    edit->cost = COST_SLIP;
    edit->spelling = slip->meant;
    edit->help = slip->help;

    /* `x == 1;` as a statement. */
    if (terminal == TK_EQUAL)
        propose(site, MISTAKE_SLIP, COST_USUAL, length, TK_ASSIGN)->spelling = ":=";
}

/* How many letters a word is from a keyword, or 0 if it is too far. END alone is near any closing
 * keyword, and END_VAR_INPUT near END_VAR. */
static uint32_t distance_to(struct name word, const struct lexeme *keyword)
{
    struct name_guess guess = {.wanted = word};
    name_guess_offer(&guess, (struct name){keyword->spelling, keyword->length, 0});
    if (guess.best.text && guess.distance <= FARTHEST_MISSPELLING)
        return guess.distance;
    if (!terminal_is_end_keyword(keyword->kind))
        return 0;
    bool has_suffix = word.length > keyword->length && word.text[keyword->length] == '_' &&
                      name_is((struct name){word.text, keyword->length, 0}, keyword->spelling);
    return has_suffix || name_is(word, "END") ? FARTHEST_MISSPELLING : 0;
}

bool edits_resembles_closer(struct name word)
{
    if (word.length < 3 || (word.text[0] | 0x20) != 'e')
        return false;
    for (uint32_t i = 0; i < lexeme_count; i++)
        if (terminal_is_end_keyword(lexemes[i].kind) && distance_to(word, &lexemes[i]))
            return true;
    return false;
}

/* A keyword with SCL's '#' before it. */
static void propose_marked_keyword(const struct site *site)
{
    if (site->token.kind != TK_NAME || site->token.tag != ST_TAG_LOCAL)
        return;
    const struct lexeme *keyword =
        lexeme_find(repair_text(site->repair, site->token.start + 1, site->token.end));
    if (keyword && keyword->class == LEXEME_RESERVED && site->acceptable[keyword->kind])
        propose(site, MISTAKE_MISSPELLING, COST_SLIP, 1, keyword->kind)->spelling =
            keyword->spelling;
}

static void propose_misspellings(const struct site *site)
{
    if (!is_word(site, site->token))
        return;
    struct token next = repair_token(site->repair, site->place + 1);
    struct name word = repair_text(site->repair, site->token.start, site->token.end);
    struct name pair = repair_text(site->repair, site->token.start, next.end);
    bool has_pair = is_word(site, next) && next.start == site->token.end + 1;
    bool is_keyword = site->token.kind != TK_NAME && site->token.kind != TK_INVALID;

    for (uint32_t i = 0; i < lexeme_count; i++) {
        const struct lexeme *keyword = &lexemes[i];
        if (keyword->class == LEXEME_SYMBOL || keyword->kind == TK_NAME ||
            !site->acceptable[keyword->kind])
            continue;
        uint32_t length = 1;
        uint32_t distance = is_keyword ? 0 : distance_to(word, keyword);
        if (has_pair && pair.length == keyword->length && distance_to(pair, keyword) == 1) {
            length = 2;
            distance = 1;
        }
        if (distance == 0)
            continue;

        /* Many short names are one letter from IF, OF, TO or OR. */
        enum cost cost = word.length > 2 || length == 2 ? COST_SLIP : COST_LIKELY;
        struct edit *edit = propose(site, MISTAKE_MISSPELLING, cost, length, keyword->kind);
        edit->cost = (uint16_t)(cost + distance + (site->cost > 1) - length);
        edit->spelling = keyword->spelling;
    }
}

/* Whether a ';' here would leave a bare value, such as `x` or `a[1]`, for the next statement. */
static bool splits_statement(const struct site *site)
{
    for (uint32_t distance = 0; distance < LONGEST_STATEMENT; distance++) {
        uint8_t kind = kind_after(site, distance);
        if (kind == TK_SEMICOLON)
            return true;
        if (kind != TK_NAME && kind != TK_DOT && kind != TK_LITERAL && kind != TK_PART &&
            kind != TK_BIT && kind != TK_LEFT_BRACKET && kind != TK_RIGHT_BRACKET)
            return false;
    }
    return false;
}

/* Returns 0 for a terminal that is never worth making up, or that another stands for. */
static enum cost insertion_cost(const struct site *site, uint8_t terminal)
{
    bool at_line_start = repair_starts_line(site->repair, site->place);
    switch (terminal) {
    case TK_SEMICOLON:
        if (at_line_start)
            return COST_USUAL;
        return splits_statement(site) ? COST_ODD : COST_LIKELY + 1;
    case TK_THEN:
    case TK_DO:
    case TK_OF:
        return COST_USUAL;
    case TK_RIGHT_PAREN:
    case TK_RIGHT_BRACKET:
    case TK_COMMA:
    case TK_COLON:
        return COST_LIKELY;
    case TK_ASSIGN:
        return site->acceptable[TK_POWER] ? COST_POSSIBLE + 1 : COST_LIKELY + 2;
    case TK_NAME:
        return at_line_start && site->acceptable[TK_ARRAY] ? COST_LIKELY : COST_LIKELY + 2;
    case TK_EXTENDS:
        return at_line_start ? 0 : COST_ODD;
    case TK_TO:
    case TK_DOT_DOT:
        return COST_LIKELY + 2;
    case TK_LEFT_PAREN:
    case TK_LEFT_BRACKET:
    case TK_PLUS:
        return COST_POSSIBLE;
    case TK_IF:
    case TK_ELSIF:
    case TK_CASE:
    case TK_FOR:
    case TK_WHILE:
    case TK_REPEAT:
    case TK_UNTIL:
    case TK_VAR:
    case TK_VAR_GLOBAL:
    case TK_STRUCT:
    case TK_ARRAY:
    case TK_BEGIN:
    case TK_METHOD:
    case TK_PROPERTY:
    case TK_GET:
    case TK_SET:
    case TK_ACTION:
    case TK_RESOURCE:
    case TK_TASK:
    case TK_USING:
        return at_line_start ? COST_LIKELY : COST_ODD;
    case TK_DOT:
    case TK_ON:
    case TK_WITH:
    case TK_AT:
    case TK_POINTER:
    case TK_ADDRESS:
        return COST_ODD;
    default:
        if (terminal_is_end_keyword(terminal))
            return at_line_start ? COST_USUAL : COST_LIKELY;
        return terminal_opens_unit(terminal) && at_line_start ? COST_LIKELY : 0;
    }
}

static bool are_confused(uint8_t found, uint8_t terminal)
{
    static const uint8_t confused[][2] = {
        {TK_THEN, TK_DO},
        {TK_DO, TK_OF},
        {TK_THEN, TK_OF},
        {TK_COMMA, TK_SEMICOLON},
        {TK_COLON, TK_SEMICOLON},
        {TK_COLON, TK_ASSIGN},
        {TK_COLON, TK_THEN},
        {TK_COLON, TK_DO},
        {TK_COLON, TK_DOT_DOT},
        {TK_TO, TK_DOT_DOT},
        {TK_RIGHT_PAREN, TK_RIGHT_BRACKET},
    };
    for (size_t i = 0; i < COUNT_OF(confused); i++)
        if ((confused[i][0] == found && confused[i][1] == terminal) ||
            (confused[i][1] == found && confused[i][0] == terminal))
            return true;
    return false;
}

static void propose_replacement(const struct site *site, uint8_t terminal)
{
    uint8_t found = site->token.kind;
    bool ends_line = repair_starts_line(site->repair, site->place + 1);
    if (terminal_is_end_keyword(found) && terminal_is_end_keyword(terminal))
        propose(site, MISTAKE_WRONG_TOKEN, COST_USUAL + 1, 1, terminal);
    else if (are_confused(found, terminal))
        propose(site, MISTAKE_WRONG_TOKEN, COST_LIKELY + (terminal == TK_SEMICOLON && !ends_line),
                1, terminal);
    else
        propose(site, MISTAKE_STRANGE_TOKEN, found == TK_INVALID ? COST_POSSIBLE : COST_ODD, 1,
                terminal);
}

static void propose_reserved_word(const struct site *site)
{
    if (site->token.kind == TK_NAME || site->token.fallback || !is_word(site, site->token))
        return;
    uint8_t next = kind_after(site, 1);
    enum cost cost = COST_POSSIBLE;
    if (next == TK_COLON || next == TK_COMMA)
        cost = COST_SLIP;
    else if (next == TK_ASSIGN || repair_token(site->repair, site->place - 1).kind == TK_DOT)
        cost = COST_USUAL;
    propose(site, MISTAKE_RESERVED_WORD, cost, 1, TK_NAME);
}

bool edits_is_common_type(const struct repair *repair, struct token token)
{
    static const char *const types[] = {"BOOL", "BYTE",  "WORD", "DWORD", "INT",  "DINT",
                                        "UINT", "UDINT", "REAL", "LREAL", "TIME", "STRING"};
    for (size_t i = 0; i < COUNT_OF(types); i++)
        if (name_is(repair_text(repair, token.start, token.end), types[i]))
            return true;
    return false;
}

/* Takes the type out of `x : INT := 1` and `INT x := 1` among statements. */
static void propose_declarations(const struct site *site)
{
    struct token next = repair_token(site->repair, site->place + 1);
    if (site->token.kind == TK_VAR && site->acceptable[TK_LATE_VAR])
        propose(site, MISTAKE_DECLARATION, COST_POSSIBLE, 1, TK_LATE_VAR);
    if (site->token.kind == TK_COLON && site->acceptable[TK_ASSIGN] && site->acceptable[TK_CARET] &&
        (edits_is_common_type(site->repair, next) ||
         (next.kind == TK_NAME && kind_after(site, 2) == TK_ASSIGN)))
        propose(site, MISTAKE_DECLARATION, COST_USUAL, 2, 0);
    if (site->acceptable[TK_THIS] && next.kind == TK_NAME && kind_after(site, 2) == TK_ASSIGN &&
        (edits_is_common_type(site->repair, site->token) || site->token.kind == TK_VAR))
        propose(site, MISTAKE_DECLARATION, COST_USUAL, 1, 0);
}

static void propose_deletion(const struct site *site)
{
    struct token before = repair_token(site->repair, site->place - 1);
    bool doubled = site->place > 0 && before.kind == site->token.kind &&
                   before.hash == site->token.hash && before.kind != TK_LITERAL;
    bool stray = site->token.kind == TK_INVALID || terminal_opener(site->token.kind) ||
                 site->token.kind == TK_SEMICOLON || site->token.kind == TK_COMMA;
    enum cost cost = stray ? COST_LIKELY : COST_POSSIBLE + 1;
    propose(site, MISTAKE_EXTRA, doubled ? COST_USUAL : cost, 1, 0);
}

/* A soft keyword may be meant as a name. */
static void propose_swap(const struct site *site)
{
    struct token next = repair_token(site->repair, site->place + 1);
    if (next.kind == TK_END_OF_TEXT || next.kind == TK_BIT || site->token.kind == TK_BIT)
        return;
    const uint8_t firsts[] = {next.kind, next.fallback};
    const uint8_t seconds[] = {site->token.kind, site->token.fallback};
    for (size_t i = 0; i < 4; i++) {
        if (!firsts[i / 2] || !seconds[i % 2])
            continue;
        struct edit *edit = propose(site, MISTAKE_SWAP, COST_POSSIBLE + 1, 2, firsts[i / 2]);
        edit->inserted[edit->inserted_count++] = seconds[i % 2];
    }
}

/* Omissions of more than one token that are still one mistake. */
static void propose_phrases(const struct site *site)
{
    static const uint8_t phrases[][3] = {
        {TK_COLON, TK_NAME},       {TK_PROGRAM, TK_NAME}, {TK_FUNCTION_BLOCK, TK_NAME},
        {TK_FUNCTION, TK_NAME},    {TK_METHOD, TK_NAME},  {TK_IF, TK_NAME, TK_THEN},
        {TK_CASE, TK_NAME, TK_OF}, {TK_UNTIL, TK_NAME},   {TK_NAME, TK_COLON},
        {TK_ASSIGN, TK_NAME},
    };
    for (size_t i = 0; i < COUNT_OF(phrases); i++) {
        bool is_header = terminal_opens_unit(phrases[i][0]) || phrases[i][0] == TK_METHOD;
        if (!site->acceptable[phrases[i][0]] ||
            (is_header && !repair_starts_line(site->repair, site->place)))
            continue;
        struct edit *edit = propose(site, MISTAKE_OMISSION, COST_ODD, 0, 0);
        memcpy(edit->inserted, phrases[i], sizeof phrases[i]);
        edit->inserted_count = phrases[i][2] ? 3 : 2;
    }
}

/* Closing several constructs at once. */
static void propose_completions(const struct site *site)
{
    struct automaton *automaton = &site->repair->automaton;
    uint32_t mark = automaton->frames.count;
    uint32_t stack = site->repair->stacks[site->place];
    uint8_t closers[LONGEST_COMPLETION];
    for (uint32_t count = 1; count <= LONGEST_COMPLETION; count++) {
        closers[count - 1] = recover_next_closer(automaton, stack);
        if (closers[count - 1] == TK_END_OF_TEXT)
            break;
        stack = automaton_step(automaton, stack, closers[count - 1], PLACE_NONE);
        struct edit *edit = propose(site, MISTAKE_OMISSION, COST_ODD + count, 0, 0);
        memcpy(edit->inserted, closers, count);
        edit->inserted_count = (uint8_t)count;
    }
    automaton->frames.count = mark;
}

static struct site site_at(struct repair *repair, uint32_t place)
{
    uint32_t distance = repair->error - place;
    return (struct site){.repair = repair,
                         .place = place,
                         .token = repair_token(repair, place),
                         .cost = (uint16_t)(distance <= NEAR_TOKENS ? distance : COST_DISTANT)};
}

static void propose_everything(struct repair *repair, uint32_t place)
{
    struct site site = site_at(repair, place);
    for (int terminal = 0; terminal < TERMINAL_COUNT; terminal++)
        site.acceptable[terminal] =
            automaton_accepts(&repair->automaton, repair->stacks[place], (uint8_t)terminal);

    bool can_delete = site.token.kind != TK_END_OF_TEXT;
    for (int terminal = 1; terminal < TERMINAL_COUNT; terminal++) {
        enum cost cost = site.acceptable[terminal] ? insertion_cost(&site, (uint8_t)terminal) : 0;

        /* In `METHOD : INT` it is the name that is missing, and not a second METHOD. */
        if (terminal == site.token.kind && site.token.fallback)
            continue;
        if (cost)
            propose(&site, MISTAKE_OMISSION, cost, 0, (uint8_t)terminal);
        if (cost && can_delete && terminal != site.token.kind)
            propose_replacement(&site, (uint8_t)terminal);
    }
    propose_phrases(&site);
    if (place == repair->error)
        propose_completions(&site);
    if (!can_delete)
        return;
    propose_slip(&site);
    propose_misspellings(&site);
    propose_marked_keyword(&site);
    propose_reserved_word(&site);
    propose_declarations(&site);
    propose_deletion(&site);
    propose_swap(&site);
}

/* One END_IF too many closes the IF around it, and within a CASE `x = a AND b` could still become
 * a label. */
static void propose_earlier(struct repair *repair, uint32_t near)
{
    uint32_t closers = 0;
    bool same_statement = true;
    for (uint32_t place = near; place-- > repair->settled && near - place < REPAIR_HORIZON;) {
        uint8_t kind = repair_token(repair, place).kind;
        if (terminal_opens_unit(kind) && !repair_token(repair, place).fallback)
            break;
        same_statement &= kind != TK_SEMICOLON && near - place < LONGEST_STATEMENT;
        if (kind == TK_EQUAL && same_statement) {
            struct site site = site_at(repair, place);
            propose_slip(&site);
        } else if ((terminal_is_end_keyword(kind) || kind == TK_ELSE) &&
                   closers++ < EARLIER_CLOSERS) {
            struct site site = site_at(repair, place);
            propose(&site, MISTAKE_EXTRA, COST_POSSIBLE, 1, 0);
        }
    }
}

static bool precedes_statement(uint8_t kind)
{
    return kind == TK_SEMICOLON || kind == TK_THEN || kind == TK_DO ||
           terminal_is_end_keyword(kind);
}

/* How many tokens the line from `place` on has, or 0 if it is too much like code to be dropped. */
static uint32_t stray_line_length(const struct repair *repair, uint32_t place)
{
    for (uint32_t length = 1; length < LONGEST_STATEMENT; length++) {
        uint8_t kind = repair_token(repair, place + length - 1).kind;
        if (precedes_statement(kind))
            break;
        if (repair_starts_line(repair, place + length))
            return length;
    }
    return 0;
}

/* The refused token's line, or the one before it. */
static void propose_stray_lines(struct repair *repair)
{
    uint32_t place = repair->error + 1;
    for (int lines = 0; lines < 2 && place-- > repair->settled;) {
        if (repair->error - place > LONGEST_STATEMENT)
            break;
        if (!repair_starts_line(repair, place))
            continue;
        struct site site = {.repair = repair, .place = place, .cost = COST_ODD};
        uint32_t length = stray_line_length(repair, place);
        if (length > 1)
            propose(&site, MISTAKE_STRAY_LINE, COST_ODD, length, 0);
        lines++;
    }
}

static void propose_all(struct repair *repair)
{
    uint32_t near = repair->error - repair->settled > NEAR_TOKENS ? repair->error - NEAR_TOKENS
                                                                  : repair->settled;
    for (uint32_t place = repair->error + 1; place-- > near;)
        propose_everything(repair, place);

    uint32_t last = near;
    uint32_t stack = repair->stacks[repair->error];
    for (uint32_t count = 0; stack != 0 && count < NEAR_FRAMES; count++) {
        struct frame frame = automaton_frame(&repair->automaton, stack);
        if (frame.place < last && frame.place >= repair->settled) {
            propose_everything(repair, frame.place);
            last = frame.place;
        }
        stack = frame.below;
    }
    propose_earlier(repair, near);
    propose_stray_lines(repair);
}

static int compare_costs(const void *left, const void *right)
{
    const struct edit *a = left;
    const struct edit *b = right;
    if (a->cost != b->cost)
        return a->cost < b->cost ? -1 : 1;
    return a->order < b->order ? -1 : 1;
}

/* Whether what stopped the edit is likely to be a mistake of its own. */
static bool is_believable(const struct repair *repair, const struct edit *edit, uint32_t reach)
{
    if (reach <= repair->error)
        return false;
    uint32_t progress = reach - repair->error;
    if (edit->cost <= COST_SLIP + 1 || (edit->cost <= COST_USUAL + 1 && progress >= 2))
        return true;
    if (progress >= REPAIR_HORIZON)
        return true;
    for (uint32_t i = repair->error; i < reach && progress >= MARGIN; i++) {
        uint8_t kind = repair_token(repair, i).kind;
        if (precedes_statement(kind))
            return edit->cost <= COST_POSSIBLE + 1 || progress >= 2 * MARGIN;
    }
    return progress >= 4 * MARGIN;
}

bool edits_find(struct edit *out, struct repair *repair)
{
    repair->candidates.count = 0;
    propose_all(repair);
    if (repair->candidates.count == 0)
        return false;
    qsort(repair->candidates.items, repair->candidates.count, sizeof(struct edit), compare_costs);

    uint32_t best_reach = 0;
    uint32_t horizon = repair->error + REPAIR_HORIZON;
    for (uint32_t i = 0; i < repair->candidates.count && best_reach < horizon; i++) {
        const struct edit *edit = &repair->candidates.items[i];
        if (edit->mistake == MISTAKE_STRAY_LINE && best_reach > 0 && out->cost <= COST_USUAL)
            break;
        uint32_t reach = repair_reach(repair, edit);
        if (is_believable(repair, edit, reach) &&
            (reach >= best_reach + MARGIN || reach == horizon || best_reach == 0)) {
            *out = *edit;
            best_reach = reach;
        }
    }
    return best_reach > 0;
}
