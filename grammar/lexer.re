/* The scanner. It matches symbols and the outlines of literals, and looks words up by their hash,
 * which a NAME needs anyway. Literals are matched generously, so that a malformed one is still one
 * token for the analyzer to judge.
 *
 * The zero byte after the text stops every pattern. A piece may end earlier, so a match is cut to
 * the piece's limit. */
#include "syntax/lexer.h"

void lexer_init(struct lexer *lexer, struct parser *parser, struct syntax *syntax)
{
    *lexer = (struct lexer){
        .parser = parser,
        .text = parser->source->text,
        .syntax = syntax,
        .previous = &lexer->last_of_batch,
        .in_header = true,
        .quotes_make_names = dialect_allows(parser->source->dialect, EXTENSION_QUOTED_OPERAND),
    };
    lexer->from_siemens = lexer->quotes_make_names;
    for (int extension = 0; extension <= EXTENSION_NONE; extension++)
        lexer->lacks[extension] = parser_lacks(parser, (uint8_t)extension);

    for (uint32_t row = 0; row < lexeme_count; row++) {
        if (lexemes[row].class == LEXEME_SYMBOL)
            continue;
        uint32_t slot = lexer->word_hashes[row] =
            name_hash(lexemes[row].spelling, lexemes[row].length);
        while (lexer->words[slot % LEXER_INDEX_SIZE])
            slot++;
        lexer->words[slot % LEXER_INDEX_SIZE] = (uint8_t)row;
    }
}

static inline struct token make(uint8_t kind, uint8_t tag, uint32_t start, uint32_t end)
{
    return (struct token){
        .start = start, .end = end, .kind = kind, .tag = tag, .extension = EXTENSION_NONE};
}

/* `word` is made of ASCII letters, digits and '_', which differ in more than the case bit. */
static inline bool spells(const char *word, const struct lexeme *lexeme)
{
    int differences = 0;
    for (uint32_t i = 0; i < lexeme->length; i++)
        differences |= word[i] ^ lexeme->spelling[i];
    return (differences & ~0x20) == 0;
}

static inline const struct lexeme *find_keyword(const struct lexer *lexer, struct token word)
{
    for (uint32_t slot = word.hash;; slot++) {
        uint8_t row = lexer->words[slot % LEXER_INDEX_SIZE];
        if (!row)
            return NULL;
        if (lexer->word_hashes[row] == word.hash && lexemes[row].length == word.end - word.start &&
            spells(lexer->text + word.start, &lexemes[row]))
            return &lexemes[row];
    }
}

/* Header lines may stand between a POU's keyword and the first thing that it holds. Counting from
 * the end of the last POU keeps them so when that keyword is misspelt. */
static inline void track_place(struct lexer *lexer, const struct lexeme *keyword)
{
    switch (keyword->kind) {
    case TK_PROGRAM:
    case TK_FUNCTION:
    case TK_FUNCTION_BLOCK:
    case TK_TYPE:
    case TK_DATA_BLOCK:
    case TK_ORGANIZATION_BLOCK:
        lexer->in_header = true;
        break;
    case TK_END_FUNCTION:
    case TK_END_FUNCTION_BLOCK:
        lexer->in_header = true;
        conditionals_forget(&lexer->conditionals);
        break;
    case TK_END_PROGRAM:
    case TK_END_METHOD:
    case TK_END_PROPERTY:
    case TK_END_ACTION:
        conditionals_forget(&lexer->conditionals);
        break;
    case TK_VAR:
    case TK_VAR_GLOBAL:
    case TK_VAR_ACCESS:
    case TK_VAR_CONFIG:
    case TK_METHOD:
    case TK_PROPERTY:
    case TK_STRUCT:
    case TK_UNION:
    case TK_BEGIN:
        lexer->in_header = false;
        break;
    default:
        break;
    }
}

/* TIA Portal quotes a reserved word where it is declared, but not as a parameter or a member. */
static inline bool may_be_unquoted(const struct lexer *lexer)
{
    uint8_t previous = lexer->previous->kind;
    return lexer->from_siemens &&
           (previous == TK_LEFT_PAREN || previous == TK_COMMA || previous == TK_DOT);
}

static inline struct token as_keyword(struct lexer *lexer, struct token word,
                                      const struct lexeme *keyword)
{
    word.kind = keyword->kind;
    word.tag = keyword->tag;
    word.fallback = keyword->class == LEXEME_SOFT || may_be_unquoted(lexer) ? TK_NAME : 0;
    word.extension = lexer->lacks[keyword->extension];
    if (keyword->kind == TK_BEGIN && source_is_line_end(lexer->text[word.end])) {
        lexer->from_siemens |= lexer->previous->kind == TK_END_VAR;
        if (lexer->from_siemens && source_is_line_end(lexer->text[word.start - (word.start > 0)]))
            word.fallback = 0;
    }
    track_place(lexer, keyword);
    return word;
}

/* The identifier starts `prefix` bytes in, and may go on past `end` with letters outside ASCII. */
static inline struct token make_name(const struct lexer *lexer, uint8_t tag, uint32_t start,
                                     uint32_t prefix, uint32_t end)
{
    struct token name = make(TK_NAME, tag, start, end);
    if ((uint8_t)lexer->text[end] >= 0x80) {
        const char *cursor = lexer->text + end;
        const char *limit = lexer->text + lexer->limit;
        while (cursor < limit && lexer_classify(&cursor, limit) == CHARACTER_LETTER) {
            name.end = (uint32_t)(cursor - lexer->text);
            name.extension = lexer->lacks[EXTENSION_NATIONAL_NAME];
        }
    }
    name.hash = name_hash(lexer->text + start + prefix, name.end - start - prefix);
    return name;
}

/* As `in_line` below. A name with a zero byte could not be asked for or shown. */
static inline bool is_in_line(uint8_t byte)
{
    return byte != '\0' && !source_is_line_end((char)byte);
}

/* `end` is past the closing quote, and `prefix` counts a '#'. */
static struct token make_quoted(const struct lexer *lexer, uint8_t kind, uint8_t tag,
                                uint32_t start, uint32_t prefix, uint32_t end)
{
    struct token token = make(kind, tag, start, end);
    token.hash = name_hash(lexer->text + start + prefix + 1, end - start - prefix - 2);
    return token;
}

/* TwinCAT lets a string run over several lines. So that a forgotten quote is still found where it
 * is, the next one counts only if it ends a value and is the last on its line. Returns the offset
 * after it, or 0. */
static uint32_t multiline_string_end(const struct lexer *lexer, uint32_t start)
{
    const char *text = lexer->text;
    uint32_t close = start + 1;
    while (close < lexer->limit && text[close] != '\'')
        close += text[close] == '$' ? 2 : 1;
    if (close + 1 >= lexer->limit || !strchr(";,)]", text[close + 1]) ||
        lexer->lacks[EXTENSION_MULTILINE_STRING] != EXTENSION_NONE)
        return 0;
    return text[close + 1 + strcspn(text + close + 1, "'\r\n")] == '\'' ? 0 : close + 1;
}

static struct token unterminated_string(struct lexer *lexer, uint32_t start)
{
    uint32_t end = lexer_line_end(lexer, start);
    const char *help = "close it on the same line";
    for (uint32_t i = start + 1; i + 1 < end; i++)
        if (lexer->text[i] == '$' && lexer->text[++i] == lexer->text[start])
            help = "a '$' before a quote keeps the string open; write $$ for a dollar sign";
    parser_complain(lexer->parser, DIAG_UNTERMINATED_STRING, start, end,
                    "this quote is never closed", help);
    return make(TK_NAME, TAG_MISSING, start, end);
}

/* From the first character, which may be ASCII, through all that follow outside ASCII. */
static struct token invalid_characters(const struct lexer *lexer, uint32_t start, uint32_t end)
{
    const char *cursor = lexer->text + end;
    const char *limit = lexer->text + lexer->limit;
    while (cursor < limit && (uint8_t)*cursor >= 0x80 &&
           lexer_classify(&cursor, limit) == CHARACTER_OTHER)
        end = (uint32_t)(cursor - lexer->text);
    return make(TK_INVALID, ST_TAG_NONE, start, end);
}

static bool follows_name(const struct lexer *lexer, uint32_t start)
{
    struct token previous = *lexer->previous;
    return previous.end == start && (previous.kind == TK_NAME || previous.fallback);
}

/* Returns false when the lexer has moved on to another piece, and has no token yet. */
static bool end_piece(struct token *out, struct lexer *lexer)
{
    if (lexer->closing_keyword) {
        const struct lexeme *keyword = lexeme_find(name_of(lexer->closing_keyword));
        lexer->closing_keyword = NULL;
        conditionals_forget(&lexer->conditionals);
        *out = make(keyword ? keyword->kind : TK_INVALID, ST_TAG_NONE, lexer->limit, lexer->limit);
        return true;
    }
    if (lexer->next_piece == lexer->parser->piece_count) {
        lexer_close_regions(lexer);
        conditionals_close(&lexer->conditionals, lexer->parser);
        *out = make(TK_END_OF_TEXT, ST_TAG_NONE, lexer->previous->end, lexer->previous->end);
        return true;
    }
    const struct syntax_piece *piece = &lexer->parser->pieces[lexer->next_piece++];
    lexer->cursor = piece->start;
    lexer->limit = piece->end;
    lexer->closing_keyword = piece->keyword;
    return false;
}

#define OFFSET(pointer) ((uint32_t)((pointer) - text))
#define END (OFFSET(cursor) < lexer->limit ? OFFSET(cursor) : lexer->limit)
#define TOKEN(kind, tag) make(TK_##kind, ST_TAG_##tag, start, END)
#define SKIP_TO(offset) cursor = text + (offset); continue

/* The token ends where the next scan starts, unless it is the end of a piece. */
static inline __attribute__((always_inline)) struct token scan(struct lexer *lexer, uint32_t from)
{
    const uint8_t *const text = (const uint8_t *)lexer->text;
    const uint8_t *cursor = text + from;
    const uint8_t *marker = NULL;
    const uint8_t *context = NULL;
    struct token token;

    for (;;) {
        while (*cursor == ' ' || *cursor == '\n')
            cursor++;
        uint32_t start = OFFSET(cursor);
        if (start >= lexer->limit) {
            if (end_piece(&token, lexer))
                return token;
            SKIP_TO(lexer->cursor);
        }

        /*!re2c
        re2c:define:YYCTYPE = uint8_t;
        re2c:define:YYCURSOR = cursor;
        re2c:define:YYMARKER = marker;
        re2c:define:YYCTXMARKER = context;
        re2c:yyfill:enable = 0;

        digit = [0-9];
        letter = [a-zA-Z_];
        alnum = [a-zA-Z0-9_];
        not_alnum = [^a-zA-Z0-9_];
        digits = digit [0-9_]*;
        exponent = [eE] [+-]? digits;
        real = digits "." digits exponent? | digits exponent;
        in_line = [^\x00\r\n];

        duration_prefix = 'L'? ('T' | 'TIME') | 'S5T' | 'S5TIME';
        clock_prefix = 'L'? ('TOD' | 'TIME_OF_DAY');
        date_prefix = 'L'? ('D' | 'DATE' | 'DT' | 'DATE_AND_TIME') | 'DTL';
        word_after_number = 'THEN' | 'TO' | 'BY' | 'DO' | 'OF' | 'AND' | 'OR' | 'XOR' | 'MOD';
        area = [IQMEAiqmea] | 'PI' | 'PQ' | 'PE' | 'PA' | 'DB';

        // Ctrl-Z ends the files of some old editors.
        [ \t\r\n\v\f\x1A]+ { continue; }

        "//" { SKIP_TO(lexer_line_comment(lexer, start)); }
        "(*" | "/*" { SKIP_TO(lexer_block_comment(lexer, start)); }
        "{" { SKIP_TO(lexer_pragma(lexer, start)); }
        "(" / "/*" {
            uint32_t end = lexer_multilingual_comment(lexer, start);
            if (end == start)
                return TOKEN(LEFT_PAREN, NONE);
            SKIP_TO(end);
        }

        ";" { lexer->in_header &= lexer->from_siemens; return TOKEN(SEMICOLON, NONE); }
        ":" { return TOKEN(COLON, NONE); }
        "," { return TOKEN(COMMA, NONE); }
        "(" { return TOKEN(LEFT_PAREN, NONE); }
        ")" { return TOKEN(RIGHT_PAREN, NONE); }
        "[" { return TOKEN(LEFT_BRACKET, NONE); }
        "]" { return TOKEN(RIGHT_BRACKET, NONE); }
        "." { return TOKEN(DOT, NONE); }
        ".." { return TOKEN(DOT_DOT, NONE); }
        "^" { return TOKEN(CARET, NONE); }
        "=>" { return TOKEN(ARROW, OUTPUT); }
        "+" { return TOKEN(PLUS, ADD); }
        "-" { return TOKEN(MINUS, SUBTRACT); }
        "*" { return TOKEN(STAR, MULTIPLY); }
        "/" { return TOKEN(SLASH, DIVIDE); }
        "**" { return TOKEN(POWER, POWER); }
        "&" { return TOKEN(AMPERSAND, AND); }
        "=" { return TOKEN(EQUAL, EQUAL); }
        "<>" { return TOKEN(NOT_EQUAL, NOT_EQUAL); }
        "<" { return TOKEN(RELATION, LESS); }
        "<=" { return TOKEN(RELATION, LESS_EQUAL); }
        ">" { return TOKEN(RELATION, GREATER); }
        ">=" { return TOKEN(RELATION, GREATER_EQUAL); }

        ":=" { return TOKEN(ASSIGN, ASSIGN); }
        "?=" { return TOKEN(OTHER_ASSIGN, ATTEMPT); }
        "+=" { token = TOKEN(OTHER_ASSIGN, ADD); goto compound_assignment; }
        "-=" { token = TOKEN(OTHER_ASSIGN, SUBTRACT); goto compound_assignment; }
        "*=" { token = TOKEN(OTHER_ASSIGN, MULTIPLY); goto compound_assignment; }
        "/=" { token = TOKEN(OTHER_ASSIGN, DIVIDE); goto compound_assignment; }

        // The '=' is a token of its own, because `IF s=1` compares a variable.
        'S' / "=" { token = TOKEN(LETTER_ASSIGN, SET); goto letter_assignment; }
        'R' / "=" { token = TOKEN(LETTER_ASSIGN, RESET); goto letter_assignment; }
        'REF' / "=" { token = TOKEN(LETTER_ASSIGN, BIND); goto letter_assignment; }

        // Peripheral access bypasses the process image, which a simulation does not have.
        ':P' / not_alnum {
            bool after_tag = lexer->previous->tag == ST_TAG_QUOTED ||
                             lexer->previous->kind == TK_ADDRESS;
            if (!after_tag || lexer->previous->end != start ||
                lexer->lacks[EXTENSION_PERIPHERAL_ACCESS] != EXTENSION_NONE)
                return make(TK_COLON, ST_TAG_NONE, start, start + 1);
            lexer_skip(lexer, ST_TOKEN_KEYWORD, start, END);
            continue;
        }

        digits | digits "#" alnum* { return TOKEN(LITERAL, INTEGER); }
        real { return TOKEN(LITERAL, REAL); }
        digits / word_after_number not_alnum { return TOKEN(LITERAL, INTEGER); }
        real / word_after_number not_alnum { return TOKEN(LITERAL, REAL); }
        digits "." exponent? / [^.%a-zA-Z0-9_] {
            token = TOKEN(LITERAL, REAL);
            token.extension = lexer->lacks[EXTENSION_BARE_POINT];
            return token;
        }
        (digits | real) letter alnum* { return TOKEN(INVALID, NONE); }

        // One token, or the end of `a.1.2` would be a real.
        "." digit+ { return TOKEN(BIT, INTEGER); }

        (duration_prefix | clock_prefix) "#" [+-]? (alnum | [.:] digit)* {
            return TOKEN(LITERAL, TIME);
        }
        date_prefix "#" (alnum | [-.:] digit)* { return TOKEN(LITERAL, TIME); }

        "%" [XBWDLxbwdl]? digit+ { return TOKEN(PART, PART); }
        "%" area [a-zA-Z]? ("*" | digit+ ("." ('DB' [a-zA-Z])? digit+)*) {
            return TOKEN(ADDRESS, NONE);
        }

        // Siemens' pointer to a stretch of memory, such as P#DB1.DBX0.0 BYTE 10.
        'P#' (["] (in_line \ ["])* ["] | "%"? alnum+) ("." alnum+)* "." digit
            (" "+ letter+ " "+ digit+)? {
            return TOKEN(ADDRESS, NONE);
        }

        "'" (in_line \ ['$] | "$" in_line)* "'" {
            return OFFSET(cursor) <= lexer->limit ? TOKEN(LITERAL, STRING)
                                                  : unterminated_string(lexer, start);
        }
        "'" {
            uint32_t end = multiline_string_end(lexer, start);
            return end ? make(TK_LITERAL, ST_TAG_STRING, start, end)
                       : unterminated_string(lexer, start);
        }
        ["] { break; }

        "#" ["] (in_line \ ["])* ["] {
            if (follows_name(lexer, start) || OFFSET(cursor) > lexer->limit)
                return make(TK_HASH, ST_TAG_NONE, start, start + 1);
            token = make_quoted(lexer, TK_NAME, ST_TAG_LOCAL, start, 1, END);
            goto local_name;
        }
        "#" (letter alnum*)? {
            token = make_name(lexer, ST_TAG_LOCAL, start, 1, END);
            if (follows_name(lexer, start) || token.end == start + 1)
                return make(TK_HASH, ST_TAG_NONE, start, start + 1);
            goto local_name;
        }

        letter alnum* {
            token = make_name(lexer, ST_TAG_NONE, start, 0, END);
            const struct lexeme *keyword = find_keyword(lexer, token);
            if (!keyword)
                return token;
            if (keyword->kind != TK_NAME)
                return as_keyword(lexer, token, keyword);
            uint32_t end = lexer_free_text(lexer, keyword, start);
            if (end == start)
                return token;
            SKIP_TO(end);
        }

        [\x80-\xFF] {
            const char *next = lexer->text + start;
            enum character_class class = lexer_classify(&next, lexer->text + lexer->limit);
            if (class == CHARACTER_LETTER)
                return make_name(lexer, ST_TAG_NONE, start, 0, start);
            if (class == CHARACTER_OTHER)
                return invalid_characters(lexer, start, (uint32_t)(next - lexer->text));
            SKIP_TO(next - lexer->text);
        }
        * { return invalid_characters(lexer, start, END); }
        */
    }

    /* After a double quote. A name has no escapes, and a WSTRING has. */
    uint32_t start = OFFSET(cursor) - 1;
    uint32_t end = start + 1;
    for (; end < lexer->limit && text[end] != '"' && is_in_line(text[end]); end++)
        end += text[end] == '$' && !lexer->quotes_make_names && is_in_line(text[end + 1]);
    if (end >= lexer->limit || text[end] != '"')
        return unterminated_string(lexer, start);
    if (lexer->quotes_make_names)
        return make_quoted(lexer, TK_NAME, ST_TAG_QUOTED, start, 0, end + 1);
    token = make_quoted(lexer, TK_LITERAL, ST_TAG_WSTRING, start, 0, end + 1);
    token.fallback = TK_NAME;
    return token;

compound_assignment:
    token.extension = lexer->lacks[EXTENSION_COMPOUND_ASSIGNMENT];
    return token;

letter_assignment:
    token.hash = name_hash(lexer->text + token.start, token.end - token.start);
    token.fallback = TK_NAME;
    token.extension = lexer->lacks[EXTENSION_LETTER_ASSIGNMENT];
    return token;

local_name:
    token.extension = lexer->lacks[EXTENSION_LOCAL_NAME];
    return token;
}

uint32_t lexer_fill(struct lexer *lexer, struct token *out, uint32_t capacity)
{
    uint32_t count = 0;
    uint32_t cursor = lexer->cursor;
    while (count < capacity) {
        struct token *token = &out[count++];
        *token = scan(lexer, cursor);
        lexer->previous = token;
        cursor = token->end;
        if (token->kind == TK_END_OF_TEXT) {
            cursor = lexer->limit;
            break;
        }
    }
    lexer->last_of_batch = *lexer->previous;
    lexer->previous = &lexer->last_of_batch;
    lexer->cursor = cursor;
    return count;
}
