/* The parser of whole values. cJSON only validates and decodes strings: it would round 64-bit
 * integers, and knows nothing of ST. */
#include "sim/notation.h"

#include <errno.h>

#include <cjson/cJSON.h>

#include "base/literal.h"

static const char blanks[] = " \t\r\n";

struct parser {
    struct arena *arena;
    const char *at;
    bool json;
    uint32_t depth;
    st_error *error;
};

static st_status parse_term(struct term *term, struct parser *parser);

static char peek(struct parser *parser)
{
    parser->at += strspn(parser->at, blanks);
    return *parser->at;
}

static bool take(struct parser *parser, char wanted)
{
    bool found = peek(parser) == wanted;
    parser->at += found;
    return found;
}

static st_status expected(struct parser *parser, const char *what)
{
    if (!peek(parser))
        return error_set(parser->error, ST_ERROR_FORMAT, "expected %s at the end", what);
    return error_set(parser->error, ST_ERROR_FORMAT, "expected %s before '%.20s'", what,
                     parser->at);
}

/* Up to the first of `stops` outside quotes, without the blanks around it. */
static st_text read_token(struct parser *parser, const char *stops)
{
    peek(parser);
    const char *start = parser->at;
    const char *end = start;
    for (char quote = 0; *parser->at && (quote || !strchr(stops, *parser->at));) {
        char character = *parser->at++;
        if (quote && character == (parser->json ? '\\' : '$') && *parser->at)
            parser->at++;
        else if (quote ? character == quote : character == '\'' || character == '"')
            quote = (char)(quote ? 0 : character);
        if (!strchr(blanks, character))
            end = parser->at;
    }
    return (st_text){start, (size_t)(end - start)};
}

static st_status decode_string(st_text *token, struct parser *parser)
{
    char *decoded = arena_alloc(parser->arena, token->length);
    cJSON *string = cJSON_ParseWithLength(token->bytes, token->length);
    if (!string)
        return error_no_memory(parser->error);
    *token = (st_text){decoded, strlen(string->valuestring)};
    memcpy(decoded, string->valuestring, token->length);
    cJSON_Delete(string);
    return ST_OK;
}

static st_status parse_name(struct name *out, struct parser *parser)
{
    st_text token = read_token(parser, ":=,)}");
    if (token.length == 0 || !take(parser, ':'))
        return expected(parser, token.length ? "':='" : "a member's name");
    take(parser, '=');
    st_status status = ST_OK;
    if (parser->json)
        status = decode_string(&token, parser);
    else if (token.length >= 2 && strchr("\"'", token.bytes[0]))
        token = (st_text){token.bytes + 1, token.length - 2};
    *out = name_make(token.bytes, token.length);
    return status;
}

static st_status parse_items(struct term *parent, struct parser *parser, char closer)
{
    if (take(parser, closer))
        return ST_OK;
    if (++parser->depth > NOTATION_MAX_DEPTH)
        return error_set(parser->error, ST_ERROR_LIMIT, "the value nests more than %d levels deep",
                         NOTATION_MAX_DEPTH);
    struct term **link = &parent->first;
    do {
        struct term *item = *link = ARENA_NEW(parser->arena, struct term);
        link = &item->next;
        st_status status = parent->kind == TERM_RECORD ? parse_name(&item->name, parser) : ST_OK;
        if (status == ST_OK)
            status = parse_term(item, parser);
        if (status != ST_OK)
            return status;
    } while (take(parser, ','));
    parser->depth--;
    if (take(parser, closer))
        return ST_OK;
    return expected(parser, arena_printf(parser->arena, "',' or '%c'", closer));
}

static st_status parse_repetition(struct term *term, struct parser *parser)
{
    wide_int times = 0;
    if (literal_read_integer(&times, term->text.bytes, term->text.length) != LITERAL_OK ||
        times < 1 || times > UINT32_MAX)
        return expected(parser, "a count");
    take(parser, '(');
    term->kind = TERM_REPETITION;
    term->times = (uint32_t)times;
    st_status status = parse_items(term, parser, ')');
    if (!term->first) {
        term->first = ARENA_NEW(parser->arena, struct term);
        term->first->kind = TERM_NOTHING;
    }
    return status;
}

static st_status parse_term(struct term *term, struct parser *parser)
{
    static const char openers[] = "[({";
    const char *opener = peek(parser) ? strchr(openers, *parser->at) : NULL;
    if (opener) {
        parser->at++;
        term->kind = *opener == '[' ? TERM_LIST : TERM_RECORD;
        return parse_items(term, parser, "])}"[opener - openers]);
    }
    term->text = read_token(parser, ",()[]{}");
    if (term->text.length == 0)
        return expected(parser, "a value");
    if (*parser->at == '(')
        return parse_repetition(term, parser);
    if (parser->json && term->text.bytes[0] == '"') {
        term->kind = TERM_STRING;
        return decode_string(&term->text, parser);
    }
    term->kind = parser->json && term->text.bytes[0] == 'n' ? TERM_NOTHING : TERM_SCALAR;
    return ST_OK;
}

st_status notation_parse(struct term **out, struct arena *arena, const char *text, st_error *error)
{
    errno = 0;
    cJSON *json = cJSON_ParseWithOpts(text, NULL, true);
    if (!json && errno == ENOMEM)
        return error_no_memory(error);
    struct parser parser = {.arena = arena, .at = text, .json = json != NULL, .error = error};
    cJSON_Delete(json);

    *out = ARENA_NEW(arena, struct term);
    st_status status = parse_term(*out, &parser);
    return status == ST_OK && peek(&parser) ? expected(&parser, "the end of the value") : status;
}

uint32_t notation_length(const struct term *list)
{
    uint64_t length = 0;
    for (const struct term *item = list->first; item && length < UINT32_MAX; item = item->next)
        length += item->kind == TERM_REPETITION ? (uint64_t)item->times * notation_length(item) : 1;
    return length < UINT32_MAX ? (uint32_t)length : UINT32_MAX;
}

const struct term *notation_first(const struct term *list)
{
    const struct term *item = list->kind == TERM_LIST ? list->first : NULL;
    while (item && item->kind == TERM_REPETITION)
        item = item->first;
    return item;
}
